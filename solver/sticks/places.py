"""The board as a row of places, each with the candidates that it may end as.

Under open rules, and among Roman numerals, a gap lies before, between and after the cells. The
solver and the checker both choose one candidate for each place, so they agree on the rules.
"""

from functools import cache
from operator import getitem
from typing import NamedTuple

from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.shapes import EMPTY, Genre, Shape, Trick, readings, shapes, upside_down

_IN_GAP = 128  # marks a pick
_SPAN = 256  # more sticks than any board has


def cost(taken: int, laid: int) -> int:
    """Both counts in one integer, so that costs add up with a plain `+`."""
    return taken * _SPAN + laid


def counts(total: int) -> tuple[int, int]:
    return divmod(total, _SPAN)


@cache
def costs_within(taken: int, laid: int) -> frozenset[int]:
    return frozenset(cost(t, n) for t in range(taken + 1) for n in range(laid + 1))


class Candidate(NamedTuple):
    text: str
    trick: Trick | None
    taken: tuple[str, ...]
    laid: tuple[str, ...]
    cost: int
    pick: bytes  # which of its place's candidates it is; nothing for a gap left empty


Choice = tuple[Candidate, ...]  # one candidate for each place
Picks = bytes  # a choice, or a stretch of one, in an eighth of the room: a search holds millions


def places(puzzle: Puzzle, *, turned: bool = False) -> list[tuple[Candidate, ...]]:
    """A turned row runs from right to left, and has only what reads upside down."""
    is_open, genre = puzzle.rules == Rules.OPEN, puzzle.genre
    row = list(puzzle.equation)
    if is_open or genre == Genre.ROMAN:
        row = ["", *(place for symbol in row for place in (symbol, ""))]
    if turned:
        row.reverse()
    return [candidates(symbol, puzzle.seven, genre, is_open, turned) for symbol in row]


def chosen(row: list[tuple[Candidate, ...]], picks: Picks) -> Choice:
    if row[0][0].pick:  # it has no gaps
        return tuple(map(getitem, row, picks))
    choice, at = [], 0
    for place in row:
        if place[0].pick or (at < len(picks) and picks[at] >= _IN_GAP):
            choice.append(place[picks[at] % _IN_GAP])
            at += 1
        else:
            choice.append(place[0])
    return tuple(choice)


def ways_up(puzzle: Puzzle) -> tuple[bool, ...]:
    """For each way in which the result may be read, whether it is turned."""
    return (False, True) if puzzle.rules == Rules.OPEN else (False,)


@cache
def candidates(
    symbol: str, seven: int, genre: Genre, is_open: bool, turned: bool = False
) -> tuple[Candidate, ...]:
    start: Shape = shapes(seven).get(symbol, EMPTY)
    found: list[Candidate] = []
    for shape, upright, trick in readings(symbol, seven, genre):
        text = upside_down(upright) if turned else upright
        if text is not None and (is_open or not trick):
            taken, laid = tuple(sorted(start - shape)), tuple(sorted(shape - start))
            spent = cost(len(taken), len(laid))
            pick = bytes([len(found) + _IN_GAP * (not symbol)]) if symbol or spent else b""
            found.append(Candidate(text, trick, taken, laid, spent, pick))
    return tuple(found)
