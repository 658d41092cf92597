"""How much a person must search. The weights are a judgement, not calibrated on people."""

from solver.budget import Budget, OutOfBudget
from solver.results import Difficulty
from solver.sticks.answers import Answer
from solver.sticks.families import find_in
from solver.sticks.grammar import equations
from solver.sticks.puzzle import Puzzle
from solver.sticks.shapes import SIGNS
from solver.sticks.solving import solve

_BASE = 0.1
_PER_EXTRA_STICK = 0.22
_PER_EXTRA_SYMBOL, _MOST_FOR_LENGTH = 0.045, 0.2  # past the five of x+y=z
_CROSSING, _SIGN_CHANGE, _PER_TRICK = 0.06, 0.03, 0.1
_PER_NEAR_MISS, _MOST_FOR_NEAR_MISSES = 0.015, 0.045


def grade(puzzle: Puzzle, *, budget: Budget | None = None) -> Difficulty | None:
    """The grade of the easiest answer. None with no answer, or when the budget runs out."""
    budget = budget or Budget()
    result = solve(puzzle, budget=budget)
    if not result.solutions or not result.complete:
        return None
    try:
        joins = list(equations(puzzle, budget))
        near_misses = sum(len(find_in(j, (off, 1), budget)) for j in joins for off in (-1, 1))
    except OutOfBudget:
        return None
    score = (
        _BASE
        + _PER_EXTRA_STICK * (puzzle.count - 1)
        + min(_PER_EXTRA_SYMBOL * max(len(puzzle.equation) - 5, 0), _MOST_FOR_LENGTH)
        + min(_PER_NEAR_MISS * near_misses, _MOST_FOR_NEAR_MISSES)
        + min(_obscurity(puzzle, found) for found in result.solutions)
    )
    return Difficulty(round(min(score, 1), 3))


def _obscurity(puzzle: Puzzle, found: Answer) -> float:
    crosses = any(a and b and (a.cell, a.gap) != (b.cell, b.gap) for a, b in found.moves)
    spots = [spot for move in found.moves for spot in move if spot and not spot.gap]
    sign_changes = any(puzzle.equation[spot.cell] in SIGNS for spot in spots)
    return _CROSSING * crosses + _SIGN_CHANGE * sign_changes + _PER_TRICK * len(found.tricks)
