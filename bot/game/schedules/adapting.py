"""The difficulty at which about three in four of a channel's players succeed, for each preset.

It is a rating of the whole group, as in Math Garden, on the scale of the puzzles' scores. The aim
for a preset is the group's general level plus an offset of its own, so a mix of puzzles learns from
every round. As in Glicko, it moves further while it is in doubt, and when more people have played.
Nothing is stored: it follows from the channel's latest rounds.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import case, func, select

from bot.game.rounds.rounds import HAS_TRIED, latest_dailies
from bot.game.rounds.scoring import win_share
from bot.store.database import Database
from bot.store.models import Play

_SUCCESS = 0.75
_MAX_STEP = 0.1  # in one round. A level is 0.25 wide.
_ROUNDS = 120
_SLOPE = math.log(10) * 1000 / 400  # of the log odds against the score, as in a player's rating
_FIRST_LEVEL = 0.375  # the middle of medium
_LEVEL_DOUBT, _OFFSET_DOUBT = 0.32, 0.15  # standard deviations, at the start
_DRIFT = 0.02  # by how much each may change from one round to the next
_CROWD = 10  # a grade is only a guess, so no round tells more than this many players would


class GroupResult(NamedTuple):
    preset: str
    score: float
    tried: int
    won: float  # solves, less a share for each hint


@dataclass
class _Estimate:
    value: float
    variance: float


class Aims:
    """The score to deal near, by preset, after these results."""

    def __init__(self, results: Iterable[GroupResult]) -> None:
        self._level = _Estimate(_FIRST_LEVEL, _LEVEL_DOUBT**2)
        self._offsets = defaultdict[str, _Estimate](lambda: _Estimate(0, _OFFSET_DOUBT**2))
        for result in results:
            self._learn(result)

    def __getitem__(self, preset: str) -> float:
        return min(max(self._level.value + self._offsets[preset].value, 0), 1)

    def _learn(self, result: GroupResult) -> None:
        aim, level, offset = self[result.preset], self._level, self._offsets[result.preset]
        level.variance += _DRIFT**2
        offset.variance += _DRIFT**2
        before = level.variance + offset.variance
        odds = _SUCCESS / (1 - _SUCCESS) * math.exp(_SLOPE * (aim - result.score))
        expected, players = odds / (1 + odds), 1 / (1 / result.tried + 1 / _CROWD)
        after = 1 / (1 / before + players * _SLOPE**2 * expected * (1 - expected))
        step = after * players * _SLOPE * (result.won / result.tried - expected)
        moved = min(max(aim + step, aim - _MAX_STEP, 0), aim + _MAX_STEP, 1)
        share = level.variance / before  # the part that is more in doubt takes more of the step
        level.value += share * (moved - aim)
        level.variance -= share**2 * (before - after)
        offset.value = moved - level.value
        offset.variance *= after / before


async def results(
    database: Database, server_id: int, channel_id: int, now: int
) -> list[GroupResult]:
    """Of the latest dailies that have closed and that somebody tried, the oldest first."""
    latest = latest_dailies(server_id, channel_id, now, _ROUNDS).subquery()
    is_solved = Play.solved_at.is_not(None)
    sums = (
        func.count(),
        func.count(Play.solved_at),
        func.sum(case((is_solved, Play.hints), else_=0)),
    )
    query = (
        select(latest.c.kind, latest.c.score, *sums)
        .join(Play, Play.round_id == latest.c.id)
        .where(HAS_TRIED)
        .group_by(latest.c.id, latest.c.kind, latest.c.score, latest.c.closes_at)
        .order_by(latest.c.closes_at, latest.c.id)
    )
    async with database.read() as session:
        rows = (await session.execute(query)).all()
    return [
        GroupResult(preset, score, tried, solved * win_share(True, int(hints) / (solved or 1)))
        for preset, score, tried, solved, hints in rows
    ]
