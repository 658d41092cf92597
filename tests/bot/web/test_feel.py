"""The page as a game: on small screens, on slow lines, and under hasty fingers."""

import pytest
from playwright.sync_api import expect

from tests.bot.web.browser import HAND, PHONE, SIDEWAYS, STICKS, Line, drag, game, point, tap

SCREENS = [(360, 640), (740, 340), (1366, 650)]


def test_the_same_error_twice_is_just_the_same_error(visit):
    page, requests = visit("/make10"), []
    page.fill("#numbers", "7 7 8 x")
    page.on("request", requests.append)
    for _ in range(2):
        page.get_by_role("button", name="Solve").click()
        expect(page.get_by_role("alert")).to_contain_text("“x” is not a number")
    page.wait_for_timeout(500)
    assert sum("/make10" in request.url for request in requests) <= 2


def test_controls_stay_put_and_two_quick_undos_undo_two_moves(visit):
    page = visit(game("matchstick", "6+1=2;m2c4"), **PHONE)
    before = page.locator("#undo").bounding_box()
    tap(page, "the top of the 6", "the upper right of the 6")
    expect(page.locator("#moved")).to_have_text("Moved 1 of 2")
    tap(page, "the bottom of the 6", "the top of the 1")
    expect(page.locator("#verdict")).to_be_visible()
    assert page.locator("#undo").bounding_box() == before
    line = Line(page)
    page.dblclick("#undo")
    line.mend()
    expect(page.locator("#moved")).to_have_text("Moved 0 of 2")


def test_taps_show_at_once_and_outlast_a_stalled_or_lost_line(visit):
    page = visit(game("make10", "3,4,7,8=10;"))
    line = Line(page)
    for key in "number-3", "sign-4", "number-2":
        page.click(f"#{key}")
    assert page.locator(".number:visible").all_text_contents() == ["3", "7/4", "8"]
    expect(page.locator("#connection")).to_contain_text("Waiting")
    page.context.set_offline(True)
    line.mend()
    for key in "number-1", "sign-2", "number-2", "number-1", "sign-3", "number-2":
        page.click(f"#{key}")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_have_text("Right! (3 − 7 ÷ 4) × 8 = 10")
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_board_its_verdict_and_its_hints_are_all_in_view(visit, width, height):
    page = visit(game("matchstick", "59+12=98;m2c4"), viewport={"width": width, "height": height})
    page.focus("#hint")
    for count in 1, 2, 3, 3:
        page.keyboard.press("Space" if count % 2 else "Enter")
        expect(page.locator(".hint")).to_have_count(count)
        expect(page.locator(".hint").last).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#hint")).to_be_focused()
    page.goto(HAND)
    page.fill("#answer", "1+1+5+8")
    page.click("#check")
    for part in "#verdict", ".board", "#next":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0


def test_a_finger_beside_the_sticks_scrolls_the_page(visit):
    page = visit(STICKS, **PHONE)
    box = page.locator(".board").bounding_box()
    finger, x, y = page.context.new_cdp_session(page), box["x"] + 20, box["y"] + box["height"] - 15
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y - 20 * step}]}
        finger.send("Input.dispatchTouchEvent", touch)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") > 50


@pytest.mark.parametrize("too_high", [0, 6])
def test_the_middle_of_a_minus_makes_a_plus(visit, too_high):
    page = visit(game("matchstick", "3-6=8;m1c4"), **PHONE)
    x, y = point(page, "the level bar of the −")
    if too_high:
        drag(page, point(page, "the lower left of the 8"), (x, y - too_high))
    else:
        tap(page, "the lower left of the 8", "the level bar of the −")
    expect(page.locator("#verdict")).to_have_text("Right! 3 + 6 = 9")
    expect(page.locator(".hinted")).to_have_count(0)


def test_play_goes_on_after_any_number_of_drags(visit):
    page = visit(game("matchstick", "6+1=2;m2c4"))
    ends = [point(page, "the top of the 6"), point(page, "the upper right of the 6")]
    for turn in range(25):
        drag(page, ends[turn % 2], ends[1 - turn % 2])
    expect(page.locator("#moved")).to_have_text("Moved 1 of 2")
    expect(page.locator("#connection")).to_be_empty()


