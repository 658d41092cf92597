"""What to offer when a puzzle has no solution."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, islice

from solver.arithmetic import Value
from solver.budget import Budget, OutOfBudget
from solver.ten.building import Builder
from solver.ten.expression import Expression
from solver.ten.nearing import close_values
from solver.ten.puzzle import (
    MAX_NUMBERS,
    MAX_TARGET,
    OPERATIONS,
    HouseRule,
    Puzzle,
    Steps,
)
from solver.ten.search import Search
from solver.ten.solving import LARGE, one_solution, solve
from solver.ten.wholes import search_for

_TABLE_STEPS = 400_000  # a longer table would not fit in memory
_SAMPLE = 200  # expressions among which to pick a simple one
_WHOLE_REACH = 10
# For a large hand, on which the slow ones seldom help and would eat the budget.
_QUICKEST_FIRST = HouseRule.CONCAT, HouseRule.SQRT, HouseRule.FACT, HouseRule.NEG, HouseRule.POW


@dataclass(frozen=True)
class Nearest:
    """The closest values, and the closest whole ones: two of either when they tie."""

    exact: tuple[Expression, ...] = ()
    whole: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Change:
    """A puzzle under looser rules, and one solution of it."""

    puzzle: Puzzle
    solution: Expression


def nearest(puzzle: Puzzle, *, budget: Budget | None = None) -> Nearest:
    """Where house rules give too many values to list, only whole numbers close by are tried.

    If the budget runs out, it has what was proved by then.
    """
    return nearest_by(search_for(puzzle, budget or Budget()))


def nearest_by(search: Search) -> Nearest:
    puzzle, budget, target = search.puzzle, search.budget, search.puzzle.target
    if not search.is_basic:
        return _from_a_table(search, puzzle, budget)
    exact: tuple[Expression, ...] = ()
    whole = exact
    with suppress(OutOfBudget):
        values = _wholes_close_by(search, target) or close_values(search, target, whole=True)
        whole = _simplest(search, _closest(values, target))
        gap = abs(whole[0].pair[0] - target) if whole else math.inf  # 2 ÷ 3 alone has none
        if gap and not puzzle.countdown:
            exact = _simplest(search, _closest(close_values(search, target, gap), target))
        else:
            exact = whole
    return Nearest(exact, whole)


def smallest_change(puzzle: Puzzle, *, budget: Budget | None = None) -> Change | None:
    """The fewest changes of rules that give a solution, if some are found within the budget."""
    budget = budget or Budget()
    with suppress(OutOfBudget):
        for looser in _looser(puzzle):
            budget.spend(1)
            if solution := one_solution(looser, budget, among=_SAMPLE):
                return Change(looser, solution)
    return None


def _looser(puzzle: Puzzle) -> Iterator[Puzzle]:
    rules = _QUICKEST_FIRST if len(puzzle.numbers) >= LARGE else HouseRule
    freer_steps = list(Steps)[: list(Steps).index(puzzle.steps)][::-1]
    changes: list[str] = [*freer_steps]
    if puzzle.keep_order and len(puzzle.numbers) <= MAX_NUMBERS:
        changes.append("any-order")
    # Whoever names the signs seldom means to rule out joining digits.
    signs = [sign for sign in OPERATIONS if sign not in puzzle.operations]
    house = [rule for rule in rules if rule not in puzzle.allow]
    changes += sorted([*signs, *house], key=lambda c: bool(signs) and c != HouseRule.CONCAT)
    for count in range(1, len(changes) + 1):
        for chosen in combinations(changes, count):
            looser = replace(
                puzzle,
                keep_order=puzzle.keep_order and "any-order" not in chosen,
                allow=puzzle.allow | {rule for rule in HouseRule if rule in chosen},
                operations=puzzle.operations + "".join(s for s in OPERATIONS if s in chosen),
                steps=next((steps for steps in Steps if steps in chosen), puzzle.steps),
            )
            if HouseRule.NEG not in chosen or _may_need_a_minus(looser):
                yield looser


def _may_need_a_minus(puzzle: Puzzle) -> bool:
    """Otherwise, turning subtractions round does all that a minus sign can."""
    can_turn = puzzle.allows("+") and puzzle.allows("-") and not puzzle.keep_order
    return not can_turn or puzzle.target < 0 or HouseRule.POW in puzzle.allow


def _closest(values: Iterable[Value], target: int) -> list[Value]:
    # Floats make the shortlist, since equal distances give equal floats; fractions decide.
    gaps = {value: abs(value[0] - target * value[1]) / value[1] for value in values}
    least = min(gaps.values(), default=0)
    shortlist = {v: abs(Fraction(*v) - target) for v, gap in gaps.items() if gap == least}
    winners = [value for value, gap in shortlist.items() if gap == min(shortlist.values())]
    return sorted(winners, key=lambda value: Fraction(*value))


def _wholes_close_by(search: Search, target: int) -> list[Value]:
    """Asking for each is quicker than a range, which holds many fractions."""
    for gap in range(_WHOLE_REACH + 1):
        tried = [(value, 1) for value in sorted({target - gap, target + gap})]
        if found := [v for v in tried if any(search.makes(part, v) for part in search.roots())]:
            return found
    return []


def _simplest(search: Search, values: list[Value]) -> tuple[Expression, ...]:
    builder = Builder(search)

    def one_for(value: Value) -> Expression:
        found = (built for part in search.roots() for built in builder.stream(part, value))
        return min(islice(found, _SAMPLE))[1]

    return tuple(map(one_for, values))


def _from_a_table(search: Search, puzzle: Puzzle, budget: Budget) -> Nearest:
    search.budget = budget.within(steps=_TABLE_STEPS)
    try:
        values = {value for part in search.roots() for value in search.values_of(part)}
        search.budget = budget
        exact = _closest(values, puzzle.target)
        whole = _closest([value for value in values if value[1] == 1], puzzle.target)
        return Nearest(_simplest(search, exact), _simplest(search, whole))
    except OutOfBudget:
        whole_ones = _nearby_whole(puzzle, budget)
        return Nearest(whole_ones if puzzle.countdown else (), whole_ones)


def _nearby_whole(puzzle: Puzzle, budget: Budget) -> tuple[Expression, ...]:
    for gap in range(_WHOLE_REACH + 1):
        targets = sorted(
            t for t in {puzzle.target - gap, puzzle.target + gap} if abs(t) <= MAX_TARGET
        )
        results = [solve(replace(puzzle, target=t), budget=budget, limit=1) for t in targets]
        if found := tuple(result.solutions[0] for result in results if result.solutions):
            return found
        if not all(result.complete for result in results):
            break
    return ()
