"""What the bot needs in a channel, and what it lacks there."""

from typing import NamedTuple

import discord

from bot.game.rounds.posts import CHANNEL_GONE
from bot.i18n.words import Words

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
)
THREAD_LOCKED, THREAD_CLOSED = "thread-locked", "thread-closed"
NO_ACCESS, HIDDEN, REFUSED = "no-access", "hidden", "refused"
NO_FREE_TAG, TWO_FACTOR = "no-free-tag", "two-factor"

Channel = discord.abc.GuildChannel | discord.Thread


class ChannelPermissions(NamedTuple):
    """What the bot may do in one channel."""

    granted: discord.Permissions
    is_thread: bool = False
    is_voice: bool = False
    is_forum: bool = False
    fault: str | None = None

    def lacking(
        self, *, thread: bool = False, role: discord.Role | None = None, as_text: bool = False
    ) -> list[str]:
        """The permissions that a post needs, with a discussion thread and a role to ping."""
        send = "send_messages_in_threads" if self.is_thread else "send_messages"
        needed = ["view_channel", send, *([] if as_text else ["attach_files", "embed_links"])]
        if self.is_voice:
            needed.append("connect")
        if self.is_forum:
            needed.append("send_messages_in_threads")
        elif thread and not self.why_no_threads:
            needed += ["create_public_threads", "send_messages_in_threads"]
        if role and not role.mentionable:
            needed.append("mention_everyone")
        return [name for name in needed if not getattr(self.granted, name)]

    @property
    def why_no_threads(self) -> str | None:
        return (
            "thread-in-thread" if self.is_thread else "thread-in-voice" if self.is_voice else None
        )

    @property
    def blocker(self) -> str | None:
        """The fault that stops any post."""
        return self.fault or (NO_ACCESS if self.lacking() else None)


async def in_channel(
    guild: discord.Guild, me: discord.Member, channel_id: int
) -> ChannelPermissions:
    """From the cache if it can be. That lacks archived threads, and keeps private ones too long."""
    channel = guild.get_channel_or_thread(channel_id)
    try:
        if channel is None or _is_private_thread(channel):
            channel = await guild.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread) and not channel.parent:  # `doctor` has no cache
            return _of(channel, await guild.fetch_channel(channel.parent_id), me)
    except discord.NotFound:
        return ChannelPermissions(discord.Permissions.none(), fault=CHANNEL_GONE)
    except discord.Forbidden:
        if channel is None:  # Discord does not say whether it is a channel or a thread
            return ChannelPermissions(discord.Permissions.none(), fault=HIDDEN)
        return ChannelPermissions(discord.Permissions.none(), is_thread=True, fault=THREAD_CLOSED)
    return _of(channel, _source(channel), me)


def cached(guild: discord.Guild, channel_id: int) -> ChannelPermissions | None:
    channel = guild.get_channel_or_thread(channel_id)
    return _of(channel, _source(channel), guild.me) if channel and guild.me else None


def _of(channel: Channel, source: Channel | None, me: discord.Member) -> ChannelPermissions:
    if not isinstance(source, discord.abc.GuildChannel):
        return ChannelPermissions(discord.Permissions.none(), fault=CHANNEL_GONE)
    # Without a channel's implied denials, which a thread does not inherit and no admin can mend.
    granted = discord.abc.GuildChannel.permissions_for(source, me)
    if isinstance(channel, discord.Thread):
        is_locked = channel.locked and not granted.manage_threads
        return ChannelPermissions(
            granted, is_thread=True, fault=THREAD_LOCKED if is_locked else None
        )
    if isinstance(channel, discord.ForumChannel):
        is_stuck = channel.flags.require_tag and not usable_tags(channel, granted)
        return ChannelPermissions(granted, is_forum=True, fault=NO_FREE_TAG if is_stuck else None)
    return ChannelPermissions(
        granted, is_voice=isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    )


def usable_tags(
    forum: discord.ForumChannel, granted: discord.Permissions
) -> list[discord.ForumTag]:
    """The moderated ones last."""
    tags = sorted(forum.available_tags, key=lambda tag: tag.moderated)
    return [tag for tag in tags if not tag.moderated or granted.manage_threads]


def _source(channel: Channel) -> Channel | None:
    """Where its permissions are set."""
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _is_private_thread(channel: Channel) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def role_fault(guild: discord.Guild, role_id: int) -> str | None:
    """Why the bot cannot give a role to anyone, as the name of its words."""
    if not (role := guild.get_role(role_id)):
        return "role-gone"
    if role.is_default() or role.managed:
        return "role-fixed"
    if not guild.me.guild_permissions.manage_roles:
        return "no-manage-roles"
    return "role-too-high" if role >= guild.me.top_role else None


def named(say: Words, permissions: list[str]) -> str:
    return say.listed(say(f"permission.{name}") for name in permissions)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE)
