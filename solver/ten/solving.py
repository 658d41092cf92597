"""Every solution of a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from solver.budget import Budget, OutOfBudget
from solver.ten.building import Builder, Built, keep_simplest
from solver.ten.expression import Expression
from solver.ten.forms import Form
from solver.ten.ideas import Core, core
from solver.ten.puzzle import Puzzle
from solver.ten.search import Search


@dataclass(frozen=True)
class Result:
    """`solutions` are simplest first. If not `complete`, there may be more, even if it has none."""

    solutions: tuple[Expression, ...]
    complete: bool

    @cached_property
    def ideas(self) -> tuple[Expression, ...]:
        """The simplest solution of each idea."""
        first: dict[Core, Expression] = {}
        for solution in self.solutions:
            first.setdefault(core(solution), solution)
        return tuple(first.values())


def solve(puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None) -> Result:
    """Find every solution once, or as many as `budget` and `limit` allow."""
    best: dict[Form, Built] = {}
    complete = True
    try:
        for built in _found(puzzle, budget or Budget()):
            if len(best) == limit and built[2] not in best:
                complete = False
                break
            keep_simplest(best, built)
    except OutOfBudget:
        complete = False
    return Result(tuple(built[1] for built in sorted(best.values())), complete)


def _found(puzzle: Puzzle, budget: Budget) -> Iterator[Built]:
    if puzzle.allow:
        # House rules can eat the whole budget, so the plain solutions are secured first.
        yield from _found(replace(puzzle, allow=frozenset()), budget)
    search = Search(puzzle, budget)
    builder = Builder(search)
    for part in search.roots():
        yield from builder.stream(part, (puzzle.target, 1))
