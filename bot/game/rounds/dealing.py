"""Picking a puzzle that is new to its players. It is a job for a worker."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import PRESETS, preset_of, puzzle_of
from solver import BadInput, Budget, Difficulty, Level
from solver.budget import OutOfBudget

# The last puzzles of a randomly drawn pool take minutes to find, so an old one stands in.
_SECONDS_FOR_A_RARE_ONE, _LONG_AGO = 2, 365
_OFFERS = 5


class Seen(NamedTuple):
    codes: tuple[str, ...] = ()  # oldest first
    gists: frozenset[str] = frozenset()  # of what is being played, which must not be given away

    def plus(self, preset: str, code: str) -> "Seen":
        return Seen((*self.codes, code), self.gists | {puzzle_of(preset, code).gist})


class Dealt(NamedTuple):
    kind: str
    puzzle: str
    level: Level
    score: float


def deal(preset: str, level: Level, seed: int, seven: int, seen: Seen) -> Dealt:
    """A puzzle that has not been seen; once none can be found, the longest unseen."""
    oldest_first = list(dict.fromkeys(reversed(seen.codes)))[::-1]

    def first(puzzles: Iterable[Puzzle]) -> Puzzle | None:
        return next((puzzle for puzzle in puzzles if puzzle.gist not in seen.gists), None)

    def fresh(budget: Budget) -> Puzzle | None:
        avoided = _Avoided(set(oldest_first), budget)
        after = _of_preset(reversed(seen.codes), preset)
        return first(PRESETS[preset].deal(level, seed, Fields(seven=str(seven)), avoided, after))

    forgotten = oldest_first[:-_LONG_AGO]
    try:
        puzzle = fresh(Budget(seconds=_SECONDS_FOR_A_RARE_ONE) if forgotten else Budget())
    except OutOfBudget:
        puzzle = first(_belonging(forgotten, preset, level)) or fresh(Budget())
    puzzle = puzzle or first(_belonging(oldest_first, preset, level))
    difficulty = puzzle and puzzle.grade()
    assert puzzle and difficulty
    return Dealt(preset, puzzle.code, level, difficulty.score)


def deal_each(
    wanted: Sequence[tuple[str, Level]], seed: int, seven: int, seen: Seen
) -> list[Dealt]:
    """For each preset and level, so that none gives another away."""
    dealt = []
    for at, (preset, level) in enumerate(wanted):
        dealt.append(last := deal(preset, level, seed + at, seven, seen))
        seen = seen.plus(last.kind, last.puzzle)
    return dealt


def deal_near(preset: str, score: float, seed: int, seven: int, seen: Seen) -> Dealt:
    """A level is wide, so this is the nearest to the score of a few from its level."""
    offers = (deal(preset, Difficulty(score).level, seed + n, seven, seen) for n in range(_OFFERS))
    return min(offers, key=lambda offer: abs(offer.score - score))


def deal_like(
    preset: str, theme: str, level: Level, seed: int, seven: int, seen: Seen, seconds: float
) -> Dealt | None:
    """A new puzzle of that theme, if one turns up in time."""
    avoided = _Avoided(set(seen.codes), Budget(seconds=seconds))
    with suppress(OutOfBudget):
        for puzzle in PRESETS[preset].deal(level, seed, Fields(seven=str(seven)), avoided):
            if (its := puzzle.theme()) and its.name == theme and puzzle.gist not in seen.gists:
                difficulty = puzzle.grade()
                assert difficulty
                return Dealt(preset, puzzle.code, level, difficulty.score)
    return None


@dataclass
class _Avoided:
    """A dealer asks about each code that it draws, so this is also where it is stopped."""

    codes: set[str]
    budget: Budget

    def __contains__(self, code: object) -> bool:
        self.budget.spend(1)
        return code in self.codes


def _belonging(codes: Iterable[str], preset: str, level: Level) -> Iterator[Puzzle]:
    for puzzle in _of_preset(codes, preset):
        if (grade := puzzle.grade()) and grade.level == level:
            yield puzzle


def _of_preset(codes: Iterable[str], preset: str) -> Iterator[Puzzle]:
    for code in codes:
        with suppress(BadInput):  # the code of another puzzle
            if preset_of(puzzle := puzzle_of(preset, code)) == preset:
                yield puzzle
