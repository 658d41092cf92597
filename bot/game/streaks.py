"""A streak counts a schedule's rounds, not days. A round that is open or excused cannot end one."""

from sqlalchemy import exists, func, select
from sqlalchemy.orm import aliased

from bot.game.servers import Shards
from bot.store.database import Database
from bot.store.models import Mode, Play, Round, Schedule, State

_FAIR_LOSS_SECONDS, _FAIR_LOSS_PARTS = 600, 10


def is_unfair(round: Round, lost_seconds: int) -> bool:
    """Whether players lost over ten minutes of the round, or over a tenth of it."""
    length = (round.closes_at or 0) - round.opens_at
    return lost_seconds > min(_FAIR_LOSS_SECONDS, length / _FAIR_LOSS_PARTS)


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> int:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    earlier = aliased(Round)
    who = [Play.solved_at.is_not(None)] + [Play.user_id == user_id] * (user_id is not None)
    last_missed = (
        select(earlier.day)
        .where(earlier.schedule_id == schedule_id, earlier.closes_at <= now, ~earlier.excused)
        .where(~exists().where(Play.round_id == earlier.id, *who))
        .order_by(earlier.day.desc())
        .limit(1)
        .scalar_subquery()
    )
    since = Round.schedule_id == schedule_id, Round.day > func.coalesce(last_missed, 0)
    solved = exists().where(Play.round_id == Round.id, *who)
    async with database.read() as session:
        return (
            await session.scalar(select(func.count()).select_from(Round).where(*since, solved)) or 0
        )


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


async def excuse(database: Database, shards: Shards, start: int, end: int) -> None:
    """Excuse the rounds that lost too much to an outage."""
    during = Round.mode == Mode.DAILY, Round.closes_at > start, Round.opens_at < end
    async with database.write() as session:
        for round in await session.scalars(
            select(Round).where(*during, shards.hold(Round.server_id))
        ):
            lost = min(end, round.closes_at or end) - max(start, round.opens_at)
            round.excused = round.excused or is_unfair(round, lost)
