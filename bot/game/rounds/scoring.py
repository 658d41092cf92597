"""Points, ratings and places, as pure functions of what a player did."""

from collections.abc import Hashable, Iterable

from bot.game import modes
from bot.store.models import Round
from solver import Difficulty, Level

_POINTS = {Level.EASY: 20, Level.MEDIUM: 40, Level.HARD: 60, Level.EXPERT: 80}
_SHARES = 4  # each hint takes a quarter

FIRST_RATING = 1000.0
_EASIEST, _RATING_RANGE = 800, 1000  # a puzzle's rating follows its score
_K = 48


def points(round: Round, hints: int = 0) -> int:
    """What a solve earns. It is stored with the play, which verdicts, totals and exports read."""
    mode = modes.of(round)
    charged = hints if mode.hints is modes.Hinting.CHARGED else 0
    return _POINTS[Level(round.level)] * (_SHARES - charged) // _SHARES if mode.leaderboard else 0


def win_share(solved: bool, hints: float) -> float:
    """The share of a win."""
    return 1 - hints / _SHARES if solved else 0


def rated(rating: float, score: float, won: float) -> float:
    """Plain Elo, against a puzzle with this difficulty score."""
    expected: float = 1 / (1 + 10 ** ((_EASIEST + _RATING_RANGE * score - rating) / 400))
    return rating + _K * (won - expected)


def level_for(rating: float) -> Level:
    return Difficulty((rating - _EASIEST) / _RATING_RANGE).level


def places(rank_keys: Iterable[Hashable]) -> list[int]:
    """Of keys that are in order. Equal ones share a place, and the next is skipped."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(rank_key, place) for place, rank_key in enumerate(rank_keys, 1)]
