"""Direct messages. Discord limits, and may block, a bot that opens them quickly."""

import asyncio
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.call import Client
from bot.chat.message import Message
from bot.game import members
from bot.game.delivery.courier import NotYet
from bot.game.schedules.timing import HOUR

log = logging.getLogger(__name__)

_GAP_SECONDS, _LONGEST_GAP = 1, 60
_RECOVERY = 0.8  # of the gap, with each message that Discord takes
_EARLY_SECONDS = 1  # that a turn may be taken, since the scheduler's ticks are uneven
_NO_SUCH_CHANNEL, _OPENING_TOO_FAST = 10003, 40003


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client, self._database = client, client.services.database
        self._slowness = 1.0  # since Discord last said "too fast"
        self._free_at = self._booked_until = 0.0

    async def known(self, user_id: int) -> discord.PartialMessageable | None:
        channel_id = await members.inbox_of(self._database, user_id)
        return self._client.get_partial_messageable(channel_id) if channel_id else None

    async def take_turn(self, user_id: int) -> None:
        """Before `send`. If the turn is not now, it raises `NotYet` with a time of its own."""
        if self._slowness > 1 or not await self.known(user_id):
            if self._wait() > _EARLY_SECONDS:
                raise self._booking()
            self._occupy()

    async def wait_for_turn(self) -> None:
        """The same, ahead of those that are booked."""
        wait = self._wait()
        self._occupy()
        await asyncio.sleep(wait - _EARLY_SECONDS)

    async def send(self, user_id: int, message: Message, nonce: str) -> int:
        with self._heeding():
            channel = await self.known(user_id) or await self._open(user_id)
            try:
                sent: discord.Message = await channel.send(nonce=nonce, **message.to_send())
            except discord.NotFound as error:
                if error.code != _NO_SUCH_CHANNEL:
                    raise
                await members.keep_inbox(self._database, user_id, None)
                raise self._booking() from error
        return sent.id

    async def _open(self, user_id: int) -> discord.PartialMessageable:
        channel_id = int((await self._client.http.start_private_message(user_id))["id"])
        await members.keep_inbox(self._database, user_id, channel_id)
        return self._client.get_partial_messageable(channel_id)

    @contextmanager
    def _heeding(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.code != _OPENING_TOO_FAST:
                raise
            self._slowness = min(2 * self._slowness, _LONGEST_GAP / _GAP_SECONDS)
            self._free_at = self._client.services.clock() + self._gap + _EARLY_SECONDS
            log.warning("Discord limits direct messages: sending one in %.0f s", self._gap)
            raise self._booking() from error
        self._slowness = max(self._slowness * _RECOVERY, 1)

    @property
    def _gap(self) -> float:
        """All of a bot's processes share the limit."""
        served = self._client.served
        return _GAP_SECONDS * self._slowness * served.total / len(served.ids)

    def _wait(self) -> float:
        now = self._client.services.clock()
        if self._free_at > now + HOUR:  # the clock has stepped back
            self._free_at = now
        return max(self._free_at - now, 0)

    def _occupy(self) -> None:
        self._free_at = self._client.services.clock() + self._wait() + self._gap

    def _booking(self) -> NotYet:
        """A place at the back of the queue, which is spaced as if Discord will have relented."""
        now = self._client.services.clock()
        last = max(min(self._booked_until, now + HOUR), now + self._wait())
        self._booked_until = last + self._gap / self._slowness
        return NotYet(math.ceil(self._booked_until - now))
