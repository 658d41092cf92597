"""How hard a solution is to see. The weights are a judgement, not calibrated on people."""

import math

from solver.budget import Budget
from solver.results import Difficulty
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Result, solve
from solver.shapes.themes import Traits, traits
from solver.tasks import Action

_PER_CHOICE = {Action.MOVE: 0.13, Action.ADD: 0.06, Action.REMOVE: 0.03}
_PER_BREAK = 0.09  # where no shape is to be left, and so every stick must be well chosen
_PER_STICK_IN_ALL = 0.002
_PER_DOUBLING = 0.015  # off, as the solutions grow in number

# For each of the `Traits`
_SERVES_TWO, _HOLLOW, _NESTED, _CROSSING = 0.1, 0.14, 0.18, 0.34
_LARGE, _MOST_LARGE = 0.04, 4


def grade(puzzle: Puzzle, *, budget: Budget | None = None) -> Difficulty | None:
    """The grade of the easiest solution. None with none, or when the budget runs out."""
    return grade_of(puzzle, solve(puzzle, budget=budget))


def grade_of(puzzle: Puzzle, result: Result) -> Difficulty | None:
    if not result.solutions or not result.complete:
        return None
    score = (
        _effort(puzzle)
        + _PER_STICK_IN_ALL * len(puzzle.sticks)
        + min(_obscurity(traits(puzzle, solution)) for solution in result.ideas)
        - _PER_DOUBLING * math.log2(len(result.solutions))
    )
    return Difficulty(round(min(max(score, 0), 1), 3))


def _effort(puzzle: Puzzle) -> float:
    """To remove many sticks, a person picks the few shapes to keep."""
    if not puzzle.make:
        return _PER_BREAK * puzzle.count
    choices = puzzle.count if puzzle.laid else min(puzzle.count, puzzle.make)
    return _PER_CHOICE[puzzle.action] * choices


def _obscurity(seen: Traits) -> float:
    return (
        _SERVES_TWO * seen.serves_two
        + _LARGE * min(seen.large, _MOST_LARGE)
        + _HOLLOW * bool(seen.hollow)
        + _NESTED * seen.is_nested
        + _CROSSING * seen.is_crossing
    )
