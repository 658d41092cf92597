"""The bot's life, from logging in to a clean stop."""

import asyncio
import gc
import logging
import time
from contextlib import AsyncExitStack

import aiohttp
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat import connecting
from bot.chat.call import Services
from bot.chat.client import Tenstick
from bot.chat.courier import DiscordCourier
from bot.chat.glances import Glances
from bot.chat.health import is_connected, serving_health
from bot.chat.pacing import Pacer
from bot.chat.permissions import invite_link
from bot.game.scheduler import Scheduler
from bot.settings import Settings
from bot.store.schema import opened
from bot.workers.pool import Workers

log = logging.getLogger(__name__)

_GRACE_SECONDS = 4
_CONNECTIONS = 400  # well under the usual limit of 1,024 open files
_FEW_LOGINS = 100


async def run(settings: Settings, token: str) -> None:
    """Until cancelled."""
    connecting.aim(settings)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(opened(settings.database_url))
        log.info("Database: %s", database.name)
        workers = Workers()
        stack.push_async_callback(workers.close)
        services = Services(database, workers, Glances(database))
        pacer = Pacer()
        client = Tenstick(
            services,
            http_trace=pacer.trace,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS),
        )
        await stack.enter_async_context(client)
        with connecting.explaining():
            await client.login(token)
            await _find_gateway(client, settings)
        pacer.share = len(client.served.ids) / client.served.total
        scheduler = Scheduler(
            database, workers.urgent(), DiscordCourier(client), client.served, services.clock
        )
        await stack.enter_async_context(serving_health(settings, client, scheduler))
        ticking = asyncio.create_task(_tick_when_ready(client, scheduler))
        stack.push_async_callback(_wind_down, ticking, scheduler, services)
        with connecting.explaining():
            await client.connect()


async def _find_gateway(client: Tenstick, settings: Settings) -> None:
    shards, url, logins = await client.http.get_bot_gateway()
    client.shard_count = settings.shard_count or shards
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or url)
    # Discord resets the token of a bot that runs out of log-ins, so the last ones are spread out.
    if logins["remaining"] < _FEW_LOGINS:
        wait = logins["reset_after"] / 1000 / (logins["remaining"] + 1)
        log.warning("Only %d log-ins are left today: waiting %d s", logins["remaining"], wait)
        await asyncio.sleep(wait)


async def _tick_when_ready(client: Tenstick, scheduler: Scheduler) -> None:
    await client.wait_until_ready()
    log.info("Connected as %s, in %d servers", client.user, len(client.guilds))
    log.info("Invite it with %s", invite_link(client.application_id or 0))
    gc.freeze()  # the libraries stay loaded for good, so the collector need not keep scanning them
    gc.set_threshold(20_000)  # an interaction is hundreds of objects, nearly all freed at once
    await scheduler.run(lambda: is_connected(client))


async def _wind_down(ticking: asyncio.Task[None], scheduler: Scheduler, services: Services) -> None:
    ticking.cancel()
    await asyncio.wait([ticking])
    deadline = time.monotonic() + _GRACE_SECONDS
    try:
        await scheduler.stop(_GRACE_SECONDS)
    except Exception as error:
        log.warning("Could not record the last posts, which the next start will find: %r", error)
    while services.waiting and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
