"""Verdicts on answers."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from solver.results import BadInput, Verdict
from solver.sticks.answers import Answer, answer, simplicity
from solver.sticks.places import Choice, cost, counts, places
from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.reading import symbols
from solver.sticks.shapes import Trick, other_seven
from solver.sticks.truth import flaw_in, is_well_made, value_of

_FURTHEST = 8  # sticks taken, or laid, beyond which an answer is simply a different equation


def check(puzzle: Puzzle, typed: str) -> Verdict:
    """Judge the equation that a player ends with. One that cannot be read raises `BadInput`."""
    equation = symbols(typed)
    if not re.fullmatch(r"[-+*/=!<>≤≥≠0-9]+", equation) or not re.search("[=<>≤≥≠]", equation):
        raise BadInput("type-the-equation")
    if sign := re.search("[!<>]=?|[≤≥≠]", equation):
        return Verdict("not-an-equation", equation.replace("≠", "!="), {"sign": sign[0]})
    if not is_well_made(equation) and equation != puzzle.equation:
        return Verdict("badly-made", equation, {"flaw": flaw_in(equation)})
    left, right = map(value_of, equation.split("="))
    if left is None or left != right:
        if equation == puzzle.equation:
            return Verdict("nothing-moved", equation)
        if left is None or right is None:
            return Verdict("divides-by-zero", equation)
        sides = {"left": str(Fraction(*left)), "right": str(Fraction(*right))}
        return Verdict("not-true", equation, sides)
    return _judge_sticks(puzzle, equation)


def _judge_sticks(puzzle: Puzzle, equation: str) -> Verdict:
    routes = _routes(puzzle, equation)
    if found := routes.get(cost(puzzle.taken, puzzle.laid)):
        allowed = puzzle.rules == Rules.OPEN or not found.tricks
        return Verdict("correct" if allowed else "needs-trick", equation, {"tricks": found.tricks})
    if equation == puzzle.equation:
        return Verdict("nothing-moved", equation)
    if not routes:
        return Verdict("too-different", equation)
    taken, laid = counts(min(routes, key=lambda c: (bool(routes[c].tricks), sum(counts(c)))))
    details = {"taken": taken, "laid": laid, "action": puzzle.action, "count": puzzle.count}
    other = replace(puzzle, seven=other_seven(puzzle.seven))
    if (
        found := _routes(other, equation).get(cost(puzzle.taken, puzzle.laid))
    ) and not found.tricks:
        details["seven"] = other.seven
    return Verdict("wrong-count", equation, details)


def _routes(puzzle: Puzzle, equation: str) -> dict[int, Answer]:
    """For each cost at which the board can come to read `equation`, the simplest way there."""
    costs = {cost(t, n) for t in range(_FURTHEST + 1) for n in range(_FURTHEST + 1)}
    # By characters read: the ways so far, which differ in cost or in the tricks that they need.
    ways: dict[int, dict[tuple[int, frozenset[Trick]], Choice]] = {0: {(0, frozenset()): ()}}
    for place in places(replace(puzzle, rules=Rules.OPEN)):
        ahead: dict[int, dict[tuple[int, frozenset[Trick]], Choice]] = defaultdict(dict)
        for read, so_far in ways.items():
            for option in place:
                if equation.startswith(option.text, read):
                    for (spent, tricks), choice in so_far.items():
                        if spent + option.cost in costs:
                            needed = tricks | {option.trick} if option.trick else tricks
                            key = spent + option.cost, needed
                            ahead[read + len(option.text)].setdefault(key, (*choice, option))
        ways = ahead
    routes: dict[int, Answer] = {}
    for (spent, _), choice in ways.get(len(equation), {}).items():
        found = answer(puzzle, choice)
        routes[spent] = min(routes.get(spent, found), found, key=simplicity)
    return routes
