"""A schedule's queue of the server's own puzzles."""

from collections.abc import Collection, Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.dealing import Dealt
from bot.game.schedules import admin
from bot.store.database import Database
from bot.store.models import Queued, Round, Schedule
from solver import BadInput

MAX_QUEUED = 25  # what a menu holds


async def add(database: Database, held: Schedule, dealt: Dealt, author_id: int) -> int:
    """Return its place in the queue."""
    async with admin.changing(database, held) as (session, schedule):
        waiting = list(
            await session.scalars(select(Queued.puzzle).where(Queued.schedule_id == schedule.id))
        )
        if dealt.puzzle in waiting:
            raise BadInput("already-queued")
        if len(waiting) >= MAX_QUEUED:
            raise BadInput("queue-full", limit=MAX_QUEUED)
        session.add(Queued(schedule_id=schedule.id, author_id=author_id, **dealt._asdict()))
    return len(waiting) + 1


async def of(database: Database, schedule: Schedule) -> Sequence[Queued]:
    async with database.read() as session:
        own = select(Queued).where(Queued.schedule_id == schedule.id)
        return (await session.scalars(own.order_by(Queued.id))).all()


async def remove(database: Database, held: Schedule, queued_id: int, code: str) -> None:
    """After a restore, another puzzle may have the id. Older menus give no code."""
    async with admin.changing(database, held) as (session, schedule):
        queued = await session.get(Queued, queued_id)
        if queued and queued.schedule_id == schedule.id and code in {"", queued.puzzle}:
            await session.delete(queued)


def put_back(session: AsyncSession, round: Round) -> None:
    """If it was a queued puzzle, now that its round has closed with no post and no solver."""
    if round.schedule_id and round.author_id and not round.solvers:
        dealt = {name: getattr(round, name) for name in Dealt._fields}
        session.add(Queued(schedule_id=round.schedule_id, author_id=round.author_id, **dealt))


async def fronts(session: AsyncSession, schedule_ids: Collection[int]) -> dict[int, Queued]:
    waiting = select(Queued).where(Queued.schedule_id.in_(schedule_ids)).order_by(Queued.id.desc())
    return {queued.schedule_id: queued for queued in await session.scalars(waiting)}
