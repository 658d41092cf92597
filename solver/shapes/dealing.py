"""Fair puzzles, on figures of whole cells."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from solver.budget import Budget
from solver.results import Level
from solver.shapes.grading import grade_of
from solver.shapes.lattice import SQUARES, TRIANGLES, Edges, Lattice, Point, at_origin
from solver.shapes.puzzle import MAX_SHAPES, Puzzle
from solver.shapes.solving import P, solve
from solver.shapes.table import Table, table_for
from solver.tasks import Action

MAX_IDEAS, MOST_STICKS = 6, 32

_WIDEST, _MOST_SOLUTIONS, _MOST_STEPS = 4, 12, 4_000
_DRAWS = 300  # in a task's turn: few, so that one that is nearly used up holds up no other
_PATIENCE = 30  # fruitless turns in a row, after which it is taken to be used up
_BESIDE = 4  # how much likelier a cell is to grow at a side than at a corner
MOVE, ADD, REMOVE = Action


class _Task(NamedTuple):
    """The ranges, with both ends, in which fair puzzles of its level are least rare."""

    action: Action
    counts: tuple[int, int]
    sticks: tuple[int, int]  # in the figure, at least
    gains: tuple[int, int]  # in shapes
    makes: tuple[int, int] = 2, MAX_SHAPES


_EASY = [
    _Task(REMOVE, (1, 2), (11, 23), (-4, -1)),
    _Task(REMOVE, (2, 3), (13, 23), (-5, -1)),
    _Task(ADD, (1, 2), (11, 21), (1, 3)),
]
_MEDIUM = [
    _Task(MOVE, (2, 2), (11, 24), (-3, 1)),
    _Task(REMOVE, (3, 6), (14, 27), (-8, -3)),
    _Task(ADD, (2, 3), (13, 24), (2, 4)),
]
_TASKS = {
    (SQUARES, Level.EASY): _EASY,
    (SQUARES, Level.MEDIUM): _MEDIUM,
    (SQUARES, Level.HARD): [
        _Task(MOVE, (2, 3), (12, 27), (-2, -1)),
        _Task(REMOVE, (2, 3), (18, 29), (-5, -3)),
    ],
    (SQUARES, Level.EXPERT): [
        _Task(MOVE, (3, 4), (15, 24), (-5, -1)),
        _Task(REMOVE, (3, 9), (19, 29), (-9, -6)),
    ],
    (TRIANGLES, Level.EASY): _EASY,
    (TRIANGLES, Level.MEDIUM): _MEDIUM,
    (TRIANGLES, Level.HARD): [
        _Task(MOVE, (3, 3), (11, 18), (-6, -2), (3, 6)),
        _Task(REMOVE, (2, 2), (11, 20), (-4, -3), (3, 6)),
        _Task(REMOVE, (4, 4), (20, 27), (-11, -9), (6, 9)),
    ],
    (TRIANGLES, Level.EXPERT): [_Task(MOVE, (3, 4), (12, 21), (-6, -4))],
}


def deal(kind: type[P], level: Level, random: Random, avoid: Container[str]) -> Iterator[P]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`."""
    met, patience = set(), dict.fromkeys(_TASKS[kind.lattice, level], _PATIENCE)
    while tasks := [task for task, left in patience.items() if left]:
        patience[task := random.choice(tasks)] -= 1
        for _ in range(_DRAWS):
            puzzle = _drawn(kind, task, random)
            if puzzle and puzzle not in met and puzzle.code not in avoid:
                met.add(puzzle)
                if _is_fair(puzzle, level):
                    patience[task] = _PATIENCE
                    yield puzzle
                    break


def gist(puzzle: Puzzle) -> str:
    """The same for a puzzle that is only turned or mirrored, or leaves none in more sticks."""
    sticks, count = _standard(puzzle.lattice, puzzle.sticks), puzzle.count if puzzle.make else 1
    return replace(puzzle, sticks=sticks, count=count, equal=False).code


def _drawn(kind: type[P], task: _Task, random: Random) -> P | None:
    room = _room(kind.lattice)
    figure = _figure(kind.lattice, random.randint(*task.sticks), random)
    count, gain = random.randint(*task.counts), random.randint(*task.gains)
    make = gain + sum([shape & figure == shape for shape in room.shapes])
    is_dull = not gain or (count > 2 and gain == 1)  # 3 sticks make one anywhere
    if is_dull or not task.makes[0] <= make <= task.makes[1] or figure.bit_count() > MOST_STICKS:
        return None
    sticks = at_origin(frozenset(room.edges_in(figure)))
    return kind(_standard(kind.lattice, sticks), make, count, task.action)


def _is_fair(puzzle: Puzzle, level: Level) -> bool:
    result = solve(puzzle, budget=Budget(steps=_MOST_STEPS), limit=_MOST_SOLUTIONS)
    difficulty = grade_of(puzzle, result)
    if not difficulty or difficulty.level != level or len(result.ideas) > MAX_IDEAS:
        return False
    return not any(
        solve(replace(puzzle, count=n), limit=1).solutions for n in range(1, puzzle.count)
    )


def _figure(lattice: Lattice, least: int, random: Random) -> int:
    """As bits of its room."""
    cells = _cells(lattice)
    grown = [random.randrange(len(cells))]
    sticks = cells[grown[0]].sides
    while sticks.bit_count() < least:
        if (at := random.choice(cells[random.choice(grown)].neighbours)) not in grown:
            grown.append(at)
            sticks |= cells[at].sides
    return sticks


class _Cell(NamedTuple):
    sides: int
    neighbours: list[int]  # each as often as it is likely


def _far_corner(lattice: Lattice) -> Point:
    return _WIDEST * lattice.span, _WIDEST


@cache
def _room(lattice: Lattice) -> Table:
    """In which a figure grows."""
    return Table(lattice, _far_corner(lattice), 0)


@cache
def _cells(lattice: Lattice) -> list[_Cell]:
    shapes = lattice.outlines((0, 0), _far_corner(lattice), 0)
    cells = [shape for shape in shapes if shape.size == 1]
    return [
        _Cell(
            _room(lattice).bits(cell.edges),
            [
                at
                for at, other in enumerate(cells)
                if other != cell and set(other.corners) & set(cell.corners)
                for _ in range(_BESIDE if other.edges & cell.edges else 1)
            ],
        )
        for cell in cells
    ]


@lru_cache(maxsize=1_024)
def _standard(lattice: Lattice, sticks: Edges) -> Edges:
    return table_for(lattice, sticks).standard(sticks)
