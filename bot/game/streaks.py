"""A streak counts a schedule's rounds, not days. A round that is open or excused cannot end one."""

from sqlalchemy import ColumnElement, Exists, SQLColumnExpression, exists, func, select
from sqlalchemy.orm import aliased

from bot.store.database import Database
from bot.store.models import Play, Round, Schedule, State

_Who = int | SQLColumnExpression[int] | None
_earlier, _later, _play = aliased(Round), aliased(Round), aliased(Play)


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> int:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    async with database.read() as session:
        return await session.scalar(select(_length(schedule_id, user_id, now))) or 0


async def of_solver(database: Database, round: Round, user_id: int, now: int) -> int:
    """The streak of someone who has played this daily round. A crowd shares one query."""
    assert round.schedule_id
    return await database.batched(_of_solvers, (round.id, round.schedule_id), (user_id, now))


async def longest(database: Database, server_id: int, user_id: int | None, now: int) -> int:
    """The longest that is running, over the server's schedules."""
    live = Schedule.server_id == server_id, Schedule.state != State.REMOVED
    async with database.read() as session:
        lengths = select(_length(Schedule.id, user_id, now)).select_from(Schedule).where(*live)
        return max(await session.scalars(lengths), default=0)


async def _of_solvers(
    database: Database, key: tuple[int, int], askers: list[tuple[int, int]]
) -> list[int]:
    round_id, schedule_id = key
    user_ids, times = zip(*askers, strict=True)
    query = select(Play.user_id, _length(schedule_id, Play.user_id, max(times))).where(
        Play.round_id == round_id, Play.user_id.in_(user_ids)
    )
    async with database.read() as session:
        lengths = dict((await session.execute(query)).all())
    return [lengths.get(user_id, 0) for user_id in user_ids]


def _length(schedule_id: _Who, user_id: _Who, now: int) -> ColumnElement[int]:
    last_missed = (
        select(_earlier.day)
        .where(_earlier.schedule_id == schedule_id, _earlier.day > 0)
        .where(_is_binding(_earlier, now), ~_is_solved(_earlier, user_id))
        .order_by(_earlier.day.desc())
        .limit(1)
        .correlate_except(_earlier)
        .scalar_subquery()
    )
    # Every binding round since then was solved, so only the others need looking up.
    return (
        select(func.count())
        .where(_later.schedule_id == schedule_id, _later.day > func.coalesce(last_missed, 0))
        .where(_is_binding(_later, now) | _is_solved(_later, user_id))
        .correlate_except(_later)
        .scalar_subquery()
    )


def _is_binding(round: type[Round], now: int) -> ColumnElement[bool]:
    return (round.closes_at <= now) & ~round.excused


def _is_solved(round: type[Round], user_id: _Who) -> Exists:
    solve = exists().where(_play.round_id == round.id, _play.solved_at.is_not(None))
    if user_id is not None:
        solve = solve.where(_play.user_id == user_id)
    return solve.correlate_except(_play)
