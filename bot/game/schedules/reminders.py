"""Direct messages before a round closes unsolved, for those who ask for them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import IS_SCHEDULED
from bot.game.rounds import posts
from bot.game.servers import members, servers
from bot.game.servers.members import Gain, Player
from bot.store.database import Database
from bot.store.models import Member, Play, Post, Purpose, Round


async def start(database: Database, server_id: int, player: Player, locale: str, now: int) -> None:
    running = select(Round).where(Round.server_id == server_id, Round.closes_at > now, IS_SCHEDULED)
    async with database.write() as session:
        await servers.lock(database, session, server_id)
        await members.credit(database, session, server_id, [Gain(player)])
        await _choose(session, server_id, player.id, locale)
        for round in list(await session.scalars(running)):
            if (at := posts.reminder_time(round)) > now:
                row = posts.row(round, Purpose.REMINDER, at, player.id)
                await session.execute(database.insert(Post).values(row).on_conflict_do_nothing())


async def stop(database: Database, server_id: int, user_id: int) -> None:
    """Those that are already planned are dropped when they fall due."""
    async with database.write() as session:
        await _choose(session, server_id, user_id, None)


async def planned(session: AsyncSession, rounds: Sequence[Round]) -> list[dict[str, Any]]:
    asked = select(Member.server_id, Member.user_id).where(
        Member.server_id.in_([round.server_id for round in rounds]), Member.reminded_in.is_not(None)
    )
    return [
        posts.row(round, Purpose.REMINDER, posts.reminder_time(round), user_id)
        for server_id, user_id in await session.execute(asked)
        for round in rounds
        if round.server_id == server_id
    ]


async def locale_of(database: Database, server_id: int | None, user_id: int) -> str | None:
    async with database.read() as session:
        member = await session.get(Member, (server_id, user_id))
    return member.reminded_in if member else None


async def is_wanted(database: Database, round: Round, user_id: int) -> bool:
    solved = select(Play.solved_at).where(Play.round_id == round.id, Play.user_id == user_id)
    async with database.read() as session:
        if round.author_id == user_id or await session.scalar(solved):
            return False
    return bool(await locale_of(database, round.server_id, user_id))


async def _choose(session: AsyncSession, server_id: int, user_id: int, locale: str | None) -> None:
    this = Member.server_id == server_id, Member.user_id == user_id
    await session.execute(update(Member).where(*this).values(reminded_in=locale))
