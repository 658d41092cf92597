from itertools import islice

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.matchstick.hints import marks
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level, sticks
from solver.sticks.board import Board
from solver.sticks.hinting import turnings_in


def hints(preset, code, taps="", language="en", presses=None):
    puzzle = puzzle_of(preset, code)
    ladder = puzzle.hints(presses or (taps,) * 3, taps)
    return [puzzle.hint_text(Words(language), hint) for hint in ladder.shown]


def test_hints_say_what_a_symbol_becomes():
    assert hints("matchstick", "6+4=4;m1c4") == [
        "Only the 6 has to change.",
        "Take the stick at the middle of the 6.",
        "The 6 becomes a 0.",
    ]
    assert hints("matchstick", "9+3=0;m1c4", language="ja")[1] == "「9」を「5」にします。"


@pytest.mark.parametrize("level", Level)
def test_three_hints_leave_at_most_one_move(level):
    for puzzle in islice(PRESETS["matchstick"].deal(level, 1, Fields()), 8):
        given = puzzle.hints(("",) * 3, "").shown
        told = {t.place for hint in given if hint.about == "becomes" for t in turnings_in(hint)}
        changes = sticks.solve(puzzle.board).solutions[0].changes
        untold = [option for place, option in changes.items() if place not in told]
        assert len(given) == 3 and len(untold) <= 1
        assert all(len(option.taken) <= 1 >= len(option.laid) for option in untold)


def test_hints_start_from_the_board_as_the_player_has_it():
    puzzle = puzzle_of("matchstick", "59+12=98;m2c4")
    board, moves = Board(puzzle.board), sticks.solve(puzzle.board).solutions[0].moves
    taps = "".join(board.spot_code(spot) for move in moves[:-1] for spot in move)
    for facts in (hint.details for hint in puzzle.hints((taps,) * 3, taps).shown):
        assert facts["board"].moves == moves[:-1]
    assert hints("matchstick", "6+4=4;m1c4", "a4a1")[0].startswith("Undo your last move.")


def test_a_hands_hints_lead_on_from_the_tiles_or_back_from_a_dead_end():
    assert hints("make10", "1,1,5,8=10;", "1/2")[1:] == [
        "The last step is 8 ÷ (4/5) = 10.",
        "Start with 1 − 1/5 = 4/5.",
    ]
    assert hints("make10", "1,1,5,8=10;", "0+1")[0].startswith("Undo your last step")
    assert hints("countdown", "100,75,50,25,6,3=952;d")[2].count("=") == 3


def test_a_player_who_follows_the_hints_stays_on_their_solution():
    paid = hints("make10", "3,3,6,7=10;", presses=("", ""))
    assert paid[1] == "The last step is 16 − 6 = 10."
    third = hints("make10", "3,3,6,7=10;", "0*1", presses=("", "", "0*1"))
    assert third == [*paid, "Start with 9 + 7 = 16."]


def test_undo_goes_once_it_is_obeyed_and_comes_only_by_a_press():
    def undoes(preset, code, pressed, taps):
        return [h for h in hints(preset, code, taps, presses=(pressed,)) if h.startswith("Undo")]

    hand = "make10", "1,1,5,8=10;"
    assert "last step:" in undoes(*hand, "0+1", "0+1")[0]
    assert "last 2 steps" in undoes(*hand, "0+1", "0+10+1")[0]
    assert not any(undoes(*hand, "0+1", taps) for taps in ("", "1/2", "2+3"))
    board = "matchstick", "6+4=4;m1c4"
    assert undoes(*board, "a4a1", "a4a1") and not undoes(*board, "a4a1", "a4a1a1a4")


def test_a_first_hint_stays_while_its_symbol_is_worked_on():
    puzzle = puzzle_of("matchstick", "9+3=0;m1c4")
    assert hints("matchstick", puzzle.code, presses=("",)) == ["Start with the 9."]
    (begun,) = hints("matchstick", puzzle.code, "a1c4", presses=("",))
    assert begun == "The 5 is in one of the places that change."


def test_a_hint_names_and_marks_a_symbol_on_the_board_as_it_stands():
    puzzle, presses = puzzle_of("matchstick", "6*9=3+95;m2c4"), ("",) * 3
    assert hints("matchstick", puzzle.code)[::2] == [
        "The 6 becomes a 5.",
        "Last, the 5 that is there now gains a stick.",
    ]
    start = Board(puzzle.board)
    (first, *_), (second, third), _ = map(turnings_in, puzzle.hints(presses, "").shown)
    taps = start.spot_code(first.taken[0]) + start.spot_code(third.laid[0])
    board = Board.from_code(puzzle.board, taps)
    assert board.reads == "5*9=9+95"
    assert hints("matchstick", puzzle.code, taps, presses=presses) == [
        "The third 9 becomes a 3.",
        "Last, the second 5 gains a stick.",
    ]
    marked = marks(board, puzzle.hints(presses, taps).shown).spots
    assert {spot.cell for spot in marked} == {second.place.cell, 7}
