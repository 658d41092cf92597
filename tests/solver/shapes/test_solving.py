from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import BadInput, Budget, Level, squares, triangles
from solver.shapes.checking import written
from solver.shapes.dealing import gist
from solver.shapes.gallery import GALLERY
from solver.shapes.lattice import sides_of
from solver.shapes.solving import idea_of, shapes_of, solve_equal_first
from tests.solver.shapes import brute

BOTH = pytest.mark.parametrize("shapes", [squares, triangles], ids=["squares", "triangles"])
TASKS = [("move", 1), ("add", 1), ("add", 2), ("remove", 1), ("remove", 2), ("remove", 4)]


def sizes(puzzle, solution):
    return {shape.size for shape in shapes_of(puzzle, solution)}


def assert_agrees_with_brute_force(shapes, sticks, action, count):
    puzzle = shapes.Puzzle(sticks, 1, count, action)
    outcomes = brute.outcomes(puzzle.lattice.name, puzzle.sticks, puzzle.taken, puzzle.laid)
    most = max(map(len, outcomes.values()), default=0)
    for make, equal in product(range(bool(puzzle.laid and count > 1), most + 2), (False, True)):
        puzzle = replace(puzzle, make=make, equal=equal)
        result = shapes.solve(puzzle)
        found = [tuple(map(frozenset, solution)) for solution in result.solutions]
        assert len(found) == len(set(found))
        assert set(found) == {
            way for way, s in outcomes.items() if len(s) == make and not (equal and len(set(s)) > 1)
        }
        for solution in result.solutions[:20]:
            assert shapes.check(puzzle, written(puzzle, solution)).correct
            assert idea_of(puzzle, solution) in result.ideas
        assert all(idea_of(puzzle, idea) == idea for idea in result.ideas[:20])
        assert shapes.Puzzle.from_code(puzzle.code) == puzzle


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


@pytest.mark.parametrize(
    ("shapes", "typed", "solutions", "equal"),
    [
        (triangles, ".^./^v^ remove 2 make 2", 3, 0),
        (triangles, "triangle 3 remove 3 make 6", 82, 7),
        (triangles, "triangle 3 remove 4 make 5", 114, 3),
        (triangles, "hexagon move 4 make 3", 6, 0),
        (triangles, "hexagon remove 3 make 3", 2, 2),
        (triangles, "hexagon add 2 make 8", 6, 0),
        (triangles, "^v^v^ move 2 make 4", 32, 17),
        (squares, "3x3 remove 4 make 5", 134, 1),
        (squares, "2x2 remove 2 make 0", 0, 0),
        (squares, "2x2 remove 3 make 0", 40, 40),
        (squares, "3x3 remove 6 make 0", 700, 700),
    ],
)
def test_equal_shapes_are_counted_apart_and_come_first(shapes, typed, solutions, equal):
    puzzle = shapes.read(typed)
    result, equals = shapes.solve(puzzle), shapes.solve(shapes.read(f"{typed} equal"))
    assert (len(result.solutions), len(equals.solutions)) == (solutions, equal)
    assert result.ideas[: len(equals.ideas)] == equals.ideas


@pytest.mark.parametrize(
    ("shapes", "board", "fewest"),
    [(squares, f"{n}x{n}", fewest) for n, fewest in enumerate([1, 3, 6, 9, 14, 19], 1)]
    + [(triangles, "triangle 4", 10), (triangles, "hexagon", 3)],
)
def test_to_leave_none_takes_the_fewest_removals_unless_told(shapes, board, fewest):
    assert shapes.read(board, make=0).code.endswith(f";r{fewest}k0")
    assert shapes.read(board, make=0, remove=2).count == 2


@BOTH
@settings(max_examples=25)
@given(st.sets(st.integers(0, 5), min_size=1), st.integers(0, 2), st.sampled_from(TASKS))
def test_the_solver_and_checker_agree_with_a_brute_force(shapes, cells, missing, task):
    lattice = shapes.Puzzle.lattice
    room = list(lattice.outlines((0, 0), (3 if shapes is squares else 4, 2), 0))
    sticks = frozenset(sorted(sides_of(room[cell] for cell in cells))[missing:])
    assert_agrees_with_brute_force(shapes, sticks, *task)


@pytest.mark.parametrize(
    ("shapes", "board", "action", "count"),
    [
        (squares, "##/#.", "move", 2),
        (squares, "#.#", "add", 3),
        (squares, "3x2", "remove", 5),
        (triangles, ".^./^v^", "move", 2),
        (triangles, "^v", "add", 3),
        (triangles, "triangle 3", "remove", 4),
    ],
)
def test_so_they_do_with_more_sticks(shapes, board, action, count):
    assert_agrees_with_brute_force(shapes, shapes.read(board, make=1).sticks, action, count)


def test_a_figure_is_not_taken_to_mirror_one_that_only_shares_its_sticks_middles():
    square_and_plus = "0,0-1,0 0,0-0,1 1,0-1,1 0,1-1,1 2,1-4,1 3,0-3,2"
    assert len(squares.solve(squares.read(square_and_plus, make=0, remove=1)).ideas) == 4


