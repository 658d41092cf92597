import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bot.cli.main import main
from bot.i18n.words import Words
from bot.puzzles.registry import KINDS
from tests.bot import printed
from tests.bot.web.browser import PHONE

SHEET = "/worksheet?kind=variety&difficulty=climbing&count=9&seed=4"


@pytest.mark.parametrize(("paper", "language"), [("A4", "ja"), ("Letter", "en")])
def test_the_page_prints_eight_to_a_sheet_and_then_its_key(visit, paper, language):
    page = visit(f"{SHEET}&lang={language}", color_scheme="dark")
    assert [len(each.locator(".cell").all()) for each in page.locator(".paper").all()] == [8, 1, 10]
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
    expect(page.locator(".cell")).to_have_count(4)
    with page.expect_navigation(url=lambda url, before=page.url: url != before):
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
    expect(page.locator("#live .error")).to_be_visible()
    assert page.locator(".paper, main b").count() == 0


def choose_a_young_classs_sheet(page):
    page.select_option("#kind", "make10")
    page.select_option("#difficulty", "easy")
    page.select_option("#count", "3")
    for sign in "+-":
        page.check(f"[name=operations][value='{sign}']")
    page.check("[name=whole]")
    page.fill("#target", "12")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_print_and_pdf_give_what_the_menus_show(visit, tmp_path, language):
    page = visit(SHEET, locale=language)
    page.evaluate(
        "window.print = () => (document.title = live.querySelector('.recipe').textContent), 0"
    )
    choose_a_young_classs_sheet(page)
    with page.expect_download() as download:
        page.click("text=PDF")
    options = "--difficulty=easy --count=3 --seed=4 --target=12 --operations=+- --whole"
    main(
        [
            "worksheet",
            "make10",
            str(file := tmp_path / "own.pdf"),
            *options.split(),
            "--language",
            language,
        ]
    )
    assert download.value.path().read_bytes() == file.read_bytes()
    page.fill("#target", "15")
    page.click("#print")
    expect(page).to_have_title(re.compile(r" 15 · .*\+ −.* 4$"))
    page.reload()
    expect(page.locator("#target")).to_have_value("15")
    expect(page.locator(".key .cell")).to_have_count(3)


def test_a_mistyped_seed_keeps_the_form_and_prints_nothing(visit):
    page = visit(SHEET)
    choose_a_young_classs_sheet(page)
    page.fill("#seed", "12a")
    with page.expect_navigation(url=re.compile("new=1")):
        page.click("text=New sheet")
    page.evaluate("window.print = () => (document.title = 'printed'), 0")
    with page.expect_response(re.compile("seed=12a")):
        page.click("#print")
    expect(page.locator("#live:not(.behind) .error")).to_contain_text("A seed is a whole number")
    form = page.evaluate("[...new FormData(menus).values()]")
    assert form[:-1] == ["make10", "easy", "3", "12a", "12", "+", "-", "1"]
    assert page.title() != "printed"
    page.fill("#seed", "12")
    page.click("#print")
    expect(page).to_have_title("printed")


def test_the_form_offers_each_kind_only_the_rules_that_it_takes(visit):
    page = visit("/worksheet?kind=make10&count=1&seed=1&target=12&operations=%2B-&whole=1")
    offered = {}
    for kind in KINDS:
        page.select_option("#kind", kind)
        expect(page.locator("#live:not(.behind) .recipe").first).to_contain_text(
            Words()(f"kind.{kind}")
        )
        offered[kind] = page.locator("fieldset input:enabled").count()
    assert {kind: n for kind, n in offered.items() if n} == {
        "make10": 6,
        "24": 5,
        "ticket": 5,
        "countdown": 1,
    }


def test_every_target_is_listed_from_the_solving_form(visit):
    page = visit("/make10?numbers=1158&target=24", **PHONE)
    page.fill("#numbers", "4 4 4 4 = 1..20")
    page.click("form.card button.main")
    expect(page.locator("#live h2")).to_have_text("14 of the 20 can be made")
    expect(page.locator(".ways li")).to_have_count(14)


def test_only_new_sheet_changes_the_seed_and_it_does_after_a_refusal_too(visit):
    page = visit("/worksheet?kind=make10&difficulty=hard&seed=1&operations=%2B", **PHONE)
    page.uncheck("[name=operations][value='+']")
    page.fill("#target", "12")
    page.press("#target", "Enter")
    expect(page.locator(".recipe").first).to_have_text(re.compile("Target 12 · Seed 1$"))
    page.click("text=New sheet")
    expect(page.locator(".recipe").first).to_have_text(re.compile(r"Target 12 · Seed (?!1$)\d+$"))
    page.check("[name=operations][value='+']")
    expect(page.locator("#live .error")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("kind", ["countdown", "matchstick"])
def test_a_printed_key_keeps_inside_its_boxes(visit, kind):
    page = visit(f"/worksheet?kind={kind}&difficulty=climbing&count=12&seed=1")
    page.set_viewport_size({"width": 703, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    spilt = "(cells) => cells.filter((cell) => cell.scrollHeight > cell.clientHeight).length"
    assert page.locator(".cell").evaluate_all(spilt) == 0
    assert len(printed.texts(page.pdf(format="Letter"))) == page.locator(".paper").count()
