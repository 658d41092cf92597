from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import BadInput, Budget, Level, squares
from solver.squares.checking import written
from solver.squares.lattice import of_cells
from solver.squares.solving import idea_of
from tests.solver.squares import brute

TASKS = [("move", 1), ("move", 2), ("add", 1), ("add", 2), ("add", 3), ("remove", 2), ("remove", 4)]


@pytest.mark.parametrize(
    ("board", "task", "make", "solutions", "ideas"),
    [
        ("2x2", {"remove": 2}, 2, 4, 1),
        ("2x2", {"remove": 2}, 3, 4, 1),
        ("2x2", {"moves": 3}, 3, 8, 1),
        ("2x2", {"moves": 4}, 2, 4, 1),
        ("3x3", {"remove": 6}, 3, 30, 7),
        ("3x3", {"remove": 8}, 2, 5, 2),
        ("###/##.", {"remove": 3}, 3, 1, 1),
        ("..##/###.", {"moves": 2}, 4, 9, 9),
        ("..##/####", {"moves": 2}, 4, 0, 0),
        ("#.#", {"add": 2}, 3, 1, 1),
    ],
)
def test_the_classics_give_the_known_figures(board, task, make, solutions, ideas):
    result = squares.solve(squares.read(board, make=make, **task))
    assert (len(result.solutions), len(result.ideas), result.complete) == (solutions, ideas, True)


@settings(max_examples=60)
@given(
    st.sets(st.tuples(st.integers(0, 2), st.integers(0, 1)), min_size=1),
    st.integers(0, 2),
    st.sampled_from(TASKS),
)
def test_the_solver_and_checker_agree_with_a_brute_force(cells, missing, task):
    sticks = frozenset(sorted(of_cells(cells))[missing:])
    for make in range(1, 6):
        puzzle = squares.Puzzle(sticks, make, task[1], task[0])
        result = squares.solve(puzzle)
        found = [tuple(map(frozenset, solution)) for solution in result.solutions]
        assert len(found) == len(set(found))
        assert set(found) == brute.solutions(puzzle.sticks, puzzle.taken, puzzle.laid, make)
        assert all(squares.check(puzzle, written(puzzle, s)).correct for s in result.solutions)
        assert {idea_of(puzzle, s) for s in result.solutions} == set(result.ideas)
        assert squares.Puzzle.from_code(puzzle.code) == puzzle
        equal = replace(puzzle, equal=True)
        kept = [s for s in result.solutions if len(brute.sizes(puzzle.sticks, *s)) == 1]
        assert list(squares.solve(equal).solutions) == kept
        assert [
            s for s in result.solutions if squares.check(equal, written(equal, s)).correct
        ] == kept
        assert squares.Puzzle.from_code(equal.code) == equal


@pytest.mark.parametrize(
    "typed",
    [
        "##/#.",
        "＃＃／＃．",
        "##\r\n#\r\n",
        "+-+-+\n| | |\n+-+-+\n| |\n+-+",
        " - -/| | |/ - -/| |/ -",
        "  +---+---+\n  |   |   |\n  |   |   |\n  +---+---+\n  |   |\n  |   |\n  +---+",
        "-----\n| | |\n-----\n| |\n---",
        "┌─┬─┐\n│ │ │\n├─┼─┘\n│ │\n└─┘",
    ],
)
def test_a_board_is_read_as_people_type_or_draw_it(typed):
    assert squares.read(typed, make=2).sticks == of_cells([(0, 0), (1, 0), (0, 1)])


@pytest.mark.parametrize(
    ("typed", "options", "reason"),
    [
        ("6x1", {}, "figure-too-large"),
        ("999999x999999", {}, "figure-too-large"),
        ("######", {}, "figure-too-large"),
        ("...", {}, "bad-figure"),
        ("abc", {}, "not-a-figure"),
        ("+-+--+\n| |  |\n+-+--+", {}, "uneven-drawing"),
        ("2x2", {"moves": 6}, "bad-count"),
        ("2x2", {"remove": 11}, "bad-count"),
        ("2x2", {"moves": 1, "add": 1}, "two-actions"),
        ("2x2", {"make": 0}, "bad-make"),
    ],
)
def test_a_bad_board_is_refused_with_its_reason(typed, options, reason):
    with pytest.raises(BadInput, match=reason):
        squares.read(typed, **{"make": 2} | options)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("4 6", "correct"),
        ("remove 6 and 4", "correct"),
        ("4", "wrong-count"),
        ("1 3", "wrong-squares"),
        ("1 2", "loose-stick"),
    ],
)
def test_a_verdict_names_what_is_wrong(typed, reason):
    assert squares.check(squares.read("2x2", make=2, remove=2), typed).reason == reason


def test_with_no_solution_the_least_change_is_offered():
    change = squares.smallest_change(squares.read("..##/####", make=4, moves=2))
    assert change.puzzle.count == 3 and change.result.solutions


def test_a_search_that_is_cut_never_claims_to_be_complete():
    puzzle = squares.read("5x5", make=20, remove=10)
    assert not squares.solve(puzzle, budget=Budget(steps=1_000)).complete
    assert not squares.solve(squares.read("3x3", make=3, remove=6), limit=5).complete


@pytest.mark.parametrize("level", Level)
def test_a_dealt_puzzle_is_fair(level):
    for puzzle in islice(squares.deal(level, Random(1)), 12):
        assert len(puzzle.squares_in(puzzle.sticks)) != puzzle.make
        assert 1 <= len(squares.solve(puzzle).ideas) <= 6
        assert squares.grade(puzzle).level == level
        for fewer in range(1, puzzle.count):
            assert not squares.solve(replace(puzzle, count=fewer)).solutions


def test_no_deal_is_solved_by_three_sticks_laid_anywhere():
    dealt = islice(squares.deal(Level.MEDIUM, Random(1)), 60)
    gains = [p.make - len(p.squares_in(p.sticks)) for p in dealt if (p.taken, p.laid) == (0, 3)]
    assert min(gains) > 1
