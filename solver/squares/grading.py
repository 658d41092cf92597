"""How hard a solution is to see. The weights are a judgement, not calibrated on people."""

import math
from itertools import combinations

from solver.budget import Budget
from solver.results import Difficulty
from solver.squares.puzzle import Puzzle
from solver.squares.solving import Result, Solution, solve, squares_of
from solver.tasks import Action

_PER_STICK = {Action.MOVE: 0.17, Action.ADD: 0.07, Action.REMOVE: 0.085}
_PER_EDGE = 0.002
_LARGE, _OVERLAPPING = 0.08, 0.08  # for a square of several cells, and for two of those that cross
_PER_DOUBLING = 0.03  # off, as the solutions grow in number


def grade(puzzle: Puzzle, *, budget: Budget | None = None) -> Difficulty | None:
    """The grade of the easiest solution. None with none, or when the budget runs out."""
    return grade_of(puzzle, solve(puzzle, budget=budget))


def grade_of(puzzle: Puzzle, result: Result) -> Difficulty | None:
    if not result.solutions or not result.complete:
        return None
    score = (
        _PER_STICK[puzzle.action] * puzzle.count
        + _PER_EDGE * len(puzzle.sticks)
        + min(_obscurity(puzzle, solution) for solution in result.ideas)
        - _PER_DOUBLING * math.log2(len(result.solutions))
    )
    return Difficulty(round(min(max(score, 0), 1), 3))


def _obscurity(puzzle: Puzzle, solution: Solution) -> float:
    large = [square.corners for square in squares_of(puzzle, solution) if square.size > 1]
    overlap = any(
        all(a[0][axis] < b[2][axis] and b[0][axis] < a[2][axis] for axis in (0, 1))
        for a, b in combinations(large, 2)
    )
    return _LARGE * bool(large) + _OVERLAPPING * overlap
