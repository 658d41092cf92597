"""A server's players: their names as last seen, and their totals."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import Leaderboard
from bot.game.servers import servers
from bot.store.database import Database
from bot.store.models import DayScore, Member

# For a join: the member whose score it is, unless they have left the server's Today.
STILL_JOINED = (
    (Member.server_id == DayScore.server_id)
    & (Member.user_id == DayScore.user_id)
    & (Member.joined_day > 0)
)


class Player(NamedTuple):
    id: int
    name: str | None = None


class Tally(NamedTuple):
    """What some plays add up to in a leaderboard."""

    points: int = 0
    solved: int = 0
    ways: int = 0
    wrong: int = 0
    took_ms: int = 0
    untimed: int = 0  # solves that had no clock

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(self, other, strict=True)))

    def since(self, earlier: "Tally") -> "Tally":
        return Tally(*(now - then for now, then in zip(self, earlier, strict=True)))


class Gain(NamedTuple):
    player: Player
    leaderboard: Leaderboard | None = None
    tally: Tally = Tally()

    def totals(self) -> dict[str, int]:
        """By the column that each is added to."""
        dailies = self.tally if self.leaderboard is Leaderboard.DAILIES else Tally()
        races = self.tally if self.leaderboard is Leaderboard.RACES else Tally()
        return dailies._asdict() | {"race_points": races.points, "race_solved": races.solved}


async def credit(
    database: Database, session: AsyncSession, server_id: int, gains: Iterable[Gain]
) -> None:
    """In the transaction that stores the plays, so that the totals always agree with them."""
    insert, totals = database.insert(Member), Gain(Player(0)).totals()
    added = {total: getattr(Member, total) + insert.excluded[total] for total in totals}
    added["name"] = func.coalesce(insert.excluded.name, Member.name)
    rows = [
        {"server_id": server_id, "user_id": gain.player.id, "name": gain.player.name}
        | gain.totals()
        for gain in sorted(gains, key=lambda gain: gain.player.id)  # no deadlock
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
