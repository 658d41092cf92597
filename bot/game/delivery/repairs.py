"""Resuming the schedules that a fault has paused, once it is mended."""

import logging
from contextlib import suppress

from sqlalchemy import select

from bot.clock import HOUR
from bot.game.delivery.courier import Courier
from bot.game.rounds.posts import CHANNEL_GONE
from bot.game.schedules import admin
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import Schedule, Server, State
from solver import BadInput

log = logging.getLogger(__name__)

_RETRY_SECONDS = HOUR  # for a fault that shows only when a post is refused


class Repairs:
    def __init__(self, database: Database, courier: Courier, shards: Shards) -> None:
        self._database, self._courier, self._shards = database, courier, shards
        # Until a schedule posts again: whether it last seemed able to, and when it was last tried.
        self._watched: dict[int, tuple[bool | None, int]] = {}
        self._unexplained: dict[int, tuple[int, str | None]] = {}  # a channel, and its fault

    async def resume_mended(self, now: int) -> None:
        faulted = (
            select(Schedule)
            .join(Server)
            .where(Schedule.state == State.PAUSED, Schedule.fault != CHANNEL_GONE)
            .where(Server.left_at.is_(None), self._shards.hold(Schedule.server_id))
        )
        async with self._database.read() as session:
            paused = (await session.scalars(faulted)).all()
        for schedule in paused:
            can = await self._courier.can_post(schedule)
            could, tried_at = self._watched.get(schedule.id, (None, now))
            if (can and not could) or (can is not False and abs(now - tried_at) >= _RETRY_SECONDS):
                log.info("Resuming schedule %s of server %s", schedule.id, schedule.server_id)
                tried_at = now
                if could is not False:  # nothing was seen to be mended, so it may well fail again
                    self._unexplained[schedule.id] = schedule.channel_id, schedule.fault
                with suppress(BadInput):  # an admin has just removed it
                    await admin.resume(self._database, schedule, now, mended=True)
            self._watched[schedule.id] = can, tried_at

    def is_known(self, schedule: Schedule) -> bool:
        """Whether this fault is only a retry failing, of which its admin has been told."""
        return self._unexplained.get(schedule.id) == (schedule.channel_id, schedule.fault)

    def posted(self, schedule: Schedule) -> None:
        self._watched.pop(schedule.id, None)
        self._unexplained.pop(schedule.id, None)
