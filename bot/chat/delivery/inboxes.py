"""Direct messages. Discord limits, and may block, a bot that opens them quickly."""

import asyncio
import logging

import discord

from bot.chat.calls.call import Client
from bot.chat.ui.message import Message
from bot.clock import HOUR
from bot.game.delivery.courier import NotYet
from bot.game.servers import members

log = logging.getLogger(__name__)

_GAP_SECONDS, _MOST_SLOWNESS = 1, 60
_MOST_SHARERS = 4  # processes; with a smaller share, a thousand would not be sent in two hours
_RECOVERY = 0.8  # of the slowness, with each turn that Discord accepts
_EARLY_SECONDS = 1  # that a turn may be taken, since the scheduler's ticks are uneven
_NO_SUCH_CHANNEL, _OPENING_TOO_FAST = 10003, 40003


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client, self._database = client, client.services.database
        self._slowness = 1.0  # since Discord last said "too fast"
        self._all_wait = False  # it said so of a message, and not only of opening an inbox
        self._free_at = self._booked_until = 0.0

    async def known(self, user_id: int) -> discord.PartialMessageable | None:
        channel_id = await members.inbox_of(self._database, user_id)
        return self._client.get_partial_messageable(channel_id) if channel_id else None

    async def take_turn(self, user_id: int, deadline: int) -> None:
        """Before `send`. If the turn is not now, it raises `NotYet` with a time of its own."""
        if not self._all_wait and await self.known(user_id):
            return
        # The queue is spaced as if Discord will have relented by then.
        now, wait = self._client.services.clock(), self._wait()
        place = max(min(self._booked_until, now + 2 * HOUR), now + wait) + self._usual_gap
        is_urgent = place >= deadline  # so it pushes in, and another goes to the back
        if wait <= _EARLY_SECONDS + is_urgent * self._usual_gap:
            self._occupy()
        elif is_urgent:
            raise NotYet((deadline - now) // 8 + 1)
        else:
            self._booked_until = place
            raise NotYet(place - now)

    async def wait_for_turn(self) -> None:
        """The same, ahead of those that are booked."""
        wait = self._wait()
        self._occupy()
        await asyncio.sleep(wait - _EARLY_SECONDS)

    async def send(self, user_id: int, message: Message, nonce: str) -> int:
        channel = known = await self.known(user_id)
        try:
            channel = known or await self._open(user_id)
            sent: discord.Message = await channel.send(nonce=nonce, **message.to_send())
        except discord.HTTPException as error:
            if error.code == _NO_SUCH_CHANNEL and known:
                await members.keep_inbox(self._database, user_id, None)
            elif error.code == _OPENING_TOO_FAST:
                self._slow_down(for_all=bool(channel))
            else:
                raise
            raise NotYet(max(self._wait(), 1)) from error
        if self._all_wait or not known:
            self._slowness = max(self._slowness * _RECOVERY, 1)
            self._all_wait &= self._slowness > 1
        return sent.id

    async def _open(self, user_id: int) -> discord.PartialMessageable:
        channel_id = int((await self._client.http.start_private_message(user_id))["id"])
        await members.keep_inbox(self._database, user_id, channel_id)
        return self._client.get_partial_messageable(channel_id)

    def _slow_down(self, *, for_all: bool) -> None:
        self._slowness = min(2 * self._slowness, _MOST_SLOWNESS)
        self._all_wait |= for_all
        gap = self._usual_gap * self._slowness
        self._free_at = self._client.services.clock() + gap + _EARLY_SECONDS
        log.warning("Discord limits direct messages: sending one every %.0f s", gap)

    @property
    def _usual_gap(self) -> float:
        """All of a bot's processes share the limit."""
        served = self._client.served
        return _GAP_SECONDS * min(served.total / len(served.ids), _MOST_SHARERS)

    def _wait(self) -> float:
        now = self._client.services.clock()
        if self._free_at > now + HOUR:  # the clock has stepped back
            self._free_at = now
        return max(self._free_at - now, 0)

    def _occupy(self) -> None:
        start = self._client.services.clock() + self._wait()
        self._free_at = start + self._usual_gap * self._slowness
