"""A streak counts a schedule's rounds, not days. A round that is open or excused cannot end one.

Years of rounds are compared as sets of ids. Each set comes from one index, in one row, so that a
crowd with long streaks costs little more than one with none.
"""

from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, case, cast, func, select

from bot.store.database import Database
from bot.store.models import Play, Round, Schedule, State


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> int:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    return await database.batched(_lengths, schedule_id, (user_id, now))


async def longest(database: Database, server_id: int, user_id: int | None, now: int) -> int:
    """The longest that is running, over the server's schedules."""
    async with database.read() as session:
        live = select(Schedule.id).where(
            Schedule.server_id == server_id, Schedule.state != State.REMOVED
        )
        ids = list(await session.scalars(live))
    return max(
        [await streak(database, schedule_id, user_id, now) for schedule_id in ids], default=0
    )


async def _lengths(
    database: Database, schedule_id: int, askers: list[tuple[int | None, int]]
) -> list[int]:
    user_ids, now = {user_id for user_id, _ in askers if user_id}, max(at for _, at in askers)
    of_rounds = select(
        _joined(Round.id),
        _joined(case(((Round.closes_at <= now) & ~Round.excused, Round.id))),
        _joined(case((Round.solvers > 0, Round.id))),
    ).where(Round.schedule_id == schedule_id)
    server_id = select(Schedule.server_id).where(Schedule.id == schedule_id).scalar_subquery()
    of_players = (
        select(Play.user_id, _joined(Play.round_id))
        .where(Play.user_id.in_(user_ids), Play.server_id == server_id, Play.solved_at.is_not(None))
        .group_by(Play.user_id)
    )
    async with database.read() as session:
        own, binding, by_anybody = map(_split, (await session.execute(of_rounds)).one())
        solves = dict((await session.execute(of_players)).all()) if user_ids else {}
    newest_first = sorted(own, key=int, reverse=True)
    return [
        _length(newest_first, binding, _split(solves.get(user_id)) if user_id else by_anybody)
        for user_id, _ in askers
    ]


def _length(newest_first: list[str], binding: set[str], solved: set[str]) -> int:
    length = 0
    for round_id in newest_first:
        if round_id in solved:
            length += 1
        elif round_id in binding:
            break
    return length


def _joined(ids: SQLColumnExpression[Any]) -> ColumnElement[str]:
    return func.aggregate_strings(cast(ids, Text), " ")


def _split(joined: str | None) -> set[str]:
    return set((joined or "").split())
