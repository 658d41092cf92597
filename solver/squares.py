"""The squares puzzle: move, add or remove sticks, to leave exactly so many squares."""

from collections.abc import Container, Iterator
from random import Random

from solver.results import Level
from solver.shapes import dealing, puzzle, reading
from solver.shapes.checking import check
from solver.shapes.grading import grade
from solver.shapes.hinting import hints
from solver.shapes.lattice import SQUARES
from solver.shapes.solving import Change, Result, Solution, smallest_change, solve
from solver.shapes.themes import theme
from solver.tasks import given_task

__all__ = [
    "Change",
    "Puzzle",
    "Result",
    "Solution",
    "check",
    "deal",
    "grade",
    "hints",
    "read",
    "smallest_change",
    "solve",
    "theme",
]


class Puzzle(puzzle.Puzzle):
    lattice, code_prefix = SQUARES, ""


def read(
    typed: str,
    *,
    make: int | None = None,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    equal: bool = False,
) -> Puzzle:
    """Read a board such as `3x3` or `###/##.`, with or without its task."""
    return reading.read(Puzzle, typed, make, given_task(moves, add, remove), equal)


def deal(level: Level, random: Random, *, avoid: Container[str] = ()) -> Iterator[Puzzle]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`."""
    return dealing.deal(Puzzle, level, random, avoid)
