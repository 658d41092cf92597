"""What to offer when a puzzle has no solution."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from solver.arithmetic import Value
from solver.budget import Budget, OutOfBudget
from solver.ten.building import Builder
from solver.ten.expression import Expression
from solver.ten.puzzle import MAX_NUMBERS, MAX_TARGET, HouseRule, Puzzle
from solver.ten.search import Search
from solver.ten.solving import solve

_TABLE_STEPS = 400_000  # enough for any five numbers; a longer table would not fit in memory
_SAMPLE = 200  # expressions among which to pick a simple one
_WHOLE_REACH = 10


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
    """For a hand with too many values to list, only whole numbers close by are tried."""
    budget = budget or Budget()
    search = Search(puzzle, budget.within(steps=_TABLE_STEPS), signed=True)
    try:
        values = {value for part in search.roots() for value in search.table(part)}
        search.budget = budget
        exact = _closest(values, puzzle.target)
        whole = _closest([value for value in values if value[1] == 1], puzzle.target)
        return Nearest(
            tuple(_simple(search, value) for value in exact),
            tuple(_simple(search, value) for value in whole),
        )
    except OutOfBudget:
        whole_ones = _nearby_whole(puzzle, budget)
        return Nearest(whole_ones if puzzle.countdown else (), whole_ones)


def smallest_change(puzzle: Puzzle, *, budget: Budget | None = None) -> Change | None:
    """The fewest changes of rules that give a solution, if some are found within the budget."""
    budget = budget or Budget()
    with suppress(OutOfBudget):
        for looser in _looser(puzzle):
            budget.spend(1)
            if solutions := solve(looser, budget=budget, limit=_SAMPLE).solutions:
                return Change(looser, solutions[0])
    return None


def _looser(puzzle: Puzzle) -> Iterator[Puzzle]:
    changes: list[str] = [rule for rule in HouseRule if rule not in puzzle.allow]
    if puzzle.keep_order and len(puzzle.numbers) <= MAX_NUMBERS:
        changes.insert(0, "any-order")
    for count in range(1, len(changes) + 1):
        for chosen in combinations(changes, count):
            yield replace(
                puzzle,
                keep_order=puzzle.keep_order and "any-order" not in chosen,
                allow=puzzle.allow | {rule for rule in HouseRule if rule in chosen},
            )


def _closest(values: Iterable[Value], target: int) -> list[Value]:
    # Floats make the shortlist, since equal distances give equal floats; fractions decide.
    gaps = {value: abs(value[0] - target * value[1]) / value[1] for value in values}
    least = min(gaps.values(), default=0)
    shortlist = {v: abs(Fraction(*v) - target) for v, gap in gaps.items() if gap == least}
    winners = [value for value, gap in shortlist.items() if gap == min(shortlist.values())]
    return sorted(winners, key=lambda value: Fraction(*value))


def _simple(search: Search, value: Value) -> Expression:
    builder = Builder(search)
    found = (built for part in search.roots() for built in builder.stream(part, value))
    return min(built for _, built in zip(range(_SAMPLE), found, strict=False))[1]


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
