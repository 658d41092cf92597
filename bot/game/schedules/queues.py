"""A schedule's queue of the server's own puzzles."""

import itertools
from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.rounds.dealing import Dealt
from bot.game.schedules import admin
from bot.store.database import Database
from bot.store.models import Queued, Round, Schedule
from solver import BadInput

MAX_QUEUED = 366
# A school year, so that next year's class can have the same puzzles.
_REMEMBERED = 300 * 86_400


async def add(
    database: Database, held: Schedule, puzzles: Sequence[Dealt], author_id: int
) -> list[int | BadInput]:
    """For each, its place in the queue, or why it has none."""
    places = list[int | BadInput]()
    async with admin.changing(database, held) as (session, schedule):
        waiting = list(
            await session.scalars(select(Queued.puzzle).where(Queued.schedule_id == schedule.id))
        )
        for dealt in puzzles:
            if dealt.puzzle in waiting:
                places.append(BadInput("already-queued"))
            elif len(waiting) >= MAX_QUEUED:
                places.append(BadInput("queue-full", limit=MAX_QUEUED))
            else:
                session.add(Queued(schedule_id=schedule.id, author_id=author_id, **dealt._asdict()))
                waiting.append(dealt.puzzle)
                places.append(len(waiting))
    return places


def days(schedule: Schedule, count: int) -> list[date]:
    """On which the first so many will be posted. A paused schedule has none."""
    if not schedule.next_at or not schedule.next_day:
        return []
    dates = map(date.fromordinal, itertools.count(schedule.next_day))
    posted = itertools.chain([next(dates)], filter(schedule.posts_on, dates))
    return list(itertools.islice(posted, count))


async def of(database: Database, schedule: Schedule) -> Sequence[Queued]:
    async with database.read() as session:
        own = select(Queued).where(Queued.schedule_id == schedule.id)
        return (await session.scalars(own.order_by(Queued.id))).all()


async def had(database: Database, schedule: Schedule, now: int) -> dict[str, BadInput]:
    """The puzzles that a list sent again must not add, each with why."""
    async with database.read() as session:
        own = select(Round.puzzle).where(Round.schedule_id == schedule.id)
        posted = (await session.scalars(own.where(Round.closes_at > now - _REMEMBERED))).all()
    waiting = [queued.puzzle for queued in await of(database, schedule)]
    causes = dict.fromkeys(posted, BadInput("already-posted"))
    return causes | dict.fromkeys(waiting, BadInput("already-queued"))


async def remove(database: Database, held: Schedule, queued_id: int, code: str) -> None:
    """After a restore, another puzzle may have the id. Older menus give no code."""
    async with admin.changing(database, held) as (session, schedule):
        queued = await session.get(Queued, queued_id)
        if queued and queued.schedule_id == schedule.id and code in {"", queued.puzzle}:
            await session.delete(queued)


async def clear(database: Database, held: Schedule, last_id: int) -> None:
    """Any that were added after the one with this id stay, since nobody agreed to lose them."""
    async with admin.changing(database, held) as (session, schedule):
        agreed = Queued.schedule_id == schedule.id, Queued.id <= last_id
        await session.execute(delete(Queued).where(*agreed))


def put_back(session: AsyncSession, round: Round) -> None:
    """If it was a queued puzzle, now that its round has closed with no post and no solver."""
    if round.schedule_id and round.author_id and not round.solvers:
        dealt = {name: getattr(round, name) for name in Dealt._fields}
        session.add(Queued(schedule_id=round.schedule_id, author_id=round.author_id, **dealt))


async def fronts(session: AsyncSession, schedule_ids: Collection[int]) -> dict[int, Queued]:
    firsts = select(func.min(Queued.id)).where(Queued.schedule_id.in_(schedule_ids))
    waiting = select(Queued).where(Queued.id.in_(firsts.group_by(Queued.schedule_id)))
    return {queued.schedule_id: queued for queued in await session.scalars(waiting)}
