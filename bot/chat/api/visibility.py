"""Who can see a channel, even if it is a private thread or one that has been archived."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.chat.api.permissions import Channel
from bot.recent import Recent

Found = TypeVar("Found")

_THREAD_KEPT_SECONDS, _MEMBER_KEPT_SECONDS = 300, 30


class Visibility:
    def __init__(self) -> None:
        self._guilds = Recent[discord.Guild | None](_MEMBER_KEPT_SECONDS)
        self._threads = Recent[Channel | None](_THREAD_KEPT_SECONDS)
        self._deleted = Recent[bool](_MEMBER_KEPT_SECONDS)
        self._members = Recent[discord.Member | None](_MEMBER_KEPT_SECONDS)
        self._thread_members = Recent[discord.ThreadMember | None](_MEMBER_KEPT_SECONDS)

    async def guild(self, client: discord.Client, guild_id: int) -> discord.Guild | None:
        """Even one that is on another process's shard."""
        return client.get_guild(guild_id) or await self._guilds.get(
            guild_id, lambda: _or_none(_fetch_with_channels(client, guild_id))
        )

    async def can_see(self, member: discord.Member | discord.User, channel_id: int) -> bool:
        if not isinstance(member, discord.Member):
            return False
        channel = member.guild.get_channel_or_thread(channel_id) or await self._threads.get(
            channel_id, lambda: _or_none(member.guild.fetch_channel(channel_id))
        )
        if not isinstance(channel, discord.Thread):
            return bool(channel and channel.permissions_for(member).view_channel)
        parent = member.guild.get_channel(channel.parent_id)
        if not parent or not (granted := parent.permissions_for(member)).view_channel:
            return False
        if granted.manage_threads or not channel.is_private():
            return True
        key = channel_id, member.id
        return bool(
            await self._thread_members.get(key, lambda: _or_none(channel.fetch_member(member.id)))
        )

    async def can_user_see(self, guild: discord.Guild, user_id: int, channel_id: int) -> bool:
        """Of somebody who is not here."""
        key = guild.id, user_id
        member = await self._members.get(key, lambda: _or_none(guild.fetch_member(user_id)))
        return bool(member and await self.can_see(member, channel_id))

    async def is_deleted(self, guild: discord.Guild, channel_id: int) -> bool:
        if guild.get_channel_or_thread(channel_id):
            return False
        return await self._deleted.get(channel_id, lambda: _is_not_found(guild, channel_id))


def is_public(guild: discord.Guild, channel_id: int) -> bool:
    channel: Channel | None = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return bool(channel and channel.permissions_for(guild.default_role).view_channel)


async def _fetch_with_channels(client: discord.Client, guild_id: int) -> discord.Guild:
    guild = await client.fetch_guild(guild_id, with_counts=False)
    for channel in await guild.fetch_channels():
        guild._add_channel(channel)
    return guild


async def _is_not_found(guild: discord.Guild, channel_id: int) -> bool:
    with suppress(discord.Forbidden):
        try:
            await guild.fetch_channel(channel_id)
        except discord.NotFound:
            return True
    return False


async def _or_none(request: Awaitable[Found]) -> Found | None:
    with suppress(discord.NotFound, discord.Forbidden):
        return await request
    return None
