"""How hard a solution is to see. The weights are a judgement, not calibrated on people."""

import math
from itertools import combinations

from solver.budget import Budget
from solver.results import Difficulty
from solver.shapes.lattice import Outline
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Result, Solution, shapes_of, solve
from solver.tasks import Action

_PER_CHOICE = {Action.MOVE: 0.13, Action.ADD: 0.06, Action.REMOVE: 0.03}
_PER_BREAK = 0.09  # where no shape is to be left, and so every stick must be well chosen
_PER_STICK_IN_ALL = 0.002
_PER_DOUBLING = 0.015  # off, as the solutions grow in number

# What a person must see.
_SERVES_TWO = 0.1  # a stick that breaks, or finishes, two cells at once
_LARGE, _MOST_LARGE = 0.04, 4  # each shape of several cells, which has to be counted
_HOLLOW = 0.14  # a large shape that is not just the edge of whole cells
_NESTED, _CROSSING = 0.18, 0.34  # a shape inside a hollow one; two hollow ones that overlap


def grade(puzzle: Puzzle, *, budget: Budget | None = None) -> Difficulty | None:
    """The grade of the easiest solution. None with none, or when the budget runs out."""
    return grade_of(puzzle, solve(puzzle, budget=budget))


def grade_of(puzzle: Puzzle, result: Result) -> Difficulty | None:
    if not result.solutions or not result.complete:
        return None
    score = (
        _effort(puzzle)
        + _PER_STICK_IN_ALL * len(puzzle.sticks)
        + min(_obscurity(puzzle, solution) for solution in result.ideas)
        - _PER_DOUBLING * math.log2(len(result.solutions))
    )
    return Difficulty(round(min(max(score, 0), 1), 3))


def _effort(puzzle: Puzzle) -> float:
    """To remove many sticks, a person picks the few shapes to keep."""
    if not puzzle.make:
        return _PER_BREAK * puzzle.count
    choices = puzzle.count if puzzle.laid else min(puzzle.count, puzzle.make)
    return _PER_CHOICE[puzzle.action] * choices


def _obscurity(puzzle: Puzzle, solution: Solution) -> float:
    before, after = puzzle.shapes_in(puzzle.sticks), shapes_of(puzzle, solution)
    serves_two = any(
        sum(stick in cell.edges for cell in _cells(shapes)) > 1
        for sticks, shapes in zip(solution, (before, after), strict=True)
        for stick in sticks
    )
    area = puzzle.table.areas
    filled = sum(map(area.__getitem__, _cells(after)))
    hollow = [area[shape] for shape in after if area[shape] & ~filled]
    is_nested = any(
        area[inner] & outer == area[inner] != outer for inner in after for outer in hollow
    )
    is_crossing = any(a & b not in {0, a, b} for a, b in combinations(hollow, 2))
    return (
        _SERVES_TWO * serves_two
        + _LARGE * min(len(after) - len(_cells(after)), _MOST_LARGE)
        + _HOLLOW * bool(hollow)
        + _NESTED * is_nested
        + _CROSSING * is_crossing
    )


def _cells(shapes: list[Outline]) -> list[Outline]:
    return [shape for shape in shapes if shape.size == 1]
