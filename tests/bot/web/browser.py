"""The real site in a real browser."""

import math
import random
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.standin.process import ROOT

STICKS = "/play/matchstick?puzzle=6%2B4%3D4%3Bm1c4"
HAND = "/play/make10?puzzle=1,1,5,8%3D10%3B"
SIDEWAYS = {"viewport": {"width": 740, "height": 340}, "has_touch": True}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
MISS = 4  # pixels
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def game(preset, code):
    return f"/play/{preset}?puzzle={quote(code)}"


def find_chromium():
    """The headless shell takes under half the processor time of the whole browser."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def served():
    command = [sys.executable, "-m", "bot.cli", "web", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.terminate()


@contextmanager
def launched():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


def point(page, label, along=0.5):
    """Where a person would touch it, which is a little off."""
    box = page.get_by_role("button", name=label, exact=True).bounding_box()
    turn = random.uniform(0, math.tau)
    return (
        box["x"] + box["width"] / 2 + MISS * math.cos(turn),
        box["y"] + box["height"] * along + MISS * math.sin(turn),
    )


def tap(page, *labels):
    for label in labels:
        page.mouse.click(*point(page, label))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


class Line:
    """The line to the server. Until it is mended, requests wait in `held`."""

    def __init__(self, page):
        self.page, self.held, self.is_mended = page, [], False
        page.route(re.compile("/(play|board)/"), self._carry)

    def lose_replies(self):
        """The server hears every request, the newest first, and the page hears nothing."""
        for route in reversed(self._take()):
            self.page.request.fetch(route.request)
            route.abort()

    def mend(self):
        self.is_mended = True
        for route in self._take():
            route.continue_()

    def _carry(self, route):
        return route.continue_() if self.is_mended else self.held.append(route)

    def _take(self):
        self.page.wait_for_timeout(100)
        taken, self.held = self.held, []
        return taken
