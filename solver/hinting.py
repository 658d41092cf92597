"""Hints that follow a player. All of them lead to one answer, and each says something new."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, Protocol, TypeVar

from solver.results import Hint

MAX_HINTS = 3

Position = TypeVar("Position", contravariant=True)
Way = TypeVar("Way")


class Guide(Protocol[Position, Way]):
    """What a puzzle knows of its own hints. `told` are those that have been given."""

    def way(self, position: Position, told: Sequence[Hint], last: Way | None) -> Way | None:
        """On from here to an answer of which they are all true, keeping to the `last` if it can."""

    def next_hint(self, way: Way, position: Position, told: Sequence[Hint]) -> Hint | None:
        """None if the player has been told, or has done, all that a hint may say."""

    def restated(self, told: Sequence[Hint], way: Way, position: Position) -> list[Hint]:
        """As they are to be said here, less what has been done."""

    def holds(self, position: Position, other: Position) -> bool:
        """Whether it has every change that the other has."""


class Ladder(NamedTuple):
    shown: list[Hint]  # the first may be "undo", which is no hint of its own
    taken: int = 0
    total: int = 0


def ladder(
    guide: Guide[Position, Way], asked: Sequence[Sequence[Position]], now: Sequence[Position]
) -> Ladder:
    """The hints of a player who pressed Hint after each history in `asked`, and is now at `now`.

    A history is the positions after each move, from the start. Only a press judges their moves, or
    they could try each in turn for nothing. After the last hint there is nothing left to learn
    that way, so the hints then follow every move.
    """
    told: list[Hint] = []
    if not (way := guide.way(position := now[0], told, None)):
        return Ladder([])
    dead: Sequence[Position] = ()
    for history in asked:
        way, position, dead = _furthest(guide, history, told, way)
        told += filter(None, [guide.next_hint(way, position, told)])
    taken, total = len(told), len(_completed(guide, way, position, told))
    if taken == total:
        way, position, dead = _furthest(guide, now, told, way)
        told += filter(None, [guide.next_hint(way, position, told)])  # for moves they have undone
    astray = list(takewhile(lambda at: any(guide.holds(at, end) for end in dead), reversed(now)))
    undo = [Hint("undo", {"count": len(astray)})] if astray else []
    return Ladder(undo + guide.restated(told, way, now[-1 - len(astray)]), taken, total)


def from_the_start(guide: Guide[Position, Way], start: Position) -> list[Hint]:
    return ladder(guide, [[start]] * MAX_HINTS, [start]).shown


def _furthest(
    guide: Guide[Position, Way], history: Sequence[Position], told: Sequence[Hint], last: Way
) -> tuple[Way, Position, Sequence[Position]]:
    """The way on from the latest position that has one, that position, and those after it."""
    for at in range(len(history) - 1, 0, -1):
        if way := guide.way(history[at], told, last):
            return way, history[at], history[at + 1 :]
    return guide.way(history[0], told, last) or last, history[0], history[1:]


def _completed(
    guide: Guide[Position, Way], way: Way, position: Position, told: list[Hint]
) -> list[Hint]:
    hint = guide.next_hint(way, position, told) if len(told) < MAX_HINTS else None
    return _completed(guide, way, position, [*told, hint]) if hint else told
