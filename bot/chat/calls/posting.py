"""Whether the bot can post in a channel, asked before a command promises that it will."""

import discord

from bot.chat.api.permissions import ChannelPermissions, in_channel, named
from bot.chat.calls.call import Call
from bot.errors import Restarting
from solver import BadInput


async def require_postable(
    call: Call,
    channel_id: int,
    *,
    thread: bool = False,
    role: discord.Role | None = None,
    as_text: bool = False,
) -> None:
    there = await permissions_in(call, channel_id)
    if there.fault:
        raise BadInput(there.fault)
    if thread and there.why_no_threads:
        raise BadInput(there.why_no_threads)
    if lacking := there.lacking(thread=thread, role=role, as_text=as_text):
        raise BadInput("lacking", permissions=named(call.say, lacking))


async def permissions_in(call: Call, channel_id: int) -> ChannelPermissions:
    guild = call.interaction.client.get_guild(call.server_id)
    if not guild or not guild.me:  # the gateway has named it, but not yet described it
        raise Restarting("restarting")
    return await in_channel(guild, guild.me, channel_id)
