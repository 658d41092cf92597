"""Two places where discord.py's own waiting and resending are wrong for a bot that posts once."""

import asyncio
import re

import aiohttp
import discord

LONGEST_WAIT = 30  # seconds; for a longer rate limit, the outbox tries again instead

_RESENT_STATUSES = {500, 502, 504, 524}
_FORUM_POST = re.compile(r"/channels/\d+/threads$")


class Unconfirmed(aiohttp.ClientError):
    """Discord may have made the post. The outbox looks for it before it tries again."""


class Bucket(discord.http.Ratelimit):
    """discord.py refuses a window that ends after `LONGEST_WAIT`, even with requests left."""

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.remaining > 0 and self.reset_after > LONGEST_WAIT:
            self.reset_after = LONGEST_WAIT - 1
            self.expires = asyncio.get_running_loop().time() + self.reset_after


def send_forum_posts_once(trace: aiohttp.TraceConfig) -> None:
    """Their route takes no nonce, so a request that discord.py resends is a second post."""

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status in _RESENT_STATUSES and _FORUM_POST.search(end.url.path):
            end.response.close()
            raise Unconfirmed(f"HTTP {end.response.status}")

    async def failed(_: object, __: object, end: aiohttp.TraceRequestExceptionParams) -> None:
        # On macOS and Windows it resends after a reset connection too.
        if isinstance(end.exception, OSError) and _FORUM_POST.search(end.url.path):
            raise Unconfirmed(repr(end.exception))

    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
