"""Fair puzzles, on figures of whole cells."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random

from solver.budget import Budget
from solver.results import Level
from solver.squares.grading import grade_of
from solver.squares.lattice import SQUARES, Edges, Point, bounds, of_cells, to_origin
from solver.squares.puzzle import Puzzle
from solver.squares.solving import solve
from solver.tasks import Action

MAX_IDEAS = 3

_WIDEST, _MOST_SOLUTIONS, _MOST_STEPS = 4, 8, 3_000
_PATIENCE = 1_000  # fruitless draws, after which a task is taken to be used up
MOVE, ADD, REMOVE = Action
# For each level: what to do, with how many sticks, on how many cells.
_TASKS = {
    Level.EASY: [(REMOVE, [1, 2], [4, 5, 6, 7, 8]), (REMOVE, [2, 3], [4, 5, 6, 7, 8])],
    Level.MEDIUM: [
        (MOVE, [2], [4, 5, 6, 7]),
        (REMOVE, [3, 4], [5, 6, 7, 8]),
        (ADD, [2, 3], [5, 6, 7]),
    ],
    Level.HARD: [(MOVE, [2, 3], [5, 6, 7]), (REMOVE, [5, 6, 7], [7, 8, 9, 10])],
    Level.EXPERT: [(MOVE, [4], [6, 7, 8]), (REMOVE, [8, 9], [9, 10, 11])],
}


def deal(level: Level, random: Random, *, avoid: Container[str] = ()) -> Iterator[Puzzle]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`."""
    met, tasks = set(), list(_TASKS[level])
    while tasks:
        action, counts, cells = task = random.choice(tasks)
        for _ in range(_PATIENCE):
            sticks, count = _figure(random.choice(cells), random), random.choice(counts)
            puzzle = Puzzle(sticks, 1, count, action)
            now = len(puzzle.squares_in(sticks))
            make = now + random.randint(1, 3) if action == ADD else random.randint(2, now + 1)
            puzzle = replace(puzzle, make=make)
            if make != now and puzzle not in met and puzzle.code not in avoid:
                met.add(puzzle)
                if _is_fair(puzzle, level):
                    yield puzzle
                    break
        else:
            tasks.remove(task)


def gist(puzzle: Puzzle) -> str:
    """The same for a puzzle that is only turned or mirrored."""
    return replace(puzzle, sticks=_standard(puzzle.sticks)).code


def _is_fair(puzzle: Puzzle, level: Level) -> bool:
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
        (x, y), (dx, dy) = random.choice(cells), random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (cell := (x + dx, y + dy)) not in cells and 0 <= min(cell) <= max(cell) < _WIDEST:
            cells.append(cell)
    left, top = map(min, zip(*cells, strict=True))
    return _of_cells(frozenset((x - left, y - top) for x, y in cells))


@lru_cache(maxsize=1_024)
def _of_cells(cells: frozenset[Point]) -> Edges:
    return _standard(of_cells(cells))


def _standard(sticks: Edges) -> Edges:
    """One way round, which is no taller than it is wide."""
    images = (to_origin(sticks, matrix)[0] for matrix in SQUARES.symmetries)
    return min(images, key=lambda image: (bounds(image)[1][1], sorted(image)))