def test_work_survives_an_empty_check_a_tap_and_a_change_of_language(visit):
    page = visit(HAND)
    for key in "number-1", "sign-4", "number-3":
        page.click(f"#{key}")
    page.click("#check")
    page.fill("#answer", "8/(1-")
    page.click("#number-1")
    expect(page.locator("#prompt")).to_have_text("Pick a sign")
    page.click("#language")
    expect(page.locator("#prompt")).to_have_text("記号を選んでください")
    expect(page.locator(".step")).to_have_text("1 ÷ 5 = 1/5")
    expect(page.locator("#answer")).to_have_value("8/(1-")
    assert "lang" not in page.url
    expect(visit(page.url).locator("#prompt")).to_have_text("Pick a sign")


def test_more_shows_the_top_of_the_next_page(visit):
    page = visit("/make10?numbers=12345", **PHONE)
    page.click("#following")
    expect(page.locator("#previous")).to_be_attached()
    expect(page.locator(".solution summary").first).to_be_in_viewport()


def test_a_long_paste_is_read_or_told_so_and_a_form_shows_its_address(visit):
    page = visit("/make10")
    page.fill("#numbers", "あ" * 3_980 + "。3 3 8 8で24を作る")
    page.keyboard.press("Enter")
    expect(page.locator("#live")).to_contain_text("3 3 8 8 → 24")
    page.goto("/make10?numbers=" + "あ" * 4_001)
    expect(page.get_by_role("alert")).to_contain_text("too long")
    page.goto("/matchstick?equation=0%2B3%3D2&moves=2")
    expect(page.locator("#count")).to_have_value("2")


@pytest.mark.parametrize(
    ("preset", "code", "labels", "answer"),
    [
        (
            "matchstick",
            "5+7=2;m1o4",
            ["the upright of the +", "the gap before the 2 (level bar)"],
            "5 − 7 = −2",
        ),
        ("matchstick", "5+5+5=550;a1o4", ["the corner slant of the first +"], "545 + 5 = 550"),
        ("matchstick", "8+1=7;r1c4", ["the upper right of the 8"], "6 + 1 = 7"),
        (
            "roman",
            "IV=III+III;m1c4",
            ["the upright of the first I", "the gap before the = (upright)"],
            "VI = III + III",
        ),
        (
            "roman",
            "IV=III-I;m1c4",
            ["the level bar of the =", "the upper bar of the −"],
            "IV − III = I",
        ),
        ("largest", "10;m1c4", ["the lower left of the 0", "the middle of the 0"], "19"),
        ("squares", "2x2.fff;r2k2", ["stick 4", "stick 6"], "1 square of 2×2"),
    ],
)
def test_every_kind_of_move_is_made_by_pointing(visit, preset, code, labels, answer):
    page = visit(game(preset, code), **PHONE)
    for label in labels:
        page.touchscreen.tap(*point(page, label, 0.15 if "upright of the +" in label else 0.5))
    expect(page.locator(".solved #verdict")).to_contain_text(answer)


def test_a_board_that_is_true_upside_down_is_turned(visit):
    page = visit(game("matchstick", "86=2-28;m1o4"))
    tap(page, "the middle of the first 8", "the upper right of the 6")
    expect(page.locator(".solved #verdict")).to_contain_text("upside down")
    expect(page.locator(".board.turned")).to_be_visible()
    page.click("#undo")
    expect(page.locator("#moved")).to_have_text("Moved 0 of 1")


def test_a_number_that_reads_both_ways_is_turned_by_the_player(visit):
    page = visit(game("largest", "26;m1o4"))
    tap(page, "the lower left of the 6", "the upper right of the 6")
    page.click("#turn")
    expect(page.locator(".solved #verdict")).to_contain_text("62")


def test_a_hint_to_undo_goes_once_it_is_obeyed(visit):
    page = visit(HAND)
    for key in "number-1", "sign-1", "number-2", "hint":
        page.click(f"#{key}")
    expect(page.locator(".hint")).to_contain_text(["Undo", "The last step uses ÷."])
    page.click("#undo")
    expect(page.locator(".hint")).to_have_text(["The last step uses ÷."])
    for key in "number-2", "sign-4", "number-3":
        page.click(f"#{key}")
    expect(page.locator(".step")).to_have_count(1)
    expect(page.locator(".hint")).to_have_text(["The last step uses ÷."])


