"""Every solution of a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from solver.budget import Budget, OutOfBudget
from solver.ten.building import Builder, Built, keep_simplest
from solver.ten.expression import Expression
from solver.ten.forms import Form
from solver.ten.ideas import Core, core
from solver.ten.puzzle import RULE_FOR_SYMBOL, HouseRule, Puzzle
from solver.ten.search import Search
from solver.ten.wholes import search_for

LARGE = 6  # numbers, from which a list may well be cut
_WORTH_CHOOSING = 10  # a smaller limit only asks whether there is a solution
_SAMPLE_STEPS = 150_000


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
        core.cache_clear()  # what it holds lies scattered, and would pin a whole search's memory
        return tuple(first.values())


def solve(puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None) -> Result:
    """Find every solution once, or as many as `budget` and `limit` allow.

    A list that is cut holds the simplest that were met, and some for each house rule.
    """
    search = search_for(puzzle, budget or Budget())
    return solve_by(search, limit, is_capped=budget is not None)


def solve_by(search: Search, limit: int | None, *, is_capped: bool = True) -> Result:
    """For a caller that has more to ask of the search's tables."""
    puzzle, budget = search.puzzle, search.budget
    is_large = len(puzzle.numbers) + bool(puzzle.allow) >= LARGE
    may_be_cut = is_large and (is_capped or (limit or 0) >= _WORTH_CHOOSING)
    under_one_rule = [replace(puzzle, allow=frozenset([rule])) for rule in sorted(puzzle.allow)]
    best: dict[Form, Built] = {}
    is_slow = bool(puzzle.allow) or len(puzzle.numbers) > LARGE
    if may_be_cut and is_slow:  # sums come first, in case the whole search eats the budget
        for simpler in under_one_rule or [puzzle]:
            _sample(best, simpler, budget, without="*/")
    complete = _collect(best, _found(search), limit)
    if may_be_cut and not complete:
        if not is_slow:
            _sample(best, puzzle, budget, without="*/")
        _sample(best, puzzle, budget, without="/")
        for simpler in under_one_rule:
            _sample(best, simpler, budget, without="")
    solutions = [built[1] for built in sorted(best.values())]
    if limit is not None and len(solutions) > limit:
        return Result(_choose(solutions, puzzle, limit), complete=False)
    return Result(tuple(solutions), complete)


def one_solution(puzzle: Puzzle, budget: Budget, among: int) -> Expression | None:
    """The simplest of the first that are met. For a large hand, the very first."""
    if len(puzzle.numbers) >= LARGE:
        return next((built[1] for built in _stream(search_for(puzzle, budget))), None)
    return next(iter(solve(puzzle, budget=budget, limit=among).solutions), None)


def uses(solution: Expression, rule: HouseRule) -> bool:
    if rule == HouseRule.CONCAT:
        return any(not node.symbol and len(node.numbers) > 1 for node in solution.nodes())
    return any(RULE_FOR_SYMBOL.get(node.symbol) == rule for node in solution.nodes())


def _found(search: Search) -> Iterator[Built]:
    if search.puzzle.allow:
        # House rules can eat the whole budget, so the plain solutions are secured first.
        yield from _stream(search_for(replace(search.puzzle, allow=frozenset()), search.budget))
    yield from _stream(search)


def _stream(search: Search) -> Iterator[Built]:
    builder = Builder(search)
    for part in search.roots():
        yield from builder.stream(part, (search.puzzle.target, 1))


def _collect(best: dict[Form, Built], found: Iterator[Built], limit: int | None) -> bool:
    """Say whether that was all of them."""
    try:
        for built in found:
            keep_simplest(best, built)
            if limit is not None and len(best) > limit:
                return False
    except OutOfBudget:
        return False
    return True


def _sample(best: dict[Form, Built], puzzle: Puzzle, budget: Budget, without: str) -> None:
    _collect(best, _stream(search_for(puzzle, budget.within(steps=_SAMPLE_STEPS), without)), None)


def _choose(solutions: list[Expression], puzzle: Puzzle, limit: int) -> tuple[Expression, ...]:
    """Up to half of the places are kept for the house rules."""
    chosen: set[int] = set()
    for rule in puzzle.allow:
        users = (at for at, solution in enumerate(solutions) if uses(solution, rule))
        chosen.update(islice(users, limit // (2 * len(puzzle.allow))))
    others = [at for at in range(limit) if at not in chosen]
    return tuple(solutions[at] for at in sorted([*chosen, *others[: limit - len(chosen)]]))
