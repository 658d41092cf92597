"""Fair puzzles, on figures of whole cells."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from random import Random

from solver.budget import Budget
from solver.results import Level
from solver.squares.grading import grade_of
from solver.squares.lattice import (
    SQUARES,
    Edge,
    Edges,
    Point,
    bounds,
    of_cells,
    to_origin,
    transformed,
)
from solver.squares.puzzle import Puzzle
from solver.squares.solving import solve
from solver.tasks import Action

MAX_IDEAS, MOST_STICKS = 6, 32

_WIDEST, _MOST_SOLUTIONS, _MOST_STEPS = 4, 12, 4_000
_DRAWS = 300  # in a task's turn: few, so that one that is nearly used up holds up no other
_PATIENCE = 30  # fruitless turns in a row, after which it is taken to be used up
MOVE, ADD, REMOVE = Action
# For each level: what to do, with how many sticks, on how many cells.
_TASKS = {
    Level.EASY: [
        (REMOVE, [1, 2], range(4, 9)),
        (REMOVE, [2, 3], range(5, 9)),
        (ADD, [1, 2], range(4, 8)),
    ],
    Level.MEDIUM: [
        (MOVE, [2], range(4, 9)),
        (REMOVE, [3, 4], range(6, 10)),
        (ADD, [2, 3], range(5, 9)),
    ],
    Level.HARD: [(MOVE, [3], range(5, 9)), (REMOVE, [5, 6], range(7, 11))],
    Level.EXPERT: [(MOVE, [4], range(5, 9)), (REMOVE, [7, 8, 9], range(8, 13))],
}
_STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)] * 4 + [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def deal(level: Level, random: Random, *, avoid: Container[str] = ()) -> Iterator[Puzzle]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`."""
    met, patience = set(), [_PATIENCE for _ in _TASKS[level]]
    while any(patience):
        task = random.choice([task for task, left in enumerate(patience) if left])
        action, counts, cells = _TASKS[level][task]
        patience[task] -= 1
        for _ in range(_DRAWS):
            sticks, count = _figure(random.choice(cells), random), random.choice(counts)
            puzzle = Puzzle(sticks, 1, count, action)
            now = len(puzzle.squares_in(sticks))
            make = random.choice(_likely_goals(puzzle, now, level))
            puzzle = replace(puzzle, make=make)
            if make != now and puzzle not in met and puzzle.code not in avoid:
                met.add(puzzle)
                if _is_fair(puzzle, level):
                    patience[task] = _PATIENCE
                    yield puzzle
                    break


def gist(puzzle: Puzzle) -> str:
    """The same for a puzzle that is only turned or mirrored."""
    return replace(puzzle, sticks=_standard(puzzle.sticks), equal=False).code


def _likely_goals(puzzle: Puzzle, now: int, level: Level) -> list[int]:
    """The numbers of squares for which there are likely to be a few solutions."""
    if level == Level.EXPERT:  # a goal of more squares hardly ever grades as expert
        return [2, 3, 4] if puzzle.action == MOVE else [2, 3, 4, 5]
    changes = {
        ADD: range(max(puzzle.count - 1, 1), puzzle.count + 2),  # 3 sticks make 1 anywhere
        REMOVE: range(-puzzle.count - 2, min(2 - puzzle.count, 0)),
        MOVE: range(-puzzle.count - 1, 2),
    }
    return [max(now + change, 2) for change in changes[puzzle.action]]


def _is_fair(puzzle: Puzzle, level: Level) -> bool:
    if len(puzzle.sticks) > MOST_STICKS:
        return False
    result = solve(puzzle, budget=Budget(steps=_MOST_STEPS), limit=_MOST_SOLUTIONS)
    difficulty = grade_of(puzzle, result)
    if not difficulty or difficulty.level != level or len(result.ideas) > MAX_IDEAS:
        return False
    return not any(
        solve(replace(puzzle, count=n), limit=1).solutions for n in range(1, puzzle.count)
    )


def _figure(size: int, random: Random) -> Edges:
    cells: list[Point] = [(random.randrange(_WIDEST), random.randrange(_WIDEST))]
    while len(cells) < size:
        (x, y), (dx, dy) = random.choice(cells), random.choice(_STEPS)
        if (cell := (x + dx, y + dy)) not in cells and 0 <= min(cell) <= max(cell) < _WIDEST:
            cells.append(cell)
    left, top = map(min, zip(*cells, strict=True))
    return _of_cells(frozenset((x - left, y - top) for x, y in cells))


@lru_cache(maxsize=1_024)
def _of_cells(cells: frozenset[Point]) -> Edges:
    return _standard(of_cells(cells))


def _standard(sticks: Edges) -> Edges:
    """One way round, which is no taller than it is wide. The sticks start at the origin."""
    corner = bounds(sticks)[1]
    images = map(sorted, zip(*(_images(stick, corner) for stick in sticks), strict=True))
    return frozenset(min(images, key=lambda image: (bounds(image)[1][1], image)))


@cache
def _images(stick: Edge, corner: Point) -> list[Edge]:
    """Where each symmetry puts a stick, in a figure that reaches from the origin to this corner."""
    diagonal = frozenset([((0, 0), corner)])
    return [
        image
        for matrix in SQUARES.symmetries
        for image in transformed([stick], matrix, to_origin(diagonal, matrix)[1])
    ]
