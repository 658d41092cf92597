"""The ten puzzle: use each number once to make the target."""

from solver.ten.checking import check
from solver.ten.countdown import reachable
from solver.ten.dealing import deal
from solver.ten.expression import Expression
from solver.ten.fallbacks import Change, Nearest, nearest, smallest_change
from solver.ten.grading import grade
from solver.ten.hinting import hints
from solver.ten.puzzle import HouseRule, Puzzle, Steps
from solver.ten.reading.questions import read
from solver.ten.solving import Result, solve
from solver.ten.themes import theme

__all__ = [
    "Change",
    "Expression",
    "HouseRule",
    "Nearest",
    "Puzzle",
    "Result",
    "Steps",
    "check",
    "deal",
    "grade",
    "hints",
    "nearest",
    "reachable",
    "read",
    "smallest_change",
    "solve",
    "theme",
]
