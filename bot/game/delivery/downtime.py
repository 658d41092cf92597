"""Time in which no answer could get through, which is taken off every clock that was running.

It is narrower than an outage: a reply that fails stops nobody's answer from being timed.
"""

import asyncio

from sqlalchemy import case, select, update

from bot.game import modes
from bot.game.delivery.heartbeat import BEAT_SECONDS
from bot.game.modes import Clock
from bot.game.runs import runs
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import Play, Round


class Downtime:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._heard_at: int | None = None  # when an answer last could get through
        self.is_on = True  # a start ends one

    async def beat(self, shards: Shards, now: int, *, is_reachable: bool) -> None:
        self.is_on |= not is_reachable or now - (self._heard_at or now) > 2 * BEAT_SECONDS
        if is_reachable:
            await self.end(shards, now)
            await self._database.set_note(_note(shards), str(now))

    async def end(self, shards: Shards, now: int) -> None:
        """Before any answer is judged, since a clock that has run out stays run out."""
        async with self._lock:
            was_on, since = self.is_on, self._heard_at
            self.is_on, self._heard_at = False, now
            if not was_on:
                return
            span = range(since or int(await self._database.note(_note(shards)) or now), now)
            if span:
                await runs.stop_clocks(self._database, shards, span)
                await _stop_rounds_clocks(self._database, shards, span)


def _note(shards: Shards) -> str:
    return f"answering {shards.ids[0]}"


async def _stop_rounds_clocks(database: Database, shards: Shards, span: range) -> None:
    start, stop = 1000 * span.start, 1000 * span.stop
    timed = modes.where(lambda mode: mode.clock is Clock.STOPWATCH), shards.hold(Round.server_id)
    async with database.read() as session:
        unclosed = (
            await session.scalars(select(Round.id).where(*timed, Round.closes_at > span.stop))
        ).all()
    if not unclosed:
        return
    running = Play.round_id.in_(unclosed), Play.solved_at.is_(None), Play.seen_ms < stop
    moved = case((Play.seen_ms < start, Play.seen_ms + (stop - start)), else_=stop)
    async with database.write() as session:
        # Rounds first, as a turn locks them, so that none writes the old start back.
        await session.execute(
            select(Round.id).where(Round.id.in_(unclosed)).order_by(Round.id).with_for_update()
        )
        await session.execute(update(Play).where(*running).values(seen_ms=moved))
