"""Verdicts on answers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from solver.normalise import plain, quoting
from solver.results import BadInput, Verdict
from solver.ten.expression import Expression
from solver.ten.parsing import postfix, words_in
from solver.ten.puzzle import Puzzle
from solver.ten.rules import Wrong, evaluate
from solver.ten.working import Line, Words, lines_of, readings, slip_in

_MOST_READINGS = 64


def check(puzzle: Puzzle, answer: str) -> Verdict:
    """Judge an expression, or working in steps. What cannot be read raises `BadInput`."""
    with quoting(answer):
        lines = lines_of(answer)
        verdicts = [_verdict(puzzle, answer, reading) for reading in _readings(puzzle, lines)]
    # The kindest reading: one that is right, else one that at least keeps the rules.
    verdict = min(verdicts, key=lambda v: (not v.correct, v.reason != "wrong-value"))
    if verdict.reason in {"correct", "unused-number"} and (slip := slip_in(lines)):
        return replace(verdict, details={**verdict.details, "slip": slip})
    return verdict


def results_of(puzzle: Puzzle, working: str) -> Iterator[list[Expression]]:
    """What sound working has made and not yet used, for each way in which it can be read."""
    with suppress(BadInput):
        if not slip_in(lines := lines_of(working)):
            for reading in _readings(puzzle, lines):
                if not isinstance(reading, Wrong):
                    yield [evaluate(puzzle, tokens, is_step=True) for tokens in reading]


def tree_of(puzzle: Puzzle, expression: str) -> Expression:
    """The tree of one expression that keeps the puzzle's rules, whatever it comes to."""
    return evaluate(puzzle, postfix(words_in(plain(expression))))


def _readings(puzzle: Puzzle, lines: list[Line]) -> Iterator[list[Words] | Wrong]:
    return islice(readings(lines, partial(evaluate, puzzle, is_step=True)), _MOST_READINGS)


def _verdict(puzzle: Puzzle, answer: str, reading: list[Words] | Wrong) -> Verdict:
    if isinstance(reading, Wrong):
        return Verdict(reading.reason, plain(answer), reading.details)
    try:
        expression = evaluate(puzzle, reading[-1])
    except Wrong as wrong:
        return Verdict(wrong.reason, " ".join(reading[-1]), wrong.details)
    if expression.value != puzzle.target:
        details = {"value": str(expression.value), "target": puzzle.target}
        if puzzle.countdown:
            details["away"] = int(abs(expression.value - puzzle.target))
        return Verdict("wrong-value", str(expression), details)
    return Verdict("correct", str(expression), {"target": puzzle.target})
