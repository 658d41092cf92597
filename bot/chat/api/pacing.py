"""Staying under Discord's global limit, which discord.py heeds only once it has been refused.

This sits at the wire, so that it also spaces out discord.py's own retries: let go all at once,
they would be refused again.
"""

import asyncio
import time

import aiohttp

_REQUESTS_A_SECOND = 47  # of 50, which leaves room for the catching up below
_CATCH_UP_REQUESTS = 2
_EXEMPT = ("/interactions/", "/webhooks/", "/gateway")


class Pacer:
    def __init__(self) -> None:
        self.share = 1.0  # of the limit, which all of a bot's processes have in common
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait)
        self.trace.on_request_end.append(self._heed)
        self._turn = asyncio.Lock()
        self._free_at = 0.0

    async def _wait(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if _is_limited(request.url.path):
            gap = 1 / (_REQUESTS_A_SECOND * self.share)
            async with self._turn:
                while (early := self._free_at - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                self._free_at = (
                    max(self._free_at, time.monotonic() - _CATCH_UP_REQUESTS * gap) + gap
                )

    async def _heed(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        headers = request.response.headers
        # Without Via it is Cloudflare's refusal, which also holds for every request.
        is_global = "X-RateLimit-Global" in headers or "Via" not in headers
        if request.response.status == 429 and is_global:
            self._free_at = max(
                self._free_at, time.monotonic() + float(headers.get("Retry-After", 1))
            )


def _is_limited(path: str) -> bool:
    return "/api/" in path and not any(part in path for part in _EXEMPT)
