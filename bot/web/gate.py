"""Who is let in, and for how long. No client can take the page, or the bot beside it, for itself.

A connection is served while a handler runs for it. At any other time it is idle, and may be cut:
it is sending its request, waiting for its turn, taking its reply, or doing nothing.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.errors import Busy
from bot.open_files import room_for_connections

MAX_CONNECTIONS = 200
IDLE_SECONDS = SERVED_SECONDS = 20
CLIENT_SHARE = 20  # requests at once; the rest wait
CLIENT_JOBS = 12  # large searches; the rest are refused, so that they hold up no small one


def client_of(request: web.BaseRequest) -> str:
    """A proxy on the host's own network names the client. One line has a whole /64 of IPv6."""
    with suppress(ValueError):
        address = ip_address(request.remote or "")
        if address.is_private and (named := request.headers.getall("X-Forwarded-For", [])):
            address = ip_address(named[-1].rpartition(",")[2].strip())
        address = getattr(address, "ipv4_mapped", None) or address
        return str(ip_network((address, 64), strict=False) if address.version == 6 else address)
    return request.remote or ""


class Gate:
    def __init__(self, gap_seconds: float = 0) -> None:
        """Requests start at least `gap_seconds` apart, which leaves the event loop to others."""
        self._gap_seconds, self._turn = gap_seconds, asyncio.Lock()
        self._most = min(MAX_CONNECTIONS, room_for_connections() // 2)  # the bot may need the rest
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._served: Counter[str] = Counter()
        self._idle: dict[asyncio.Transport, asyncio.TimerHandle] = {}  # the longest first

    def guarding(self, server: web.Server) -> Callable[[], asyncio.Protocol]:
        admit = self._admit

        class Arrival(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                assert isinstance(transport, asyncio.Transport)
                transport.set_protocol(handler := server())
                handler.connection_made(transport)
                admit(transport)

        return Arrival

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        client = client_of(request)
        async with self._shares.setdefault(client, asyncio.Semaphore(CLIENT_SHARE)):
            # Only the first of each client's line waits for the turn, so clients alternate.
            async with self._lines.setdefault(client, asyncio.Lock()), self._turn:
                await asyncio.sleep(self._gap_seconds)
            return await self._serve(client, request, handler)

    async def _serve(
        self, client: str, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        transport = request.transport
        # With half of the room in use, a client's share is one.
        if self._served[client] and self._served.total() >= self._most // 2:
            raise Busy("busy")
        self._served[client] += 1
        self._end_idleness(transport)
        try:
            async with asyncio.timeout(SERVED_SECONDS):
                return await handler(request)
        except TimeoutError:
            raise Busy("busy") from None
        finally:
            self._served -= Counter([client])
            self._begin_idleness(transport)

    def _admit(self, transport: asyncio.Transport) -> None:
        """Room is made by the address that has the most idle connections."""
        self._begin_idleness(transport)
        room = self._most - self._served.total()
        if len(self._idle) > room:
            for closed in [each for each in self._idle if each.is_closing()]:
                self._end_idleness(closed)
        if len(self._idle) > room:
            peers = {each: (each.get_extra_info("peername") or [""])[0] for each in self._idle}
            held = Counter(peers.values())
            self._cut(max(peers, key=lambda each: held[peers[each]]))

    def _begin_idleness(self, transport: asyncio.Transport | None) -> None:
        if transport:
            loop = asyncio.get_running_loop()
            self._idle[transport] = loop.call_later(IDLE_SECONDS, self._cut, transport)

    def _end_idleness(self, transport: asyncio.Transport | None) -> None:
        if transport in self._idle:
            self._idle.pop(transport).cancel()

    def _cut(self, transport: asyncio.Transport) -> None:
        self._end_idleness(transport)
        transport.abort()
