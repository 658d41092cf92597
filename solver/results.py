"""The values that all the puzzles hand back. They hold codes and facts, never sentences."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

Details = Mapping[str, Any]

BELOW_EXPERT = 0.74  # the most that a puzzle scores when a routine solves it

_NO_ATTEMPTS = {"nothing-moved", "not-an-equation", "badly-made", "not-allowed", "other-operation"}


class Refusal(Exception):
    """Why something was not done: `reason` is a code, and `details` the facts behind it."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details: Details = details


class BadInput(Refusal, ValueError):
    """Input that cannot be used."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        return list(Level).index(self)


def levels_near(rank: int) -> list[Level]:
    """All of them, the nearest first. Of two that are as near, the easier leads."""
    return sorted(Level, key=lambda level: abs(level.rank - rank))


@dataclass(frozen=True)
class Difficulty:
    """`score` runs from 0 to 1, and each level is a quarter of it."""

    score: float

    @property
    def level(self) -> Level:
        return list(Level)[bisect_right((0.25, 0.5, 0.75), self.score)]


@dataclass(frozen=True)
class Verdict:
    """`answer` is what was typed, in plain ASCII."""

    reason: str
    answer: str
    details: Details = field(default_factory=dict)

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def is_attempt(self) -> bool:
        """False if it changes nothing, or has a form or a sign that the rules never take."""
        return self.reason not in _NO_ATTEMPTS


@dataclass(frozen=True)
class Hint:
    """One rung of a ladder: `about` is a code, and `details` what it gives away."""

    about: str
    details: Details


@dataclass(frozen=True)
class Theme:
    """The idea that a puzzle turns on: `name` is a code, and `details` where it shows."""

    name: str
    details: Details = field(default_factory=dict)
