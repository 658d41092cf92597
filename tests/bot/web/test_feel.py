"""The page as a game: on small screens, on slow lines, and under hasty fingers."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.bot.web.browser import HAND, PHONE, STICKS, drag, point

SCREENS = [(360, 640), (640, 360), (1366, 650)]


def game(preset, code):
    return f"/play/{preset}?puzzle={quote(code)}"


def stall(page):
    """Requests wait in the list that this returns."""
    held = []
    page.route("**/play/**", lambda route: held.append(route))
    return held


def tap(page, *labels):
    for label in labels:
        page.mouse.click(*point(page, label))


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
    held = stall(page)
    page.dblclick("#undo")
    page.wait_for_timeout(100)
    held[-1].continue_()
    expect(page.locator("#moved")).to_have_text("Moved 0 of 2")


def test_taps_show_at_once_and_outlast_a_stalled_or_lost_line(visit):
    page = visit(game("make10", "3,4,7,8=10;"))
    stall(page)
    for key in "number-3", "sign-4", "number-2":
        page.click(f"#{key}")
    assert page.locator(".number:visible").all_text_contents() == ["3", "7/4", "8"]
    expect(page.locator("#connection")).to_contain_text("Waiting")
    page.unroute_all(behavior="ignoreErrors")
    page.context.set_offline(True)
    for key in "number-1", "sign-2", "number-2", "number-1", "sign-3", "number-2":
        page.click(f"#{key}")
    expect(page.locator("#connection")).to_contain_text("Your game is kept")
    page.context.set_offline(False)
    expect(page.locator("#verdict")).to_have_text("Right! (3 − 7 ÷ 4) × 8 = 10")
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_board_its_verdict_and_its_hints_are_all_in_view(visit, width, height):
    page = visit(game("matchstick", "59+12=98;m2c4"), viewport={"width": width, "height": height})
    page.focus("#hint")
    for count in 1, 2, 3, 3:
        page.keyboard.press("Enter")
        expect(page.locator(".hint")).to_have_count(count)
        expect(page.locator(".hint").last).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#hint")).to_be_focused()
    page.goto(HAND)
    page.fill("#answer", "1+1+5+8")
    page.click("#check")
    for part in "#verdict", ".board", "#next":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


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
    for turn in range(65):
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


def test_a_long_paste_is_told_so_and_a_form_shows_its_address(visit):
    page = visit("/make10")
    page.fill("#numbers", "あ" * 1_000)
    page.keyboard.press("Enter")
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
        ("squares", "2x2.fff;r2k2", ["stick 4", "stick 6"], "4, 6"),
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


def test_a_number_that_reads_both_ways_is_turned_by_the_player(visit):
    page = visit(game("largest", "26;m1o4"))
    tap(page, "the lower left of the 6", "the upper right of the 6")
    page.click("#turn")
    expect(page.locator(".solved #verdict")).to_contain_text("62")


def test_a_hint_to_undo_goes_once_it_is_obeyed(visit):
    page = visit(HAND)
    for key in "number-1", "sign-1", "number-2", "hint":
        page.click(f"#{key}")
    expect(page.locator(".hint")).to_contain_text("Undo")
    page.click("#undo")
    expect(page.locator(".hint")).not_to_contain_text("Undo")


def test_a_board_that_is_about_to_be_replaced_takes_no_move(visit):
    page = visit(game("matchstick", "6+1=2;m2c4"))
    tap(page, "the top of the 6", "the upper right of the 6")
    page.reload()
    for control in "#undo", "#next":
        held = stall(page)
        page.click(control)
        tap(page, "the bottom of the 6", "the top of the 1")
        page.wait_for_timeout(100)
        assert len(held) == 1
        page.unroute_all()
        expect(page.locator("[inert]")).to_have_count(0)
        expect(page.locator("#moved")).to_contain_text(" 0 of")
