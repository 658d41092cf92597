import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from solver import Level, sticks


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("genre", "seven"), [("digits", 3), ("digits", 4), ("roman", 4)])
def test_a_dealt_equation_is_fair(level, genre, seven):
    puzzles = sticks.deal(level, Random(seven), seven=seven, genre=genre, varied=True)
    for puzzle in islice(puzzles, 12):
        result, classic = sticks.solve(puzzle), sticks.solve(replace(puzzle, rules="classic"))
        assert not result.already_true
        assert 1 <= len(result.solutions) <= 3
        assert (sticks.grade(puzzle).level, puzzle.seven, puzzle.genre) == (level, seven, genre)
        assert (
            len(result.solutions[0].tricks) == (puzzle.rules == "open") == (not classic.solutions)
        )
        for fewer in range(1, puzzle.count):
            assert not sticks.solve(replace(puzzle, count=fewer, rules="open")).solutions


@pytest.mark.parametrize("level", Level)
def test_a_dealt_number_needs_all_its_moves(level):
    for puzzle in islice(sticks.deal(level, Random(1), genre="number"), 12):
        counts = range(1, puzzle.count + 1)
        bests = [
            a.equation for n in counts for a in sticks.solve(replace(puzzle, count=n)).solutions
        ]
        *lesser, best = map(int, [puzzle.equation, *bests])
        assert best > max(lesser)


@pytest.mark.parametrize("level", list(Level)[1:])
def test_no_form_is_over_half_and_tricks_start_at_hard(level):
    puzzles = list(islice(sticks.deal(level, Random(2), varied=True), 100))
    forms = Counter((re.sub(r"\d+", "n", p.equation).replace("-", "+"), p.action) for p in puzzles)
    assert max(forms.values()) <= 50
    tricky = sum(puzzle.rules == "open" for puzzle in puzzles)
    assert (0 < tricky < 70) if level != Level.MEDIUM else not tricky


@pytest.mark.parametrize("genre", sticks.Genre)
def test_the_smallest_pools_last_a_year(genre):
    assert len(set(islice(sticks.deal(Level.EASY, Random(0), genre=genre), 365))) == 365


@pytest.mark.parametrize("level", Level)
def test_unless_varied_a_deal_moves_sticks_under_classic_rules(level):
    puzzles = islice(sticks.deal(level, Random(3)), 15)
    assert {(puzzle.action, puzzle.rules) for puzzle in puzzles} == {("move", "classic")}


def test_the_same_seed_deals_the_same_puzzles():
    assert next(sticks.deal(Level.HARD, Random(7))) == next(sticks.deal(Level.HARD, Random(7)))
