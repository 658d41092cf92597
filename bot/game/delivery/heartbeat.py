"""Keeping time: noting outages, and recovering from a clock that ran ahead."""

import logging
import math

from bot.game.delivery import outages
from bot.game.schedules import rewinding
from bot.game.servers.servers import Shards
from bot.store.database import Database

log = logging.getLogger(__name__)

BEAT_SECONDS = 10
_WRONG_CLOCK_SECONDS = 60


class Heartbeat:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards
        self._was_up = self._was_wrong = False
        self._latest = math.inf  # that the clock has read, which an earlier run may have gone past

    def saw(self, now: int) -> None:
        self._latest = max(self._latest, now)

    async def beat(self, now: int, discord_time: int | None) -> None:
        """With no time from Discord, this moment is part of an outage."""
        was_up, self._was_up = self._was_up, False
        if discord_time is None:
            return
        problem = clock_problem(now - discord_time)
        if problem and not self._was_wrong:
            log.warning("%s", problem)
        self._was_wrong = bool(problem)
        # By a clock that is behind, true rounds would look as if they came from the future.
        now = max(now, discord_time)
        if now < self._latest - rewinding.SLACK_SECONDS:
            await rewinding.rewind(self._database, self._shards, now)
            self._latest = now
        name = f"alive {self._shards.ids[0]}"
        last = int(await self._database.note(name) or now)
        if now > last and (not was_up or now - last > 2 * BEAT_SECONDS):
            await outages.note(self._database, self._shards, range(last, now))
        await self._database.set_note(name, str(now))
        self._was_up = True


def clock_problem(ahead: int) -> str | None:
    if abs(ahead) <= _WRONG_CLOCK_SECONDS:
        return None
    way = "ahead of" if ahead > 0 else "behind"
    return f"This computer's clock is {abs(ahead):,} seconds {way} Discord's: set it right."
