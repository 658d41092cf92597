import pytest
from aiohttp.test_utils import TestClient, TestServer
from playwright.sync_api import expect

from bot.web.app import make_app
from tests.bot.chat.conftest import run_here
from tests.bot.clock import Clock
from tests.bot.web.browser import find_chromium, launched, served
from tests.bot.web.visitor import Visitor

expect.set_options(timeout=15_000)


@pytest.fixture
async def site():
    async with TestClient(TestServer(make_app())) as client:
        yield client


@pytest.fixture(scope="session")
def address():
    with served() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    """While it is open, it holds the thread's event loop: keep async tests in other modules."""
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    with launched() as browser:
        yield browser


@pytest.fixture
def visit(address, browser):
    """Open a page. The test fails on any script error, or any request to another site."""
    problems = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            problems.append(message.text)

    def open_page(path, **options):
        page = browser.new_context(base_url=address, **options).new_page()
        page.on("console", note)
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.url.startswith(address) or problems.append(sent.url))
        page.goto(path)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert problems == []


@pytest.fixture
async def visitor(monkeypatch):
    monkeypatch.setattr("bot.workers.process.Worker.run", run_here)
    async with TestClient(TestServer(make_app(timer=(clock := Clock()).ms))) as client:
        yield Visitor(client, clock)
