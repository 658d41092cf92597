"""The squares puzzle: move, add or remove sticks, to leave exactly so many squares."""

from solver.squares.checking import check
from solver.squares.dealing import deal
from solver.squares.grading import grade
from solver.squares.hinting import hints
from solver.squares.puzzle import Puzzle
from solver.squares.reading import read
from solver.squares.solving import Change, Result, Solution, smallest_change, solve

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
]
