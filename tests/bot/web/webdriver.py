"""Browsers that Playwright has no build of here, driven by W3C WebDriver."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from tests.ports import free_port

ENTER = "\ue007"

_JSON = {"Content-Type": "application/json"}
_PATIENCE = 30  # seconds
_MIDDLE = """const part = document.querySelector(arguments[0]);
part.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = part.getBoundingClientRect();
return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };"""


def has_webkit():
    return shutil.which("WebKitWebDriver") and shutil.which("Xvfb")


@contextmanager
def webkit(site):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    with started(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        # Painting in software is quicker than an imitated graphics card.
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with driven(site, "WebKitWebDriver", {}, env=env) as browser:
            yield browser


@contextmanager
def driven(site, driver, capabilities, **options):
    with ExitStack() as stack:
        stack.enter_context(started([driver, f"--port={(port := free_port())}"], **options))
        browser = Browser(site, f"http://127.0.0.1:{port}/session", capabilities)
        stack.callback(browser.ask, "DELETE", "")
        yield browser


@contextmanager
def started(command, stdout=subprocess.DEVNULL, **options):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(attempt, errors=()):
    """Its first result that is true."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            if (result := attempt()) or time.monotonic() > deadline:
                return result
        except errors:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.05)


class Browser:
    def __init__(self, site, driver, capabilities):
        self.site, self._session = site, driver
        wanted = {"capabilities": {"alwaysMatch": capabilities}}
        opened = eventually(lambda: self.ask("POST", "", wanted), URLError)
        self._session += f"/{opened['sessionId']}"

    def ask(self, method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(self._session + path, data, _JSON, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=2 * _PATIENCE) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    def go(self, path):
        self.ask("POST", "/url", {"url": self.site + path})

    def run(self, script, *arguments):
        return self.ask("POST", "/execute/sync", {"script": script, "args": arguments})

    def text(self, selector):
        found = self.run("return document.querySelector(arguments[0])?.textContent", selector)
        return " ".join((found or "").split())

    def expect(self, selector, text):
        eventually(lambda: text in self.text(selector), AssertionError)  # while a page loads
        assert text in self.text(selector), self.text("body")

    def middle(self, selector):
        return self.run(_MIDDLE, selector)

    def drag(self, *points):
        """Down at the first, and up at the last."""
        first, *rest = ({"type": "pointerMove", "duration": 20, **point} for point in points)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self._act({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})

    def tap(self, *selectors):
        for selector in selectors:
            self.drag(self.middle(selector))

    def type(self, keys):
        strokes = [{"type": f"key{way}", "value": key} for key in keys for way in ("Down", "Up")]
        self._act({"type": "key", "id": "keys", "actions": strokes})

    def _act(self, source):
        self.ask("POST", "/actions", {"actions": [source]})
