"""The bot's life, from logging in to a clean stop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack

import aiohttp
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.api import connecting, retries
from bot.chat.api.pacing import Pacer
from bot.chat.api.permissions import invite_link
from bot.chat.calls.services import Services
from bot.chat.client import Tenstick
from bot.chat.delivery.courier import DiscordCourier
from bot.chat.health import serving_health
from bot.chat.readiness import keep_ready
from bot.clock import HOUR
from bot.game.delivery.scheduler import Scheduler
from bot.garbage import settle_for_crowds
from bot.open_files import room_for_connections
from bot.play.bridge import BotBridge
from bot.play.server_cache import ServerCache
from bot.settings import Settings
from bot.store.schema import opened
from bot.workers.pool import Workers

log = logging.getLogger(__name__)

_WORK_SECONDS, _REPLY_SECONDS = 5, 4  # of a stop; Docker waits ten before it kills
_CONNECTIONS = 400
_FEW_LOGINS, _FEW_STARTS = 100, 5
_FIRST_RETRY_SECONDS = 5


async def run(
    settings: Settings,
    token: str,
    day_zone: str,
    page: Callable[[BotBridge], AbstractAsyncContextManager[None]] | None = None,
) -> None:
    """Until cancelled. `page` serves another front end meanwhile."""
    connecting.aim(settings)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(opened(settings.database_url))
        log.info("Database: %s", database.name)
        workers = Workers()
        stack.push_async_callback(workers.close)
        services = Services(
            database,
            workers,
            ServerCache(database),
            public_url=settings.public_url,
            day_zone=day_zone,
        )
        pacer, room = Pacer(), room_for_connections()
        services.watch.attach(pacer.trace)
        retries.send_forum_posts_once(pacer.trace)
        client = Tenstick(
            services,
            http_trace=pacer.trace,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),
            connector=aiohttp.TCPConnector(limit=min(_CONNECTIONS, room // 2 if page else room)),
        )
        await stack.enter_async_context(client)
        with connecting.explaining():
            await client.login(token)
            await _find_gateway(client, settings)
        pacer.share = len(client.served.ids) / client.served.total
        for is_reachable in True, False:  # the page is about to be, and Discord is not yet
            await services.downtime.beat(client.served, services.clock(), is_reachable=is_reachable)
        scheduler = Scheduler(
            database, workers.urgent(), DiscordCourier(client), client.served, services.clock
        )
        await stack.enter_async_context(serving_health(settings, client, scheduler))
        if page:
            await stack.enter_async_context(page(client.bridge))
        serving = asyncio.create_task(_serve_when_ready(client, scheduler))
        stack.push_async_callback(_wind_down, serving, scheduler, client)
        with connecting.explaining():
            await client.connect()


async def _find_gateway(client: Tenstick, settings: Settings) -> None:
    shards, url, logins = await client.http.get_bot_gateway()
    client.shard_count = total = settings.shard_count or shards
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or url)
    # Discord resets the token of a bot that runs out of log-ins, so the last ones are spread out.
    # Each shard of each process spends one.
    if (left := logins["remaining"]) < max(_FEW_LOGINS, _FEW_STARTS * total):
        wait = logins["reset_after"] / 1000 / (left // total + 1)
        log.warning(
            "Only %d log-ins are left today, for %d shards: waiting %d s", left, total, wait
        )
        await asyncio.sleep(wait)


async def _serve_when_ready(client: Tenstick, scheduler: Scheduler) -> None:
    await client.wait_until_ready()
    log.info("Connected as %s, in %d servers", client.user, len(client.guilds))
    log.info("Invite it with %s", invite_link(client.application_id or 0))
    settle_for_crowds()
    await asyncio.gather(
        scheduler.run(), _register_until_taken(client), keep_ready(client.services)
    )


async def _register_until_taken(client: Tenstick) -> None:
    wait = _FIRST_RETRY_SECONDS
    while not client.has_commands:
        await asyncio.sleep(wait)
        wait = min(2 * wait, HOUR)
        try:
            await client.register()
        except Exception:
            log.exception("Could not register the commands; will try again")


async def _wind_down(serving: asyncio.Task[None], scheduler: Scheduler, client: Tenstick) -> None:
    async def land_posts() -> None:
        serving.cancel()
        await asyncio.wait([serving])
        try:
            async with asyncio.timeout(_WORK_SECONDS):
                await scheduler.stop(_WORK_SECONDS - 1)
                now, downtime = client.services.clock(), client.services.downtime
                await downtime.beat(client.served, now, is_reachable=not downtime.is_on)
        except Exception as error:
            log.warning("Could not record the last posts, which the next start finds: %r", error)

    underway = client.services.underway
    await asyncio.gather(underway.stop(_WORK_SECONDS), land_posts())
    # The gateway goes first, so that nothing arrives that there is no time left to answer.
    leaving = asyncio.gather(*(shard.disconnect() for shard in client.shards.values()))
    await asyncio.gather(
        underway.replies_sent(_REPLY_SECONDS), asyncio.wait([leaving], timeout=_REPLY_SECONDS)
    )
