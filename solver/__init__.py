"""Exact solvers: `solver.ten`, `solver.sticks`, `solver.squares` and `solver.triangles`.

All have the same verbs: read, solve, check, hints, grade, theme and deal.
"""

from solver.budget import Budget
from solver.results import BadInput, Difficulty, Hint, Level, Theme, Verdict

__all__ = ["BadInput", "Budget", "Difficulty", "Hint", "Level", "Theme", "Verdict"]
