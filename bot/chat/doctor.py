"""Checking an installation without starting the bot. Each finding is a verdict and a sentence."""

from collections.abc import AsyncIterator, Sequence
from itertools import groupby

import discord

from bot.chat import checkup, connecting, permissions
from bot.game import schedules
from bot.settings import Settings, SetupError
from bot.store.models import Schedule
from bot.store.schema import newest_format, opened, stored_format
from bot.text.words import Words

Finding = tuple[bool, str]


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    stored: Sequence[Schedule] = ()
    try:
        state, stored = await _database(settings)
        yield True, state
    except SetupError as error:
        yield False, str(error)
    if not settings.token:
        yield False, "There is no token: run `tenstick bot` in a terminal, or set DISCORD_TOKEN."
        return
    connecting.aim(settings)
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            with connecting.explaining():
                await client.login(settings.token)
                invite = permissions.invite_link(client.application_id or 0)
                yield True, f"The token is that of {client.user}. Invite it with {invite}"
                if client.application and client.application.interactions_endpoint_url:
                    yield (
                        False,
                        "Commands go elsewhere: clear the application's Interactions Endpoint URL.",
                    )
                for server_id, group in groupby(stored, lambda schedule: schedule.server_id):
                    async for finding in _schedules(client, server_id, list(group)):
                        yield finding
    except SetupError as error:
        yield False, str(error)


async def _database(settings: Settings) -> tuple[str, Sequence[Schedule]]:
    """It only reads: migrating is left to the bot."""
    if not (version := await stored_format(settings.database_url)):
        return "The database will be created when the bot starts.", ()
    if version != newest_format():
        return f"The database will be migrated from format {version} when the bot starts.", ()
    async with opened(settings.database_url) as database:
        return f"The database {database.name} opens.", await schedules.everywhere(database)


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
        access = await permissions.access_to(guild, me, schedule.channel_id)
        problems = checkup.problems(say, schedule, guild, access)
        name = f"{guild.name}, schedule {checkup.summary(say, schedule)}"
        yield not problems, f"{name}: {say.sentences(*problems) or say('schedule.healthy')}"
