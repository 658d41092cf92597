"""`/health`, for a host to ask whether each part of the bot is alive."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.chat.client import Tenstick
from bot.game.delivery import outbox
from bot.game.delivery.scheduler import Scheduler
from bot.settings import Settings, SetupError

_STALLED_SECONDS, _DATABASE_SECONDS = 60, 3


@asynccontextmanager
async def serving_health(
    settings: Settings, client: Tenstick, scheduler: Scheduler
) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        now = client.services.clock()
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                late = await outbox.lateness(client.services.database, client.served, now)
        except Exception:  # whatever the cause, it is reported as the database being down
            late = None
        alive = {
            "gateway": client.is_connected,
            "database": late is not None,
            "scheduler": now - scheduler.ticked_at < _STALLED_SECONDS,
            "commands": client.has_commands,
        }
        return web.json_response(
            {**alive, "late_seconds": late}, status=200 if all(alive.values()) else 503
        )

    app = web.Application()
    app.router.add_get("/health", health)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        if settings.health_port:
            try:
                await web.TCPSite(runner, settings.health_host, settings.health_port).start()
            except OSError as error:
                raise SetupError(
                    f"Cannot serve /health ({error.strerror}): change HEALTH_PORT."
                ) from None
        yield
    finally:
        await runner.cleanup()
