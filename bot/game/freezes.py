"""How a streak grows and survives, whatever it is a streak of."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

SOLVES_FOR_A_FREEZE, MOST_FREEZES = 7, 2
_MILESTONES = {3, 7, 14, 30, 50}  # and every hundred, and every year


class Mark(Enum):
    SOLVED = auto()
    MISSED = auto()
    LOST = auto()  # missed, where no freeze could help


class Streak(NamedTuple):
    length: int = 0
    freezes: int = 0
    in_a_row: int = 0  # solves since the last miss
    spent: int = 0  # freezes, on the latest misses; it is kept for the solve that follows them
    has_earned: bool = False  # a freeze, by the latest solve
    best: int = 0

    @property
    def is_milestone(self) -> bool:
        length = self.length
        return length in _MILESTONES or (length > 0 and not (length % 100 and length % 365))

    def after(self, mark: Mark, count: int = 1) -> "Streak":
        """So many of that mark in a row."""
        unseen = 0 if self.in_a_row else self.spent
        if not count:
            return self
        if mark is Mark.SOLVED:
            length, in_a_row = self.length + count, self.in_a_row + count
            freezes, before = self._freezes_at(in_a_row), self._freezes_at(in_a_row - 1)
            spent = unseen if in_a_row == 1 else 0
            return Streak(
                length, freezes, in_a_row, spent, freezes > before, max(self.best, length)
            )
        if mark is Mark.MISSED and count <= self.freezes:
            return Streak(self.length, self.freezes - count, spent=unseen + count, best=self.best)
        return Streak(best=self.best)

    def _freezes_at(self, in_a_row: int) -> int:
        earned = in_a_row // SOLVES_FOR_A_FREEZE - self.in_a_row // SOLVES_FOR_A_FREEZE
        return min(self.freezes + earned, MOST_FREEZES)


def whole(newest_first: Iterable[Mark]) -> Streak:
    return _folded(_stretches(newest_first))


def running(newest_first: Iterable[Mark]) -> Streak:
    """It reads back only until the streak has surely ended, so its `best` may fall short."""
    stretches, misses = [], 0
    for mark, count in _stretches(newest_first):
        stretches.append((mark, count))
        if mark is not Mark.SOLVED:
            misses += count
        elif count >= SOLVES_FOR_A_FREEZE:
            misses = 0
        if misses > MOST_FREEZES:
            break
    return _folded(stretches)


def _stretches(marks: Iterable[Mark]) -> Iterator[tuple[Mark, int]]:
    return ((mark, len(list(same))) for mark, same in groupby(marks))


def _folded(newest_first: Iterable[tuple[Mark, int]]) -> Streak:
    streak = Streak()
    for mark, count in reversed(list(newest_first)):
        streak = streak.after(mark, count)
    return streak
