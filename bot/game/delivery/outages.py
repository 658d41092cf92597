"""Time that players lost through no fault of theirs. Enough of it excuses a round or a day."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import IS_POSTED
from bot.game.servers.calendars import FAIR_LOSS_SECONDS
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import Outage, Round

_FAIR_LOSS_PARTS = 10
_SLICE = 500


async def lose(session: AsyncSession, spans: Mapping[int, range]) -> None:
    """Take a span of time from each round. Over ten minutes, or a tenth of it, is too much."""
    rounds = select(Round).where(Round.id.in_(spans)).order_by(Round.id)
    for round in await session.scalars(rounds.with_for_update(key_share=True)):
        span, closes_at = spans[round.id], round.closes_at or 0
        round.lost_seconds += max(min(span.stop, closes_at) - max(span.start, round.opens_at), 0)
        fair = min(FAIR_LOSS_SECONDS, (closes_at - round.opens_at) / _FAIR_LOSS_PARTS)
        round.excused = round.excused or round.lost_seconds > fair


async def note(database: Database, shards: Shards, outage: range) -> None:
    noted = database.insert(Outage).values(start=outage.start, stop=outage.stop)
    async with database.write() as session:
        await session.execute(noted.on_conflict_do_nothing())
    during = IS_POSTED, Round.closes_at > outage.start, Round.opens_at < outage.stop
    async with database.read() as session:
        hit = select(Round.id).where(*during, ~Round.excused, shards.hold(Round.server_id))
        ids = list(await session.scalars(hit))
    for start in range(0, len(ids), _SLICE):
        async with database.write() as session:
            await lose(session, dict.fromkeys(ids[start : start + _SLICE], outage))
