"""Telling an admin that a fault has paused their schedule."""

import logging
import secrets
from contextlib import suppress

import discord

from bot.chat.api import permissions
from bot.chat.api.connecting import FAILURES
from bot.chat.calls.call import Client
from bot.chat.delivery.inboxes import Inboxes
from bot.chat.schedules import report
from bot.chat.ui import language
from bot.chat.ui.message import Message, inert, lines
from bot.game.delivery.courier import NotYet
from bot.game.servers import servers
from bot.store.models import Schedule

log = logging.getLogger(__name__)

_TRIES = 4


async def warn(client: Client, inboxes: Inboxes, schedule: Schedule) -> None:
    """By direct message, or failing that in the server's system channel."""
    if not (guild := client.get_guild(schedule.server_id)):
        return
    try:
        server = await servers.get(client.services.database, guild.id)
        say = language.for_channel(server, schedule.locale, guild)
        there = await permissions.in_channel(guild, guild.me, schedule.channel_id)
        text = lines(
            say("fault.paused", server=inert(guild.name), channel=f"<#{schedule.channel_id}>"),
            inert(report.summary(say, schedule)),
            *report.problems(say, schedule, guild, there),
        )
        if not schedule.admin_id or not await _tell(inboxes, schedule.admin_id, Message(text)):
            await _tell_server(guild, Message(text))
    except Exception as error:
        log.warning("Could not tell server %s of a paused schedule: %r", guild.id, error)


async def _tell(inboxes: Inboxes, admin_id: int, message: Message) -> bool:
    with suppress(*FAILURES):
        for _ in range(_TRIES):
            await inboxes.wait_for_turn()
            with suppress(NotYet):
                await inboxes.send(admin_id, message, secrets.token_hex(8))
                return True
    return False


async def _tell_server(guild: discord.Guild, message: Message) -> None:
    for channel in guild.public_updates_channel, guild.system_channel, *guild.text_channels:
        if channel and channel.permissions_for(guild.me).send_messages:
            await channel.send(**message.to_send())
            return
