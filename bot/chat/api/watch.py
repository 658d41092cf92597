"""What the requests that the bot makes show of Discord: its time, and whether replies land."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.chat.api.connecting import FAILURES

_DOUBT_SECONDS = 60  # how long a failed reply stands for an outage, if no other follows it


class Watch:
    def __init__(self) -> None:
        self._date: str | None = None
        self._reply_failed_at = -math.inf

    def attach(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_end.append(self._answered)
        trace.on_request_exception.append(self._failed)

    @property
    def replies_fail(self) -> bool:
        return time.monotonic() - self._reply_failed_at < _DOUBT_SECONDS

    @property
    def time(self) -> int | None:
        """As of the latest response."""
        with suppress(ValueError):
            return int(parsedate_to_datetime(self._date or "").timestamp())
        return None

    async def _answered(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        self._date = end.response.headers.get("Date")
        if _is_reply(end.url.path):
            is_outage = end.response.status >= 500 or end.response.status == 429
            self._reply_failed_at = time.monotonic() if is_outage else -math.inf

    async def _failed(
        self, _: object, __: object, end: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if _is_reply(end.url.path):
            self._reply_failed_at = time.monotonic()


async def api_answers(client: discord.Client) -> bool:
    """The gateway may stay up while the API is down, and a quiet bot would never notice."""
    try:
        await client.http.request(discord.http.Route("GET", "/users/@me"))
    except FAILURES:
        return False
    return True


def _is_reply(path: str) -> bool:
    return "/interactions/" in path or "/webhooks/" in path
