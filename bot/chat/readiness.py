"""What a first reply would otherwise wait for: workers that have started, and Today's puzzles."""

import asyncio
import logging

from bot.chat.calls.services import Services
from bot.clock import HOUR
from bot.puzzles.registry import SHOWCASE
from bot.workers.pool import Lane

log = logging.getLogger(__name__)

_AFTER_A_START = 10  # seconds, in which the posts that were missed go first


async def keep_ready(services: Services) -> None:
    await asyncio.sleep(_AFTER_A_START)
    workers = services.workers.urgent()
    while True:
        try:
            await workers.run(Lane.STEADY, SHOWCASE.picture)
            for lane in Lane.QUICK, Lane.HEAVY:
                await workers.run(lane, SHOWCASE.grade)
            for ahead in 0, HOUR:
                await services.server_cache.todays(workers, services.clock() + ahead)
        except Exception as error:
            log.warning("Could not get ready for replies: %r", error)
        await asyncio.sleep(HOUR / 2)
