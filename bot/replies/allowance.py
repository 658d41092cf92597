"""How much work a reply may wait for."""

from typing import NamedTuple

from solver import Difficulty


class Allowance(NamedTuple):
    """`seconds` for the search, and half as long again for whatever goes with its result."""

    seconds: float
    limit: int | None


SHARED = Allowance(seconds=2, limit=2_000)  # where other people are waiting too


def difficulty_json(difficulty: Difficulty | None) -> dict[str, object] | None:
    return {"level": difficulty.level, "score": difficulty.score} if difficulty else None
