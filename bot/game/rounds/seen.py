"""What a server has had, is playing or is about to, which a deal must avoid."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.game.modes import IS_TODAYS
from bot.game.rounds.dealing import Seen
from bot.game.rounds.spoilers import days_puzzles
from bot.game.servers import calendars
from bot.store.database import Database
from bot.store.models import Queued, Round, Schedule

_SOON = 25  # of a queue. A puzzle that is further off may be dealt meanwhile.


async def seen_in(database: Database, server_id: int, channel_id: int, now: int) -> Seen:
    """What a channel has had; then what its server is playing, or is about to, and Today."""
    had = select(Round.puzzle).where(Round.channel_id == channel_id).order_by(Round.id)
    async with database.read() as session:
        seen = Seen(tuple(await session.scalars(had)))
        for _, preset, code in await in_play_at(session, [server_id], now):
            seen = seen.plus(preset, code)
    for _, dealt in await days_puzzles(database, calendars.live(now)):
        seen = seen.plus(dealt.kind, dealt.puzzle)
    return seen


async def in_play_at(
    session: AsyncSession, server_ids: Sequence[int], now: int
) -> list[tuple[int, str, str]]:
    running = select(Round.server_id, Round.kind, Round.puzzle).where(
        Round.server_id.in_(server_ids), Round.closes_at > now, ~IS_TODAYS
    )
    coming = select(Schedule.server_id, Schedule.next_kind, Schedule.next_puzzle).where(
        Schedule.server_id.in_(server_ids), Schedule.next_puzzle.is_not(None)
    )
    front = aliased(Queued)
    soon = select(front.id).where(front.schedule_id == Schedule.id).order_by(front.id).limit(_SOON)
    queued = (
        select(Schedule.server_id, Queued.kind, Queued.puzzle)
        .join(Queued, Queued.id.in_(soon.correlate(Schedule)))
        .where(Schedule.server_id.in_(server_ids))
    )
    rows = await session.execute(running.union_all(coming, queued))
    return sorted((server_id or 0, preset, code) for server_id, preset, code in rows)
