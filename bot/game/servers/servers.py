"""A server's choices, and what happens to its data when it leaves."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    SQLColumnExpression,
    delete,
    literal_column,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import DAY
from bot.store.database import Database
from bot.store.models import (
    IS_PENDING,
    USUAL_SEVEN,
    Post,
    Purpose,
    Round,
    Schedule,
    Server,
    State,
)

KEPT_DAYS = 30
_PURGED_AT_ONCE = 10
REMOVED = "removed"  # the fault of a schedule whose server removed the bot


class Shards(NamedTuple):
    """The servers that this process serves. Discord deals them out by id."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def hold(self, server_id: SQLColumnExpression[int | None]) -> ColumnElement[bool]:
        if len(self.ids) == self.total:
            return true()
        return (server_id.op(">>")(literal_column("22")) % self.total).in_(self.ids)


async def get(database: Database, server_id: int | None) -> Server:
    """The server's choices, or the defaults."""
    async with database.read() as session:
        server = await session.get(Server, server_id) if server_id else None
    return server or Server(id=server_id, seven=USUAL_SEVEN, week_starts={})


async def lock(database: Database, session: AsyncSession, server_id: int) -> Server:
    """The server's row, made if need be, and held so that its changes take turns."""
    await session.execute(database.insert(Server).values(id=server_id).on_conflict_do_nothing())
    return await session.get_one(Server, server_id, with_for_update={"key_share": True})


async def choose(
    database: Database, server_id: int, language: str | None, seven: int | None, **others: object
) -> Server:
    async with database.write() as session:
        server = await lock(database, session, server_id)
        server.language = language or server.language
        for name, choice in others.items():
            setattr(server, name, choice)
        if seven and seven != server.seven:
            server.seven = seven
            dealt_ahead = update(Schedule).where(Schedule.server_id == server_id)
            await session.execute(dealt_ahead.values(next_puzzle=None))
    return server


async def joined(database: Database, server_ids: Collection[int]) -> None:
    async with database.write() as session:
        await session.execute(update(Server).where(Server.id.in_(server_ids)).values(left_at=None))


async def left(database: Database, server_id: int, now: int) -> None:
    async with database.write() as session:
        await session.execute(update(Server).where(Server.id == server_id).values(left_at=now))
        await session.execute(
            update(Schedule)
            .where(Schedule.server_id == server_id, Schedule.state == State.ACTIVE)
            .values(state=State.PAUSED, fault=REMOVED, next_at=None)
        )
        pending = Post.server_id == server_id, IS_PENDING
        await session.execute(delete(Post).where(*pending, Post.purpose == Purpose.REMINDER))
        await session.execute(update(Post).where(*pending).values(due_at=None, held=True))
        cut_short = Round.server_id == server_id, Round.closes_at > now
        await session.execute(update(Round).where(*cut_short).values(excused=True))


async def reconcile(database: Database, shards: Shards, present: Collection[int], now: int) -> None:
    """Catch up with the servers that removed the bot, or added it again, while it was off."""
    async with database.read() as session:
        rows = (
            await session.execute(select(Server.id, Server.left_at).where(shards.hold(Server.id)))
        ).all()
    await joined(
        database, [server_id for server_id, left_at in rows if left_at and server_id in present]
    )
    for server_id, left_at in rows:
        if not left_at and server_id not in present:
            await left(database, server_id, now)


async def purge(database: Database, shards: Shards, now: int) -> None:
    """Erase a server whose time is up, a few rounds at a time so that nobody waits on it."""
    expired = select(Server.id).where(Server.left_at <= now - KEPT_DAYS * DAY)
    async with database.read() as session:
        server_ids = list(await session.scalars(expired.where(shards.hold(Server.id))))
    for server_id in server_ids:
        some = select(Round.id).where(Round.server_id == server_id).limit(_PURGED_AT_ONCE)
        while True:
            async with database.write() as session:
                if not await session.scalar(expired.where(Server.id == server_id)):
                    break
                if round_ids := list(await session.scalars(some)):
                    await session.execute(delete(Round).where(Round.id.in_(round_ids)))
                else:
                    await session.execute(delete(Server).where(Server.id == server_id))
