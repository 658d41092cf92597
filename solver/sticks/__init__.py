"""The matchstick puzzle: move sticks so that an equation is true."""

from solver.sticks.answers import Answer, Move, Spot
from solver.sticks.checking import check
from solver.sticks.dealing import deal
from solver.sticks.grading import grade
from solver.sticks.hinting import hints
from solver.sticks.listing import boards_of_shape
from solver.sticks.puzzle import Action, Puzzle, Rules
from solver.sticks.reading import read
from solver.sticks.shapes import Trick
from solver.sticks.solving import Change, Result, smallest_change, solve

__all__ = [
    "Action",
    "Answer",
    "Change",
    "Move",
    "Puzzle",
    "Result",
    "Rules",
    "Spot",
    "Trick",
    "boards_of_shape",
    "check",
    "deal",
    "grade",
    "hints",
    "read",
    "smallest_change",
    "solve",
]
