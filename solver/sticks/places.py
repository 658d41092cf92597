"""The board as a row of places, each with the options that it may end as.

Under open rules a gap lies before, between and after the cells. The solver and the checker
both choose one option for each place, so they cannot disagree about the rules.
"""

from functools import cache
from typing import NamedTuple

from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.shapes import EMPTY, Shape, Trick, readings, shapes

_SPAN = 256  # more sticks than any board has


def cost(taken: int, laid: int) -> int:
    """Both counts in one integer, so that costs add up with a plain `+`."""
    return taken * _SPAN + laid


def counts(total: int) -> tuple[int, int]:
    return divmod(total, _SPAN)


class Option(NamedTuple):
    text: str
    trick: Trick | None
    taken: tuple[str, ...]
    laid: tuple[str, ...]
    cost: int
    pick: bytes  # which of its place's options it is


Choice = tuple[Option, ...]  # one option for each place
Picks = bytes  # a choice, or a stretch of one, in an eighth of the room: a search holds millions


def places(puzzle: Puzzle) -> list[tuple[Option, ...]]:
    is_open = puzzle.rules == Rules.OPEN
    row = [""] if is_open else []
    for symbol in puzzle.equation:
        row += [symbol, ""] if is_open else [symbol]
    return [options(symbol, puzzle.seven, is_open) for symbol in row]


@cache
def options(symbol: str, seven: int, is_open: bool) -> tuple[Option, ...]:
    start: Shape = shapes(seven).get(symbol, EMPTY)
    allowed = (reading for reading in readings(symbol, seven) if is_open or not reading.trick)
    return tuple(
        Option(
            text,
            trick,
            tuple(sorted(start - shape)),
            tuple(sorted(shape - start)),
            cost(len(start - shape), len(shape - start)),
            bytes([index]),
        )
        for index, (shape, text, trick) in enumerate(allowed)
    )
