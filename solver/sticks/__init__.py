"""The matchstick puzzle: move sticks so that an equation is true, or a number is the largest."""

from solver.sticks.answers import Answer, Move, Spot
from solver.sticks.checking import check
from solver.sticks.dealing import deal
from solver.sticks.grading import grade
from solver.sticks.hinting import hints
from solver.sticks.listing import boards_of_shape
from solver.sticks.puzzle import Goal, Puzzle, Rules
from solver.sticks.reading import read
from solver.sticks.shapes import Genre, Trick
from solver.sticks.solving import Change, Result, smallest_change, solve
from solver.sticks.themes import theme
from solver.tasks import Action

__all__ = [
    "Action",
    "Answer",
    "Change",
    "Genre",
    "Goal",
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
    "theme",
]
