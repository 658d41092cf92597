"""`/health`, for a host to ask whether the gateway, the database and the scheduler are alive."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.chat.client import Tenstick
from bot.game import outbox
from bot.game.scheduler import Scheduler
from bot.settings import Settings, SetupError

_STALLED_SECONDS, _DATABASE_SECONDS = 60, 3


def is_connected(client: Tenstick) -> bool:
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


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
            "gateway": is_connected(client),
            "database": late is not None,
            "scheduler": now - scheduler.ticked_at < _STALLED_SECONDS,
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
