"""Picking a puzzle that is new to its players. It is a job for a worker."""

from typing import NamedTuple

from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level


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


_used_up: dict[tuple[str, Level, int], frozenset[str]] = {}  # pools that were dealt to their end


def deal(preset: str, level: Level, seed: int, seven: int, seen: Seen) -> Dealt:
    """A puzzle that has not been seen; once all have, the longest unseen."""
    recency, fields = {code: at for at, code in enumerate(seen.codes)}, Fields(seven=str(seven))
    pool, puzzle = _used_up.get((preset, level, seven)), None
    if pool is None or not pool <= recency.keys():
        fresh = PRESETS[preset].deal(level, seed, fields, recency)
        puzzle = next((p for p in fresh if p.gist not in seen.gists), None)
    if puzzle is None:
        pool = pool or frozenset(p.code for p in PRESETS[preset].deal(level, seed, fields))
        _used_up[preset, level, seven] = pool
        oldest = (puzzle_of(preset, c) for c in sorted(pool, key=lambda c: recency.get(c, -1)))
        puzzle = next(p for p in oldest if p.gist not in seen.gists)
    difficulty = puzzle.grade()
    assert difficulty
    return Dealt(preset, puzzle.code, level, difficulty.score)
