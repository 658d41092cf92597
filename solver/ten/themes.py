"""The idea that a hand turns on, as its simplest solution shows it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from solver.arithmetic import ONE, ZERO
from solver.results import Theme
from solver.ten.expression import Expression
from solver.ten.ideas import Core, core
from solver.ten.puzzle import Puzzle, Steps
from solver.ten.solving import solve


def theme(puzzle: Puzzle) -> Theme | None:
    """None with no solution, under house rules, or for a target below 2."""
    return next((theme_of(puzzle, simplest) for simplest in solve(puzzle).solutions), None)


def theme_of(puzzle: Puzzle, simplest: Expression) -> Theme | None:
    if puzzle.allow or puzzle.target < 2 or not simplest.symbol:
        return None
    last = _unpadded(simplest)
    if fraction := next((step for step in simplest.steps() if step.pair[1] > 1), None):
        is_needed = not solve(replace(puzzle, steps=Steps.INTEGER), limit=1).solutions
        return _of_fraction(last) if is_needed else Theme("fraction", {"through": fraction.value})
    kept = Counter(simplest.numbers) & Counter(_numbers_in(core(simplest)))
    spare = sorted((Counter(simplest.numbers) - kept).elements())
    if not last.symbol or spare[1:]:  # one alone is a 0 or a 1, which anyone can be rid of
        return Theme("cancel", {"kept": sorted(kept.elements()), "spare": spare})
    if last.symbol in "+-":
        return _of_sum(list(_terms(last, 1)), puzzle.target)
    left, right = last.operands
    if last.symbol == "*" and not left.symbol:
        left, right = right, left
    pair = {"made": left.value, "by": right.value, "is_given": not right.symbol}
    return Theme("factors" if last.symbol == "*" else "overshoot", pair)


def _of_sum(terms: list[tuple[int, Expression]], target: int) -> Theme:
    """By its largest product, or else its largest quotient."""
    for name, symbol in ("product", "*"), ("quotient", "/"):
        if found := [(sign, term) for sign, term in terms if term.symbol == symbol]:
            sign, term = max(found, key=lambda each: abs(each[1].value))
            rest = target - sign * term.value
            if name == "quotient" and term.pair == ONE:
                return Theme("make-one", {"part": term, "rest": rest})
            return Theme(name, {"part": term, "rest": rest, "is_subtracted": sign < 0})
    return Theme("sum", {"kept": sorted(term.pair[0] for _, term in terms)})


def _of_fraction(last: Expression) -> Theme:
    """With the whole number that the last step joins to a fraction, if it has one."""
    left, right = last.operands
    wholes = [part.value for part in (left, right) if part.pair[1] == 1]
    if last.symbol in "*/" and len(wholes) == 1 and (last.symbol == "*" or left.pair[1] == 1):
        return Theme("fraction", {"symbol": last.symbol, "whole": wholes[0]})
    return Theme("fraction")


def _unpadded(node: Expression) -> Expression:
    """Without any last steps that only add 0, or multiply by 1."""
    if not node.symbol:
        return node
    left, right = node.operands
    neutral = ZERO if node.symbol in "+-" else ONE
    if right.pair == neutral:
        return _unpadded(left)
    return _unpadded(right) if left.pair == neutral and node.symbol in "+*" else node


def _terms(node: Expression, sign: int) -> Iterator[tuple[int, Expression]]:
    if (node := _unpadded(node)).symbol in {"+", "-"}:
        left, right = node.operands
        yield from _terms(left, sign)
        yield from _terms(right, sign if node.symbol == "+" else -sign)
    elif node.pair != ZERO:
        yield sign, node


def _numbers_in(part: Core) -> Iterator[int]:
    if not part.symbol:
        yield part.size[0]
    for _, inner in part.parts:
        yield from _numbers_in(inner)