@BOTH
def test_a_figure_has_one_gist_however_it_is_turned(shapes):
    puzzle = next(shapes.deal(Level.MEDIUM, Random(3)))
    lattice = puzzle.lattice
    images = {
        replace(puzzle, sticks=lattice.transformed(puzzle.sticks, m)) for m in lattice.symmetries
    }
    assert len(images) > 1 and len(set(map(gist, images))) == 1


@BOTH
def test_each_well_known_figure_has_few_enough_answers_to_be_played(shapes):
    for named in GALLERY[shapes.Puzzle.lattice]:
        result = shapes.solve(shapes.read(named.typed), limit=2_000)
        assert result.solutions and result.complete, named.name


@pytest.mark.parametrize(("count", "solutions"), [(23, 24), (24, 1), (30, 0)])
def test_removing_nearly_every_stick_is_settled_at_once(count, solutions):
    result = squares.solve(squares.read("3x3", remove=count, make=0), budget=Budget(steps=20_000))
    assert (len(result.solutions), result.complete) == (solutions, True)


def test_a_list_that_is_cut_still_leads_with_equal_shapes():
    puzzle = squares.read("3x3 move 8 make 7")
    result = solve_equal_first(puzzle, Budget(), 50)
    assert (len(result.solutions), result.complete) == (50, False)
    assert sizes(puzzle, result.ideas[0]) == {1}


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
    assert squares.read(typed, make=2).code == "2x2.5ff;m1k2"


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "triangle 2",
            "Triangle of side 2",
            "2段の三角形",
            ".^/^v^",
            "^/^v^",
            "△/△△",
            " ^\r\n^V^\r\n",
        ],
        *["．△．／△▽△", "0,2-4,2 0,2-2,0 2,0-4,2 1,1-3,1 1,1-2,2 2,2-3,1"],
        "(11,7)-(15,7); (11,7)-(13,5); (13,5)-(15,7); (12,6)-(14,6); (12,6)-(13,7); (13,7)-(14,6)",
        "   /\\\n  /__\\\n /\\  /\\\n/__\\/__\\",
        "    +\n   / \\\n  +---+\n / \\ / \\\n+---+---+",
        "   ╱ ╲\n   ───\n ╱ ╲ ╱ ╲\n ─── ───",
    ],
)
def test_so_is_a_board_of_triangles_with_or_without_its_task(typed):
    meant = triangles.read(".^./^v^", make=2, remove=2)
    assert triangles.read(typed, make=2, remove=2) == meant
    assert triangles.read(f"Remove two matches to leave 2 triangles:\n{typed}") == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("triangle 7", "figure-too-large"),
        ("^v^v^v^v^v^v^", "figure-too-large"),
        ("0,0-999999998,0", "figure-too-large"),
        ("^v/^v", "off-lattice"),
        ("0,0-2,0 1,0-3,0", "off-lattice"),
        ("0,0-0,1", "bad-stick"),
        ("1,1-1,1", "bad-stick"),
        ("3x3", "not-a-figure"),
        (" /\\\n/___\\", "uneven-drawing"),
        ("hexagon, move 4 to get rhombuses", "other-shape"),
        ("move 3 sticks to make a star", "needs-figure"),
    ],
)
def test_a_bad_board_of_triangles_is_refused(typed, reason):
    with pytest.raises(BadInput, match=reason):
        triangles.read(typed, make=2)


@pytest.mark.parametrize(
    ("typed", "options", "reason"),
    [
        ("7x1", {}, "figure-too-large"),
        ("999999x999999", {}, "figure-too-large"),
        ("#######", {}, "figure-too-large"),
        ("...", {}, "bad-figure"),
        ("abc", {}, "not-a-figure"),
        ("+-+--+\n| |  |\n+-+--+", {}, "uneven-drawing"),
        ("2x2", {"moves": 9}, "bad-count"),
        ("2x2", {"remove": 13}, "bad-count"),
        ("2x2", {"moves": 1, "add": 1}, "two-actions"),
        ("2x2", {"make": 100}, "bad-make"),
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


def test_a_removal_is_graded_by_what_must_be_seen_and_not_by_its_count():
    peeled, hollow, crossing = (
        squares.grade(squares.read(typed)).level
        for typed in ("3x2 remove 9 make 2", "2x2 remove 4 make 1", "##./###/.## remove 4 make 3")
    )
    assert (peeled, hollow, crossing) == (Level.EASY, Level.MEDIUM, Level.EXPERT)


@BOTH
@pytest.mark.parametrize("level", Level)
def test_a_dealt_puzzle_is_fair(shapes, level):
    for puzzle in islice(shapes.deal(level, Random(1)), 8):
        assert len(puzzle.shapes_in(puzzle.sticks)) != puzzle.make
        assert 1 <= len(shapes.solve(puzzle).ideas) <= 6
        assert shapes.grade(puzzle).level == level
        for fewer in range(1, puzzle.count):
            assert not shapes.solve(replace(puzzle, count=fewer)).solutions


def test_no_deal_is_solved_by_three_sticks_laid_anywhere():
    dealt = islice(squares.deal(Level.MEDIUM, Random(1)), 60)
    gains = [p.make - len(p.shapes_in(p.sticks)) for p in dealt if (p.taken, p.laid) == (0, 3)]
    assert min(gains) > 1
