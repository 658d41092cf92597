"""Copying a figure onto the page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.bot.web.browser import MISS, PHONE

TWO_ROWS = "3,3-5,3 5,3-7,3 3,3-4,2 4,2-5,3 5,3-6,2 6,2-7,3 4,2-6,2 4,2-5,1 5,1-6,2"


def tap_lines(page, codes):
    for code in codes.split():
        line = page.get_by_role("checkbox", name=code, exact=True)
        line.scroll_into_view_if_needed()
        box = line.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2 + MISS, box["y"] + box["height"] / 2)


def test_a_figure_is_tapped_in_kept_solved_copied_and_played(visit):
    page = visit("/triangles", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page.get_by_role("button", name="Draw it").click()
    tap_lines(page, f"{TWO_ROWS} 0,0-2,0 0,0-2,0")
    page.get_by_label("What to do").select_option("remove")
    page.get_by_label("Sticks", exact=True).select_option("2")
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Undo").click()
    page.reload()
    expect(page.locator("#sketched")).to_have_text("Sticks: 9")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("how many")
    page.get_by_label("Triangles").fill("2")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#live h2")).to_have_text("Remove these 2 sticks")
    page.get_by_role("button", name="Copy for Discord").click()
    expect(page.locator("#connection")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == ".^./^v^ remove 2 make 2"
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#rule")).to_contain_text("Remove 2 sticks to leave exactly 2 triangles")


def test_a_well_known_figure_is_changed_by_keyboard_and_not_solved_unasked(visit):
    page = visit("/squares?draw=1")
    page.get_by_role("link", name="Spiral", exact=True).click()
    expect(page.locator("#sketched")).to_have_text("Sticks: 15")
    assert not page.locator("#live").count()
    page.get_by_role("link", name="Big spiral").focus()
    for key in "Tab", "ArrowRight", "ArrowDown", "Space":
        page.keyboard.press(key)
    expect(page.locator("#sketched")).to_have_text("Sticks: 16")


def test_typing_and_drawing_keep_each_others_figure_and_task(visit):
    page = visit("/squares", **PHONE)
    page.fill("#board", "2x2 remove 2")
    page.click("text=Draw it")
    expect(page.locator("#sketched")).to_have_text("Sticks: 12")
    assert page.locator("select").evaluate_all("(all) => all.map((m) => m.value)") == [
        "remove",
        "2",
    ]
    expect(page.locator("#make")).to_have_value("")
    page.fill("#make", "2")
    page.click("text=Type it")
    expect(page.locator("#board")).to_have_value("2x2")
    assert not page.locator("#live").count()
    page.click("text=Draw it")
    page.locator(".place[aria-checked=false]").first.dispatch_event("click")
    page.click("text=Type it")
    page.click("text=Draw it")
    expect(page.locator("#sketched")).to_have_text("Sticks: 13")
    page.press("#make", "Enter")
    expect(page.locator("#live")).to_contain_text("remove 2 sticks, 2 squares")


@pytest.mark.parametrize("typed", ["a hat", "9x9", "3x3 move 12 make 2", "0,0-1,0 20,0-21,0"])
def test_a_text_that_cannot_be_drawn_stays_in_its_box(visit, typed):
    page = visit("/squares")
    page.fill("#board", typed)
    page.click("text=Draw it")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#board")).to_have_value(typed)


def test_a_count_beyond_the_menu_is_kept_too(visit):
    page = visit("/squares")
    page.fill("#board", "5x5 remove 14 make 0")
    page.click("text=Draw it")
    expect(page.locator("[name=count]")).to_have_value("14")


@pytest.mark.parametrize(
    "path", ["/squares?sketch=1x1&make=1", "/triangles?draw=1&sketch=^&make=1"]
)
def test_no_count_that_the_menu_offers_is_refused(visit, path):
    page, most = visit(f"{path}&action=remove&count=12"), {}
    for action in "", "remove", "move", "add":
        page.select_option("[name=action]", action)
        most[action] = page.locator("[name=count] option:enabled").last.get_attribute("value")
        fields = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
        assert fields["count"] == ("12" if action in {"", "remove"} else "")
        asked = page.request.get(path.partition("?")[0], params=fields | {"count": most[action]})
        assert 'id="arrival"' in asked.text()
    assert most == {"": "12", "remove": "12", "move": "8", "add": "8"}
