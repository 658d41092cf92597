"""The real site in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.standin.process import ROOT

STICKS = "/play/matchstick?puzzle=6%2B4%3D4%3Bm1c4"
HAND = "/play/make10?puzzle=1,1,5,8%3D10%3B"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def find_chromium():
    return next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )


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
    box = page.get_by_role("button", name=label, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * along


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