def test_a_board_plays_on_with_no_server_but_not_once_it_is_to_be_replaced(visit):
    page = visit(game("matchstick", "6+1=2;m2c4"))
    tap(page, "the top of the 6", "the upper right of the 6")
    page.reload()
    line = Line(page)
    page.click("#undo")
    tap(page, "the bottom of the 6", "the top of the 1")
    assert page.url.endswith("moves=a3c0")
    page.click("#next")
    tap(page, "the top of the 6", "the upper right of the 6")
    line.mend()
    expect(page.locator("[inert]")).to_have_count(0)
    expect(page.locator("#moved")).to_contain_text(" 0 of")


@pytest.mark.parametrize("then", ["#hint", "#undo", "#reveal"])
def test_a_right_answer_is_shown_whatever_was_pressed_while_it_was_on_its_way(visit, then):
    page = visit(STICKS)
    line = Line(page)
    tap(page, "the middle of the 6", "the upper right of the 6")
    page.click(then)
    line.mend()
    expect(page.locator(".solved #verdict")).to_have_text("Right! 0 + 4 = 4")
    expect(page.locator("#reads")).to_have_text("0 + 4 = 4")
    expect(page.locator(".stick").first).to_have_css("opacity", "1")


def test_typing_goes_on_from_the_tiles_and_a_typed_step_moves_them(visit):
    page = visit(game("make10", "1,3,4,7=10;"))
    for key in "number-4", "sign-2", "number-3":
        page.click(f"#{key}")
    page.type("#answer", "3*3+1\n")
    expect(page.locator(".solved #verdict")).to_have_text("Right! (7 − 4) × 3 + 1 = 10")
    page.click("#reset")
    page.locator("#answer:enabled").type("7-4=3\n")
    expect(page.locator(".number:visible")).to_have_text(["1", "3", "3"])
    line = Line(page)
    page.keyboard.type("3*3=9\n")
    expect(page.locator("#prompt")).to_contain_text("3*3=9")
    page.click("#number-1", force=True)
    page.type("#answer", "9+1=10\n")
    line.mend()
    expect(page.locator(".solved #verdict")).to_have_text("Right! (7 − 4) × 3 + 1 = 10")


def test_the_level_menu_keeps_the_focus_and_closes_on_escape(visit):
    page = visit(STICKS)
    menu = page.locator(".menu").last
    menu.locator("summary").press("Enter")
    for key in "ArrowDown", "Escape":
        page.keyboard.press(key)
    expect(menu.locator("nav")).to_be_hidden()
    for key in "Enter", "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(menu.locator("summary")).to_have_text("Level: Medium")
    expect(menu.locator("summary")).to_be_focused()
    expect(menu.locator("nav")).to_be_hidden()


def test_the_arrows_bring_the_sticks_into_view(visit):
    page = visit(STICKS, **SIDEWAYS)
    page.locator(".stick[tabindex='0']").focus()
    page.evaluate("scrollTo(0, 1000)")
    expect(page.locator(":focus")).not_to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)


def test_notes_that_do_not_fit_say_so(visit):
    page = visit(game("matchstick", "1+0-84=66;m2c4"), viewport={"width": 320, "height": 568})
    expect(page.locator(".more:visible")).to_have_count(0)
    page.goto(f"{page.url}&hints=3")
    expect(page.locator(".hint").last).to_be_in_viewport(ratio=0.95)
    for _ in range(2):
        page.locator(".more.above").dispatch_event("click")
    expect(page.locator(".more:visible")).to_have_class("more below")
    expect(page.locator(".hint").first).to_be_in_viewport(ratio=0.95)


def test_a_shared_link_has_no_answer_in_it(visit):
    page = visit(f"{STICKS}&hints=2&moves=a6a1", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Share this puzzle").click()
    expect(page.locator("#connection")).to_contain_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(STICKS)
