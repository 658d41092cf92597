from itertools import islice

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level, sticks
from solver.sticks.board import Board


def hints(preset, code, taps="", language="en"):
    puzzle = puzzle_of(preset, code)
    return [puzzle.hint_text(Words(language), hint) for hint in puzzle.hints(taps)]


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
        given = [hint.details for hint in puzzle.hints("")]
        told = {turning.place for facts in given for turning in facts.get("turnings", ())}
        changes = sticks.solve(puzzle.board).solutions[0].changes
        untold = [option for place, option in changes.items() if place not in told]
        assert len(given) == 3 and len(untold) <= 1
        assert all(len(option.taken) <= 1 >= len(option.laid) for option in untold)


def test_hints_start_from_the_board_as_the_player_has_it():
    puzzle = puzzle_of("matchstick", "59+12=98;m2c4")
    board, moves = Board(puzzle.board), sticks.solve(puzzle.board).solutions[0].moves
    taps = "".join(board.spot_code(spot) for move in moves[:-1] for spot in move)
    for facts in (hint.details for hint in puzzle.hints(taps)):
        assert facts["board"].moves == moves[:-1] and not facts.get("undo")
    assert hints("matchstick", "6+4=4;m1c4", "a4a1")[0].startswith("Undo your last move.")


def test_a_hands_hints_lead_on_from_the_tiles_or_back_from_a_dead_end():
    assert hints("make10", "1,1,5,8=10;", "1/2")[1:] == [
        "The last step is 8 ÷ (4/5) = 10.",
        "Start with 1 − 1/5 = 4/5.",
    ]
    assert hints("make10", "1,1,5,8=10;", "0+1")[0].startswith("Undo your last step")
    assert hints("countdown", "100,75,50,25,6,3=952;d")[2].count("=") == 3
