"""Verdicts on answers."""

from functools import partial
from itertools import islice

from solver.normalise import plain, quoting
from solver.results import Verdict
from solver.ten.expression import Expression
from solver.ten.parsing import postfix, words_in
from solver.ten.puzzle import Puzzle
from solver.ten.rules import Wrong, evaluate
from solver.ten.working import lines_of, readings

_MOST_READINGS = 64


def check(puzzle: Puzzle, answer: str) -> Verdict:
    """Judge an expression, or working in steps. What cannot be read raises `BadInput`."""
    with quoting(answer):
        meant = readings(lines_of(answer), partial(evaluate, puzzle, is_step=True))
        verdicts = [_verdict(puzzle, answer, reading) for reading in islice(meant, _MOST_READINGS)]
    # The kindest reading: one that is right, else one that at least keeps the rules.
    return min(verdicts, key=lambda v: (not v.correct, v.reason != "wrong-value"))


def tree_of(puzzle: Puzzle, expression: str) -> Expression:
    """The tree of one expression that keeps the puzzle's rules, whatever it comes to."""
    return evaluate(puzzle, postfix(words_in(plain(expression))))


def _verdict(puzzle: Puzzle, answer: str, reading: list[str] | Wrong) -> Verdict:
    if isinstance(reading, Wrong):
        return Verdict(reading.reason, plain(answer), reading.details)
    try:
        expression = evaluate(puzzle, reading)
    except Wrong as wrong:
        return Verdict(wrong.reason, " ".join(reading), wrong.details)
    if expression.value != puzzle.target:
        details = {"value": str(expression.value), "target": puzzle.target}
        if puzzle.countdown:
            details["away"] = int(abs(expression.value - puzzle.target))
        return Verdict("wrong-value", str(expression), details)
    return Verdict("correct", str(expression), {"target": puzzle.target})
