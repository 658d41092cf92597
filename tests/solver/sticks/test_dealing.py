from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from solver import Level, sticks


@pytest.mark.parametrize(("level", "moves"), list(zip(Level, [{1}, {1, 2}, {2}, {3}], strict=True)))
@pytest.mark.parametrize("seven", [3, 4])
def test_a_dealt_puzzle_is_fair(level, moves, seven):
    puzzles = list(islice(sticks.deal(level, Random(seven), seven=seven), 12))
    assert {puzzle.count for puzzle in puzzles} == moves
    for puzzle in puzzles:
        result = sticks.solve(puzzle)
        assert not result.already_true
        assert 1 <= len(result.solutions) <= 3
        assert (sticks.grade(puzzle).level, puzzle.seven) == (level, seven)
        for fewer in range(1, puzzle.count):
            assert not sticks.solve(replace(puzzle, count=fewer, rules="open")).solutions


def test_the_easy_pool_is_dealt_to_its_end_with_no_repeat():
    pool = list(sticks.deal(Level.EASY, Random(0)))
    assert len(set(pool)) == len(pool) == 589


def test_the_same_seed_deals_the_same_puzzles():
    assert next(sticks.deal(Level.HARD, Random(7))) == next(sticks.deal(Level.HARD, Random(7)))
