"""What the bot needs in a channel, and what it lacks there."""

from typing import NamedTuple

import discord

from bot.text.words import Words

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
)
CHANNEL_GONE, THREAD_LOCKED, NO_ACCESS, REFUSED = (
    "channel-gone",
    "thread-locked",
    "no-access",
    "refused",
)


class Access(NamedTuple):
    """The bot's standing in one channel."""

    granted: discord.Permissions
    is_thread: bool = False
    fault: str | None = None

    def lacking(self, *, thread: bool = False, role: discord.Role | None = None) -> list[str]:
        """The permissions that a post needs, with a discussion thread and a role to ping."""
        send = "send_messages_in_threads" if self.is_thread else "send_messages"
        needed = ["view_channel", send, "attach_files", "embed_links"]
        needed += ["create_public_threads"] * (thread and not self.is_thread)
        needed += ["mention_everyone"] * bool(role and not role.mentionable)
        return [name for name in needed if not getattr(self.granted, name)]


async def access_to(guild: discord.Guild, me: discord.Member, channel_id: int) -> Access:
    """From the cache if it can be, but an archived thread is not there."""
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        if not isinstance(channel, discord.Thread):
            return Access(channel.permissions_for(me))
        # A thread works out its permissions from its parent, which `doctor` has no cache of.
        source = channel if channel.parent else await guild.fetch_channel(channel.parent_id)
    except discord.NotFound:
        return Access(discord.Permissions.none(), fault=CHANNEL_GONE)
    except discord.Forbidden:
        return Access(discord.Permissions.none())
    granted = source.permissions_for(me)
    return Access(
        granted, True, THREAD_LOCKED if channel.locked and not granted.manage_threads else None
    )


def named(say: Words, permissions: list[str]) -> str:
    return say.listed(say(f"permission.{name}") for name in permissions)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE)
