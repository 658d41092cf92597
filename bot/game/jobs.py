"""What the game asks of the workers. Nothing here touches the database."""

from random import Random
from typing import NamedTuple

from solver import Hint, Level, Verdict
from solver.kinds import KINDS


class Dealt(NamedTuple):
    kind: str
    puzzle: str
    level: Level
    score: float


class Judged(NamedTuple):
    verdict: Verdict
    idea: str | None = None


_used_up: dict[tuple[str, Level, int], frozenset[str]] = {}  # pools that were dealt to their end


def deal(kind: str, level: Level, seed: int, seven: int, seen: tuple[str, ...]) -> Dealt:
    """A puzzle that is not in `seen`, which is oldest first; once all are, the longest unseen."""
    recency = {code: at for at, code in enumerate(seen)}
    pool, code = _used_up.get((kind, level, seven)), None
    if pool is None or not pool <= recency.keys():
        code = next(KINDS[kind].deal(level, Random(seed), seven, recency), None)
    if code is None:
        pool = pool or frozenset(KINDS[kind].deal(level, Random(seed), seven, ()))
        _used_up[kind, level, seven] = pool
        code = min(pool & recency.keys(), key=recency.__getitem__)
    difficulty = KINDS[kind].grade(code)
    assert difficulty
    return Dealt(kind, code, level, difficulty.score)


def judge(kind: str, code: str, typed: str) -> Judged:
    verdict = KINDS[kind].judge(code, typed)
    return Judged(verdict, KINDS[kind].idea_of(code, verdict.answer) if verdict.correct else None)


def ideas(kind: str, code: str) -> list[str]:
    return KINDS[kind].ideas(code)


def hints(kind: str, code: str) -> list[Hint]:
    return KINDS[kind].hints(code)
