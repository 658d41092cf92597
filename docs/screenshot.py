"""Make the README's picture of the page: `python -m docs.screenshot`, with the test tools."""

from pathlib import Path

from tests.bot.web.browser import launched, served

if __name__ == "__main__":
    with served() as site, launched() as browser:
        size = {"width": 900, "height": 640}
        page = browser.new_page(viewport=size, color_scheme="dark", reduced_motion="reduce")
        page.goto(f"{site}/play/matchstick?puzzle=6%2B4%3D4%3Bm1c4")
        page.screenshot(path=Path(__file__).with_name("page.png"))
