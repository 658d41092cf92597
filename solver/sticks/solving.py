"""Every answer of a puzzle, and what to offer when it has none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import getitem

from solver.arithmetic import ZERO
from solver.budget import Budget, OutOfBudget
from solver.sticks.answers import Answer, answer, simplicity
from solver.sticks.families import find_in
from solver.sticks.grammar import equations
from solver.sticks.places import places
from solver.sticks.puzzle import MAX_STICKS, Puzzle, Rules
from solver.sticks.shapes import other_seven
from solver.sticks.truth import is_true, is_well_made


@dataclass(frozen=True)
class Result:
    """`solutions` have the fewest tricks first. If not `complete`, there may be more."""

    solutions: tuple[Answer, ...]
    complete: bool
    already_true: bool


@dataclass(frozen=True)
class Change:
    """A puzzle with the other 7, open rules or more sticks, and its answers."""

    puzzle: Puzzle
    result: Result


def solve(puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None) -> Result:
    """Find every answer once, or as many as `budget` and `limit` allow."""
    best: dict[str, Answer] = {}
    complete = True
    try:
        for found in _found(puzzle, budget or Budget()):
            if len(best) == limit and found.equation not in best:
                complete = False
                break
            best[found.equation] = min(best.get(found.equation, found), found, key=simplicity)
    except OutOfBudget:
        complete = False
    ordered = sorted(best.values(), key=lambda found: (len(found.tricks), found.equation))
    return Result(tuple(ordered), complete, is_true(puzzle.equation))


def smallest_change(
    puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None
) -> Change | None:
    """The first of these that has an answer: the other 7, open rules, then more sticks."""
    budget = budget or Budget()
    for looser in _looser(puzzle):
        result = solve(looser, budget=budget, limit=limit)
        if result.solutions:
            return Change(looser, result)
        if not result.complete:
            break
    return None


def _looser(puzzle: Puzzle) -> Iterator[Puzzle]:
    yield replace(puzzle, seven=other_seven(puzzle.seven))
    for count in range(puzzle.count, MAX_STICKS + 1):
        for rules in dict.fromkeys([puzzle.rules, Rules.OPEN]):
            if (looser := replace(puzzle, count=count, rules=rules)) != puzzle:
                yield looser


def _found(puzzle: Puzzle, budget: Budget) -> Iterator[Answer]:
    is_open = puzzle.rules == Rules.OPEN
    if is_open:
        # Tricks can eat the whole budget, so the classic answers are secured first.
        yield from _found(replace(puzzle, rules=Rules.CLASSIC), budget)
    row = places(puzzle)
    for join in equations(puzzle, budget):
        for picks in find_in(join, ZERO, budget):
            budget.spend(1)
            found = answer(puzzle, tuple(map(getitem, row, picks)))
            if (is_open or not found.tricks) and is_well_made(found.equation):
                yield found
