"""Every answer, trick or not, can be reached by pressing keys that are on offer."""

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import sticks


def reachable(puzzle):
    waiting, met, answers = [""], {""}, set()
    while waiting:
        answers.add(puzzle.tapped(taps := waiting.pop()))
        pad = puzzle.keypad(Words(), taps)
        assert sum(-(-len(row) // 5) for row in pad.keys) <= 4  # with Undo, Discord's five rows
        assert pad.undone != taps or not taps
        fresh = {pad.undone, *(key.taps for row in pad.keys for key in row if key.enabled)} - met
        met |= fresh
        waiting += fresh
    return answers - {None}


@pytest.mark.parametrize(
    "code",
    [
        *["6+4=4;m1o4", "5+7=2;m1o4", "2-5=3;m1o4", "4-4=7;m1o4", "-5+3=2;m1o4", "5+5=5;m1o4"],
        *["86=2-28;m1o4", "5+5+5=550;a1o4", "13+2=5;r2o4", "1+1=12;a2o4", "6-2=3;m1o4", "69;m1o4"],
        *["IV=III-I;m1o4", "XI=III+III;m1o4", "III=III+III;m1o4", "XVI-V-I=IX;m1o4", "I+I=IV;a2o4"],
    ],
)
def test_every_trick_can_be_tapped(code):
    answers = {a.equation for a in sticks.solve(sticks.Puzzle.from_code(code)).solutions}
    assert answers and answers <= reachable(puzzle_of("matchstick", code))


@pytest.mark.parametrize(
    ("board", "fields"),
    [
        ("3x3", {"remove": "1", "make": "11"}),
        ("#.#", {"add": "2", "make": "3"}),
        ("..##/###.", {"moves": "1", "make": "4"}),
    ],
)
def test_every_figure_can_be_tapped(board, fields):
    puzzle = PRESETS["squares"].read(board, Fields(fields))
    right = {answer for answer in reachable(puzzle) if puzzle.check(answer).correct}
    assert right == set(puzzle.dealt_json()["answers"])


def after(code, taps, label):
    keys = (key for row in puzzle_of("make10", code).keypad(Words(), taps).keys for key in row)
    return next(key.taps for key in keys if key.label == label and not key.chosen)


@pytest.mark.parametrize(
    ("code", "taps", "label", "expected"),
    [
        ("1,2,3,4=10;", "0+", "2", "0+10"),  # the new tile is picked
        ("1,2,3,4=10;", "0+10+", "3", "0+10+10+1"),  # only 6 + 4 is left
        ("1,2,3,4=10;", "0+10*", "3", "0+10*10"),  # nothing wins, which the player has to find
        ("1,1,2,2=4;", "0*10*", "2", "0*10*10"),  # 2 + 2 and 2 × 2 are different ways
        ("1,2,3,4=10;o", "2+", "4", "2+3"),  # in order, no step starts from the last tile
        ("100,50,9,6,3,1=144;d", "0+", "50", "0+10"),  # 150 − 6 is the puzzle itself
    ],
)
def test_a_key_also_makes_the_taps_that_are_sure_to_follow(code, taps, label, expected):
    assert after(code, taps, label) == expected


@pytest.mark.parametrize(
    ("taps", "undone"), [("0+10", ""), ("0+11", "0+1"), ("0+10*", "0+10"), ("0+10*10", "0+10")]
)
def test_undo_takes_back_a_shortcut_with_its_key(taps, undone):
    assert puzzle_of("make10", "1,2,3,4=10;").keypad(Words(), taps).undone == undone
