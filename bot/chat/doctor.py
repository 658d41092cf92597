"""Checking an installation without starting the bot. Each finding is a verdict and a sentence."""

import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from itertools import groupby

import aiohttp
import discord

from bot.chat import registration
from bot.chat.api import connecting, permissions
from bot.chat.api.watch import Watch
from bot.chat.schedules import report
from bot.game.delivery.heartbeat import clock_problem
from bot.game.schedules import admin
from bot.i18n.words import Words
from bot.settings import Settings, SetupError
from bot.store.database import Database
from bot.store.models import Schedule
from bot.store.schema import newest_format, opened, stored_format

Finding = tuple[bool, str]


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    async with AsyncExitStack() as stack:
        database = None
        try:
            state, database = await _open(settings, stack)
            yield True, state
        except SetupError as error:
            yield False, str(error)
        if not settings.token:
            yield (
                False,
                "There is no token: run `tenstick bot` in a terminal, or set DISCORD_TOKEN.",
            )
            return
        connecting.aim(settings)
        watch, trace = Watch(), aiohttp.TraceConfig()
        watch.attach(trace)
        client = discord.Client(intents=discord.Intents.none(), http_trace=trace)
        await stack.enter_async_context(client)
        try:
            with connecting.explaining():
                await client.login(settings.token)
                invite = permissions.invite_link(client.application_id or 0)
                yield True, f"The token is that of {client.user}. Invite it with {invite}"
                if watch.time and (problem := clock_problem(int(time.time()) - watch.time)):
                    yield False, problem
                async for finding in _application(client, database):
                    yield finding
                stored = await admin.everywhere(database) if database else ()
                for server_id, group in groupby(stored, lambda schedule: schedule.server_id):
                    async for finding in _schedules(client, server_id, list(group)):
                        yield finding
        except SetupError as error:
            yield False, str(error)


async def _open(settings: Settings, stack: AsyncExitStack) -> tuple[str, Database | None]:
    """It only reads: migrating is left to the bot."""
    if not (version := await stored_format(settings.database_url)):
        return "The database will be created when the bot starts.", None
    if version != newest_format():
        return f"The database will be migrated from format {version} when the bot starts.", None
    database = await stack.enter_async_context(opened(settings.database_url))
    return f"The database {database.name} opens.", database


async def _application(client: discord.Client, database: Database | None) -> AsyncIterator[Finding]:
    assert client.application
    if client.application.interactions_endpoint_url:
        yield False, "Commands go elsewhere: clear the application's Interactions Endpoint URL."
    if not client.application.privacy_policy_url:
        yield True, "Discord asks for a link to a privacy policy: docs/privacy.md is one to adopt."
    for problem in await registration.problems(client.application, database):
        yield False, problem
    if database is None:
        yield True, "The commands will be registered when the bot starts."
        return
    refused = await registration.command_problem(client, database)
    yield not refused, refused or "Discord has the commands."


async def _schedules(
    client: discord.Client, server_id: int, group: list[Schedule]
) -> AsyncIterator[Finding]:
    assert client.user
    try:
        guild = await client.fetch_guild(server_id, with_counts=False)
        me = await guild.fetch_member(client.user.id)
    except (discord.NotFound, discord.Forbidden):
        yield (
            False,
            f"The bot is no longer in server {server_id}: invite it again, or let its data expire.",
        )
        return
    say = Words()
    for schedule in group:
        there = await permissions.in_channel(guild, me, schedule.channel_id)
        problems = report.problems(say, schedule, guild, there)
        name = f"{guild.name}, schedule {report.summary(say, schedule)}"
        yield not problems, f"{name}: {say.sentences(*problems) or say('schedule.healthy')}"
