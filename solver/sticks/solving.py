"""Every answer of a puzzle, and what to offer when it has none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from solver.arithmetic import ZERO
from solver.budget import Budget, OutOfBudget
from solver.sticks.answers import Answer, answer, simplicity
from solver.sticks.extremes import records
from solver.sticks.families import find_in
from solver.sticks.grammar import Grammars
from solver.sticks.places import Picks, chosen, ways_up
from solver.sticks.puzzle import MAX_STICKS, Puzzle, Rules
from solver.sticks.shapes import Genre, other_seven, upside_down
from solver.sticks.truth import is_true, is_well_made


@dataclass(frozen=True)
class Result:
    """`solutions` have the fewest tricks first. If not `complete`, there may be more.

    Those of a number have the best first: each needs more tricks than the next.
    """

    solutions: tuple[Answer, ...]
    complete: bool
    already_true: bool
    true_when_turned: bool = False


@dataclass(frozen=True)
class Change:
    """A puzzle with the other 7, open rules or more sticks, and its answers."""

    puzzle: Puzzle
    result: Result


def solve(puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None) -> Result:
    """Find every answer once, or as many as `budget` and `limit` allow."""
    best: dict[str, Answer] = {}
    complete = True
    rules = [puzzle.rules]
    if puzzle.rules == Rules.OPEN and (budget or limit):
        rules.insert(0, Rules.CLASSIC)  # tricks can eat the whole budget
    try:
        for found in (a for each in rules for a in _found(puzzle, each, budget or Budget())):
            if len(best) == limit and found.equation not in best:
                complete = False
                break
            held = best.setdefault(found.equation, found)
            if held is not found and simplicity(found) < simplicity(held):
                best[found.equation] = found
    except OutOfBudget:
        complete = False
    ordered = sorted(best.values(), key=lambda found: (len(found.tricks), found.equation))
    if puzzle.goal:
        ordered.reverse()
    already_true = is_true(puzzle.equation)
    turned = not already_true and upside_down(puzzle.equation)
    true_when_turned = bool(turned and is_true(turned))
    return Result(tuple(ordered), complete, already_true, true_when_turned)


def plainest(puzzle: Puzzle) -> list[Answer]:
    """A puzzle that needs a trick may have wilder answers too, which nobody is asked for."""
    answers = solve(puzzle).solutions
    fewest = min((len(found.tricks) for found in answers), default=0)
    return [found for found in answers if len(found.tricks) == fewest]


def smallest_change(
    puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None
) -> Change | None:
    """The first of these that has an answer: the other 7, open rules, then more sticks."""
    return first_solved(_looser(puzzle), budget or Budget(), limit)


def first_solved(puzzles: Iterable[Puzzle], budget: Budget, limit: int | None) -> Change | None:
    """A number that comes back as it was is not solved."""
    for puzzle in puzzles:
        result = solve(puzzle, budget=budget, limit=limit)
        if result.solutions and not (
            puzzle.goal and result.solutions[0].equation == puzzle.equation
        ):
            return Change(puzzle, result)
        if not result.complete:
            break
    return None


def _looser(puzzle: Puzzle) -> Iterator[Puzzle]:
    if puzzle.genre != Genre.ROMAN:
        yield replace(puzzle, seven=other_seven(puzzle.seven))
    for count in range(puzzle.count, MAX_STICKS + 1):
        for rules in dict.fromkeys([puzzle.rules, Rules.OPEN]):
            if (looser := replace(puzzle, count=count, rules=rules)) != puzzle:
                yield looser


def _found(puzzle: Puzzle, rules: Rules, budget: Budget) -> Iterator[Answer]:
    is_open = rules == Rules.OPEN
    puzzle = puzzle if rules == puzzle.rules else replace(puzzle, rules=rules)
    if puzzle.goal:
        yield from records(puzzle, budget)
        return
    for turned in ways_up(puzzle):
        grammars = Grammars(puzzle, budget, turned=turned)
        for picks in _true(grammars, is_open, budget):
            budget.spend(1)
            found = answer(puzzle, chosen(grammars.row, picks), turned)
            if (is_open or not found.tricks) and is_well_made(found.equation):
                yield found


def _true(grammars: Grammars, is_open: bool, budget: Budget) -> Iterator[Picks]:
    for join in grammars.equations():
        yield from find_in(join, ZERO, budget)
    for left, first, middle, second, right in grammars.chains() if is_open else ():
        for value in min(left, middle, right, key=lambda side: side.size).values(budget):
            budget.spend(1)
            for a, b, c in product(*(side.find(value, budget) for side in (left, middle, right))):
                yield a + first + b + second + c
