import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bot.cli.main import main
from tests.bot import printed
from tests.bot.web.browser import PHONE

SHEET = "/worksheet?kind=variety&difficulty=climbing&count=9&seed=4"


@pytest.mark.parametrize(("paper", "language"), [("A4", "ja"), ("Letter", "en")])
def test_the_page_prints_eight_to_a_sheet_and_then_its_key(visit, paper, language):
    page = visit(f"{SHEET}&lang={language}", color_scheme="dark")
    assert [len(each.locator(".cell").all()) for each in page.locator(".paper").all()] == [8, 1, 9]
    data = page.pdf(format=paper)
    assert ["Tenstick" in text for text in printed.texts(data)] == [True] * 3
    assert all(r == g == b for image in printed.images(data) for _, (r, g, b) in image.getcolors())
    expect(page.locator(".key h2")).to_have_text(
        {"ja": "パズルの答え", "en": "Puzzles: answers"}[language]
    )


def test_the_form_makes_a_new_sheet_whose_address_holds_it(visit):
    page = visit("/", **PHONE)
    page.click("text=Print a worksheet")
    page.select_option("#kind", "24")
    page.select_option("#count", "2")
    page.click("text=New sheet")
    expect(page).to_have_url(re.compile(r"kind=24.*seed=\d+"))
    key = page.locator(".key").inner_text()
    page.reload()
    assert page.locator(".key").inner_text() == key and page.locator(".cell").count() == 4
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert Axe().run(page).violations_count == 0
    page.evaluate("window.print = () => (document.title = 'printed'), 0")
    page.click("#print")
    expect(page).to_have_title("printed")


def test_its_pdf_is_that_of_the_command_line(visit, tmp_path):
    page = visit(SHEET)
    with page.expect_download() as download:
        page.click("text=PDF")
    options = "--difficulty", "climbing", "--count", "9", "--seed", "4"
    main(["worksheet", "variety", str(file := tmp_path / "own.pdf"), *options])
    assert download.value.path().read_bytes() == file.read_bytes()


@pytest.mark.parametrize("query", ["count=41&seed=1", "kind=<b>&seed=1", "seed=abc", "count=0"])
def test_a_bad_address_keeps_the_form_and_says_why(visit, query):
    page = visit(f"/worksheet?{query}")
    expect(page.locator("form .error")).to_be_visible()
    assert page.locator(".paper, form b").count() == 0


def test_every_target_is_listed_from_the_solving_form(visit):
    page = visit("/make10?numbers=1158&target=24", **PHONE)
    page.fill("#numbers", "4 4 4 4 = 1..20")
    page.click("form.card button.main")
    expect(page.locator("#live h2")).to_have_text("14 of the 20 can be made")
    expect(page.locator(".ways li")).to_have_count(14)
