"""The difficulty at which about three in four of a channel's players succeed, for each preset.

It is a rating of the whole group, as in Math Garden, on the scale of the puzzles' scores. As in
Glicko, it moves further while it is in doubt, and when more people have played. Nothing is stored:
it follows from the channel's latest rounds.
"""

import math
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import case, func, select

from bot.game.rounds import HAS_TRIED, latest_dailies
from bot.game.scoring import mark
from bot.store.database import Database
from bot.store.models import Play

_SUCCESS = 0.75
_MAX_STEP = 0.1  # in one round. A level is 0.25 wide.
_ROUNDS = 120
_SLOPE = math.log(10) * 1000 / 400  # of the log odds against the score, as in a player's rating
_FIRST_SCORE, _FIRST_DOUBT = 0.375, 0.35  # the middle of medium; a standard deviation
_DRIFT = 0.03  # by how much a group may change from one round to the next
_CROWD = 10  # a grade is only a guess, so no round tells more than this many players would


class GroupResult(NamedTuple):
    preset: str
    score: float
    tried: int
    won: float  # solves, less a share for each hint


class Aim(NamedTuple):
    score: float = _FIRST_SCORE
    variance: float = _FIRST_DOUBT**2

    def a_round_later(self) -> "Aim":
        return self._replace(variance=self.variance + _DRIFT**2)

    def after(self, result: GroupResult) -> "Aim":
        odds = _SUCCESS / (1 - _SUCCESS) * math.exp(_SLOPE * (self.score - result.score))
        expected, players = odds / (1 + odds), 1 / (1 / result.tried + 1 / _CROWD)
        variance = 1 / (1 / self.variance + players * _SLOPE**2 * expected * (1 - expected))
        step = variance * players * _SLOPE * (result.won / result.tried - expected)
        score = self.score + min(max(step, -_MAX_STEP), _MAX_STEP)
        return Aim(min(max(score, 0), 1), variance)


class Aims(dict[str, Aim]):
    """By preset. One that the channel has not played starts where its others stand."""

    def __missing__(self, preset: str) -> Aim:
        return Aim(fmean(aim.score for aim in self.values())) if self else Aim()


def aims_after(results: Iterable[GroupResult]) -> Aims:
    aims = Aims()
    for result in results:
        aims = Aims({preset: aim.a_round_later() for preset, aim in aims.items()})
        aims[result.preset] = aims[result.preset].after(result)
    return aims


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
        GroupResult(preset, score, tried, solved * mark(True, int(hints) / (solved or 1)))
        for preset, score, tried, solved, hints in rows
    ]
