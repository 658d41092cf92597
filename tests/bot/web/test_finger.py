"""A stick goes where it is put. `python -m bench.finger` plays many more deals."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from bot.puzzles.registry import puzzle_of
from tests.bot.web.browser import PHONE, SIDEWAYS, STICKS, Line, drag, game, point, tap
from tests.bot.web.finger import SEEN, STICK_PRESETS, Equation, Finger, deals

ONE_OF_EACH_KIND = {
    "a sign in a gap": "268=26;m1o4",
    "a 1 in a gap": "5*2-0=23;m2o4",
    "a − becomes the =": "2+3=3-2;m1o4",
    "an X becomes a V": "XII+II=IX;m1c4",
    "a V is finished with another stick": "XVII=XI-X;m2c4",
    "a + becomes an =": "X=X+X;m1o4",
    "an X becomes an I": "XVI+X=XVI;m2c4",
    "an I follows what was an L": "I+XIII=XL;m2c4",
}


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_finger_that_misses_lays_each_kind_of_answer(visit, screen):
    finger = Finger(visit("/", reduced_motion="reduce", **screen), Random(1))
    games = [("matchstick", puzzle_of("matchstick", code)) for code in ONE_OF_EACH_KIND.values()]
    games += [(preset, deals(preset, 4)[-1]) for preset in STICK_PRESETS]
    assert [puzzle.code for preset, puzzle in games if not finger.solves(preset, puzzle)] == []


def test_a_gap_opens_for_a_stick_and_lights_up_for_a_hint(visit):
    page = visit(game("matchstick", "268=26;m1o4") + "&hints=3", reduced_motion="reduce", **PHONE)
    expect(page.locator(".gap.hinted")).to_have_attribute("data-place", "C")
    six, eight = (page.locator(f".stick[data-spot={spot}]") for spot in ("b2", "c4"))
    left, right = six.bounding_box()["x"], eight.bounding_box()["x"]
    page.mouse.move(*(start := point(page, "the middle of the 8")))
    page.mouse.down()
    page.mouse.move((left + right + six.bounding_box()["width"]) / 2, start[1])
    expect(page.locator(".gap.near")).to_have_attribute("data-place", "C")
    assert eight.bounding_box()["x"] - six.bounding_box()["x"] > right - left + 20
    page.mouse.up()
    expect(page.locator(".solved #verdict")).to_contain_text("26 − 0 = 26")


def test_where_a_stick_could_lie_two_ways_the_player_is_asked(visit):
    page = visit(game("roman", "VII=V;m1o4"), **PHONE)
    line = Line(page)
    tap(page, "the upright of the first I", "the gap before the first V (upright)")
    choices = page.locator("#angles").get_by_role("button")
    expect(choices).to_have_count(2)
    assert line.held == []
    choices.last.dblclick()
    line.mend()
    expect(page.locator("#reads")).to_have_text("IVI = V")
    expect(page.locator(".held")).to_have_count(0)


def test_a_tap_on_another_stick_lifts_that_one(visit):
    page = visit(STICKS, **PHONE)
    tap(page, "the middle of the 6")
    page.mouse.click(*point(page, "the upright of the +", 0.2))
    expect(page.locator(".held")).to_have_attribute("aria-label", "the upright of the +")


def test_either_stick_of_an_x_slides_to_make_a_v(visit):
    page = visit(game("roman", "XII+II=IX;m1c4"), **PHONE)
    _, (x, y), (along, down) = next(s for s in page.evaluate(SEEN) if s[0] == "a4")
    drag(page, (x - 38 * along, y - 38 * down), (x - 46 * abs(complex(along, down)), y))
    expect(page.locator(".solved #verdict")).to_contain_text("VII + II = IX")


def test_either_stick_of_an_x_leaves_one_that_a_v_can_be_made_of(visit):
    page = visit(game("roman", "II+II=XI;m2c4"), **PHONE)
    for part, spot in ("stick", "g4"), ("slot", "G1"), ("stick", "h1"), ("slot", "g6"):
        page.locator(f".{part}[data-spot={spot}]").dispatch_event("click")
    expect(page.locator(".solved #verdict")).to_contain_text("II + II = IV")


@pytest.mark.parametrize(
    ("preset", "code", "label", "count"),
    [
        ("squares", "2x2.fff;r2k2", "stick 4", "Removed 1 of 2"),
        ("matchstick", "8+8=8;r2c4", "the middle of the first 8", "Removed 1 of 2"),
        ("matchstick", "6+4=17;a2c4", "the top of the 1", "Added 1 of 2"),
    ],
)
def test_a_double_tap_is_one_move(visit, preset, code, label, count):
    page = visit(game(preset, code), **PHONE)
    x, y = point(page, label)
    touches, start = page.context.new_cdp_session(page), time.time()
    for at, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [] if at % 2 else [{"x": x + 7 * at, "y": y + 7 * at}]
        touch = {"type": kind, "touchPoints": points, "timestamp": start + at * 0.08}
        touches.send("Input.dispatchTouchEvent", touch)
    assert len(page.url.partition("moves=")[2]) == 4
    expect(page.locator("#moved")).to_have_text(count)


def test_a_wrong_add_says_to_undo(visit):
    page = visit(game("matchstick", "1+5=5;a1c4"))
    tap(page, "the top of the 1")
    expect(page.locator("#notes")).to_contain_text("Undo, and try another place.")


@pytest.mark.parametrize("code", ["1+0-84=66;m2c4", "890123;m3c4", "XXXVII+V=XL;m1c4"])
def test_a_board_fills_the_screen_and_splits_no_number(visit, code):
    puzzle = puzzle_of("matchstick", code)
    page, eyes = visit(game("matchstick", code), **PHONE), Equation(puzzle)
    for size in PHONE["viewport"], SIDEWAYS["viewport"]:
        page.set_viewport_size(size)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        eyes.look(page)
        rows = [eyes.origin(place).imag for place in eyes.board.places if not place.gap]
        starts = [at for at in range(1, len(rows)) if abs(rows[at] - rows[at - 1]) > 1]
        assert not any(code[at].isalnum() for at in starts)
        assert eyes.scale * 98 > 29  # pixels to a stick
