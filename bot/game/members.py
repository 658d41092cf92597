"""A server's players: their names as last seen, and their totals."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import servers
from bot.game.modes import Table
from bot.store.database import Database
from bot.store.models import Member


class Player(NamedTuple):
    id: int
    name: str | None = None


class Gain(NamedTuple):
    player: Player
    points: int = 0
    solved: int = 0
    race_points: int = 0
    race_solved: int = 0

    @classmethod
    def of(cls, player: Player, table: Table | None, points: int, solved: int) -> "Gain":
        match table:
            case Table.DAILIES:
                return cls(player, points=points, solved=solved)
            case Table.RACES:
                return cls(player, race_points=points, race_solved=solved)
            case None:
                return cls(player)


async def credit(
    database: Database, session: AsyncSession, server_id: int, gains: Iterable[Gain]
) -> None:
    """In the transaction that stores the plays, so that the totals always agree with them."""
    insert, totals = database.insert(Member), Gain._fields[1:]
    added = {total: getattr(Member, total) + insert.excluded[total] for total in totals}
    added["name"] = func.coalesce(insert.excluded.name, Member.name)
    rows = [
        {
            "server_id": server_id,
            "user_id": id,
            "name": name,
            **dict(zip(totals, gained, strict=True)),
        }
        for (id, name), *gained in sorted(gains, key=lambda gain: gain.player.id)  # no deadlock
    ]
    upsert = insert.on_conflict_do_update(index_elements=["server_id", "user_id"], set_=added)
    if rows:
        await (await session.connection()).execute(upsert, rows)


async def meet(database: Database, server_id: int, player: Player) -> None:
    """Note the name of someone who is about to be credited."""
    async with database.write() as session:
        await servers.lock(database, session, server_id)
        await credit(database, session, server_id, [Gain(player)])


async def named(
    database: Database, server_id: int | None, user_ids: Collection[int]
) -> dict[int, Player]:
    players = {id: Player(id) for id in user_ids}
    if players:
        known = Member.server_id == server_id, Member.user_id.in_(players)
        async with database.read() as session:
            rows = await session.execute(select(Member.user_id, Member.name).where(*known))
        players |= {id: Player(id, name) for id, name in rows}
    return players


async def rename(database: Database, server_id: int, player: Player) -> None:
    """Nothing is stored of someone who has never taken part here."""
    this = Member.server_id == server_id, Member.user_id == player.id
    async with database.write() as session:
        await session.execute(update(Member).where(*this).values(name=player.name))


async def points_of(database: Database, server_id: int, user_id: int) -> int:
    async with database.read() as session:
        member = await session.get(Member, (server_id, user_id))
    return member.points if member else 0


async def inbox_of(database: Database, user_id: int) -> int | None:
    """The channel of their direct messages, if the bot has opened it."""
    kept = select(Member.inbox_id).where(Member.user_id == user_id, Member.inbox_id.is_not(None))
    async with database.read() as session:
        return await session.scalar(kept.limit(1))


async def keep_inbox(database: Database, user_id: int, channel_id: int | None) -> None:
    async with database.write() as session:
        theirs = update(Member).where(Member.user_id == user_id)
        await session.execute(theirs.values(inbox_id=channel_id))
