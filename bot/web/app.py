"""The site: its routes, its headers and its life."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from bot.clock import Timer, milliseconds
from bot.errors import as_refusal
from bot.i18n.words import spoken
from bot.play.bridge import BotBridge
from bot.settings import Settings, SetupError
from bot.web import api, board, pictures, playing, runs, solving, sprint, today, worksheet
from bot.web.gate import Gate
from bot.web.request import ARRIVED_MS, BRIDGE, PUBLIC_URL, TIMER, WORKERS, Request
from bot.web.visitors import VISITORS, Visitors
from bot.workers.pool import Workers
from solver import BadInput

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_GATE = web.AppKey("gate", Gate)
_GAP_SECONDS, _NICENESS = 0.01, 12  # beside the bot, whose answers and posts come first
_MALFORMED = HttpProcessingError, web.RequestPayloadError
_MAX_BODY = 32_768  # the page's script keeps to it
_MAX_ADDRESS = 65_536  # so that a long paste is told that it is too long


def make_app(
    bridge: BotBridge | None = None, day_zone: str = "UTC", timer: Timer = milliseconds
) -> web.Application:
    gate = Gate(_GAP_SECONDS if bridge else 0)
    app = web.Application(
        middlewares=[_arrival, _errors, gate.middleware, _language],
        client_max_size=_MAX_BODY,
        handler_args={"max_line_size": _MAX_ADDRESS},
    )
    app[_GATE], app[WORKERS], app[VISITORS] = gate, Workers(_NICENESS if bridge else 0), Visitors()
    app[TIMER], app[today.DAY_ZONE], app[sprint.SPRINTERS] = timer, day_zone, sprint.sprinters()
    app[today.DAYS], app[runs.STOCKING] = today.days_cache(), set()
    app[today.STARTED_AT] = timer() // 1000
    app.on_cleanup.append(lambda app: app[WORKERS].close())
    if bridge:
        app[BRIDGE] = bridge
        app.add_routes(board.routes)
    for part in solving, playing, today, sprint, worksheet, pictures, api:
        app.add_routes(part.routes)
    app.router.add_static("/static", Path(__file__).with_name("static"))
    app.on_response_prepare.append(_secure)
    return app


async def serve(host: str, port: int, day_zone: str) -> None:
    """Until cancelled."""
    async with serving(make_app(None, day_zone), host, port, "--port or --host"):
        await asyncio.Event().wait()


def serving_rounds(
    settings: Settings, day_zone: str, bridge: BotBridge
) -> AbstractAsyncContextManager[None]:
    app = make_app(bridge, day_zone)
    app[PUBLIC_URL] = str(settings.public_url)
    return serving(app, settings.web_host, settings.web_port, "WEB_PORT or WEB_HOST")


@asynccontextmanager
async def serving(app: web.Application, host: str, port: int, choices: str) -> AsyncIterator[None]:
    log.addFilter(_is_our_fault)
    runner = web.AppRunner(
        app, access_log=None, logger=log, shutdown_timeout=1, handler_cancellation=True
    )
    await runner.setup()
    assert runner.server
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        loop, guarded = asyncio.get_running_loop(), app[_GATE].guarding(runner.server)
        try:
            listener = await loop.create_server(guarded, host, port)
        except (OSError, OverflowError) as error:
            raise SetupError(
                f"Cannot listen on {host} port {port} ({error}): try another {choices}."
            ) from None
        stack.callback(listener.close)
        shown = f"[{host}]" if ":" in host else host
        log.info("Serving on http://%s:%d/", shown, listener.sockets[0].getsockname()[1])
        yield


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anyone could fill the log with malformed requests, and one may quote a player's link."""
    return not (record.exc_info and isinstance(record.exc_info[1], _MALFORMED))


@web.middleware
async def _arrival(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Before it waits at the gate, which is no part of a player's time."""
    request.content.on_eof(lambda: request.update({ARRIVED_MS: request.app[TIMER]()}))
    return await handler(request)


@web.middleware
async def _errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
        return Request(request).refuse(BadInput("no-such-page"), error.status)
    except web.HTTPException:
        raise
    except Exception as error:
        return Request(request).refuse(as_refusal(error))


@web.middleware
async def _language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A choice is kept in a cookie and not in the address, which may be passed on."""
    if "choose" not in request.query:
        return await handler(request)
    onward = Request(request).link(choose=None, lang=None)
    response = web.Response(status=303, headers={"Location": onward})
    language = spoken(request.query["choose"])
    response.set_cookie("lang", language, max_age=365 * 86_400, samesite="Lax", httponly=True)
    return response


async def _secure(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
