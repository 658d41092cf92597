"""The interactions being served, so that a reveal or a stop can wait for them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.errors import Restarting

log = logging.getLogger(__name__)

_QUIET_SECONDS = 0.2  # with no interaction for this long, none is still unread on the gateway


class Underway:
    def __init__(self) -> None:
        self.is_stopping = False
        self._calls: set[asyncio.Future[None]] = set()
        self._arrivals = 0
        self._work: set[asyncio.Timeout] = set()
        self._answers: dict[asyncio.Future[None], int | None] = {}  # with their servers

    @property
    def working(self) -> int:
        """How many replies are being made."""
        return len(self._work)

    @contextmanager
    def call(self) -> Iterator[None]:
        """Around an interaction, until Discord has its reply."""
        self._arrivals += 1
        self._calls.add(done := asyncio.get_running_loop().create_future())
        try:
            yield
        finally:
            self._calls.remove(done)
            done.set_result(None)

    @asynccontextmanager
    async def work(self) -> AsyncIterator[None]:
        """Around the making of a reply, which a stop may cut off."""
        try:
            async with asyncio.timeout(None) as deadline:
                self._work.add(deadline)
                try:
                    yield
                finally:
                    self._work.discard(deadline)
        except TimeoutError:
            if deadline.expired():
                raise Restarting("restarting") from None
            raise

    @contextmanager
    def answer(self, server_id: int | None) -> Iterator[None]:
        """Around an answer, from the moment of its arrival until it is stored."""
        self._answers[done := asyncio.get_running_loop().create_future()] = server_id
        try:
            yield
        finally:
            del self._answers[done]
            done.set_result(None)

    async def answers_stored(self, server_id: int) -> None:
        """Wait for those that have arrived so far."""
        if arrived := [done for done, server in self._answers.items() if server == server_id]:
            await asyncio.wait(arrived)

    async def stop(self, seconds: float) -> None:
        """Turn new calls away, and give those under way this long before their work is cut off."""
        self.is_stopping = True
        log.info("Stopping, with %d interactions under way", len(self._calls))
        loop, seen = asyncio.get_running_loop(), -1
        end = loop.time() + seconds
        for deadline in self._work:
            deadline.reschedule(end)
        while loop.time() < end and (self._calls or seen != self._arrivals):
            seen = self._arrivals
            await asyncio.sleep(_QUIET_SECONDS)

    async def replies_sent(self, seconds: float) -> None:
        await asyncio.sleep(0)  # a call that has just been read has yet to start
        if self._calls:
            await asyncio.wait(self._calls, timeout=seconds)
        if self._calls:
            log.warning("Stopping with %d replies that Discord has not taken", len(self._calls))
