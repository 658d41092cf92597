"""Resuming the schedules that a fault has paused, once it is mended."""

import logging
from contextlib import suppress

from sqlalchemy import select

from bot.game import schedules
from bot.game.courier import CHANNEL_GONE, Courier
from bot.game.servers import Shards
from bot.game.timing import HOUR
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
                with suppress(BadInput):  # an admin has just removed it
                    await schedules.resume(self._database, schedule, now, mended=True)
            self._watched[schedule.id] = can, tried_at

    def is_known(self, schedule: Schedule) -> bool:
        """Whether it has not posted since its last fault, so that its admin has been told."""
        return schedule.id in self._watched

    def posted(self, schedule: Schedule) -> None:
        self._watched.pop(schedule.id, None)
