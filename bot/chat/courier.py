"""Carrying the scheduler's posts to Discord."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.chat import announcements, checkup, permissions
from bot.chat.call import Client, server_words
from bot.chat.message import FILE_STEM, inert, lines
from bot.game import servers
from bot.game.outbox import Parcel
from bot.game.scheduler import Lost, Postponed
from bot.store.models import Purpose, Schedule

log = logging.getLogger(__name__)

_CLOCK_SKEW_SECONDS, _HISTORY_MESSAGES = 300, 2_000
_NOT_DISCORDS_OWN = {0, 40333}  # a proxy or Cloudflare stood in the way
_FAULTS = {
    10003: permissions.CHANNEL_GONE,
    10004: servers.REMOVED,
    50083: permissions.THREAD_LOCKED,
    160005: permissions.THREAD_LOCKED,
}


class DiscordCourier:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._services = replace(client.services, workers=client.services.workers.urgent())

    async def send(self, parcel: Parcel) -> int | None:
        post, round, server, schedule, puzzle = parcel
        services, say = self._services, server_words(server, self._client.get_guild(server.id))
        channel = self._client.get_partial_messageable(post.channel_id, guild_id=server.id)
        origin = self._client.get_partial_messageable(puzzle.channel_id, guild_id=server.id)
        original = origin.get_partial_message(puzzle.message_id or 0)
        mentions = discord.AllowedMentions.none()
        if post.purpose == Purpose.COUNT:
            embed = await announcements.puzzle_embed(services, say, round)
            with _sorting_faults():
                await original.edit(embed=embed.set_image(url=f"attachment://{FILE_STEM}.png"))
            return None
        if post.purpose == Purpose.THREAD:
            with _sorting_faults():
                name = announcements.title(say, round)
                await self._client.http.start_thread_with_message(
                    channel.id, original.id, name=name, auto_archive_duration=1440
                )
            return None
        self._require_permissions(server.id, post.channel_id)
        if post.purpose == Purpose.PUZZLE:
            services.glances.forget(server.id)
            ping = ""
            if schedule and schedule.role_id == server.id:  # the @everyone role has the server's id
                ping, mentions.everyone = "@everyone", True
            elif schedule and schedule.role_id:
                ping, mentions.roles = f"<@&{schedule.role_id}>", [discord.Object(schedule.role_id)]
            message = await announcements.puzzle(services, say, round, ping)
        elif post.purpose == Purpose.REVEAL:
            # A link, since a reply would need Read Message History and the post to be there still.
            link = f"https://discord.com/channels/{server.id}/{origin.id}/{original.id}"
            message = await announcements.reveal(services, say, round, link)
        else:
            message = await announcements.podium(services, say, round)
        with _sorting_faults():
            sent: discord.Message = await channel.send(
                nonce=parcel.nonce, allowed_mentions=mentions, **message.to_send()
            )
        return sent.id

    async def find(self, parcel: Parcel) -> int | None:
        post = parcel.post
        marker = announcements.marker(parcel.round, Purpose(post.purpose))
        since = datetime.fromtimestamp((post.first_claimed_at or 0) - _CLOCK_SKEW_SECONDS, UTC)
        channel = self._client.get_partial_messageable(post.channel_id, guild_id=post.server_id)
        # Where history cannot be read, the nonce is the only guard left.
        with suppress(Lost), _sorting_faults():
            async for message in channel.history(after=since, limit=_HISTORY_MESSAGES):
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = (getattr(item, "custom_id", None) for row in rows for item in row.children)
                if message.author == self._client.user and marker in ids:
                    return message.id
        return None

    async def warn(self, schedule: Schedule) -> None:
        """By direct message, or failing that in the server's system channel."""
        guild = self._client.get_guild(schedule.server_id)
        if guild is None:
            return
        try:
            say = server_words(await servers.get(self._services.database, guild.id), guild)
            access = await permissions.access_to(guild, guild.me, schedule.channel_id)
            text = lines(
                say("fault.paused", server=inert(guild.name), channel=f"<#{schedule.channel_id}>"),
                inert(checkup.summary(say, schedule)),
                *checkup.problems(say, schedule, guild, access),
            )
            if not await self._tell_admin(schedule.admin_id, text):
                await self._tell_server(guild, text)
        except Exception as error:
            log.warning("Could not tell server %s of a paused schedule: %r", guild.id, error)

    def _require_permissions(self, server_id: int, channel_id: int) -> None:
        """Asked of the cache, since without Embed Links Discord may take a post and strip it."""
        guild = self._client.get_guild(server_id)
        if guild and guild.me and (channel := guild.get_channel_or_thread(channel_id)):
            is_thread = isinstance(channel, discord.Thread)
            if permissions.Access(channel.permissions_for(guild.me), is_thread).lacking():
                raise Lost(permissions.NO_ACCESS)

    async def _tell_admin(self, admin_id: int | None, text: str) -> bool:
        if admin_id:
            with suppress(discord.HTTPException):
                await (await self._client.create_dm(discord.Object(admin_id))).send(text)
                return True
        return False

    async def _tell_server(self, guild: discord.Guild, text: str) -> None:
        for channel in guild.public_updates_channel, guild.system_channel, *guild.text_channels:
            if channel and channel.permissions_for(guild.me).send_messages:
                await channel.send(text)
                return


@contextmanager
def _sorting_faults() -> Iterator[None]:
    """Tell apart refusals that would only be repeated: enough of those earn a ban."""
    try:
        yield
    except discord.RateLimited as error:
        raise Postponed(error.retry_after) from error
    except discord.HTTPException as error:
        if (
            error.status in {401, 408, 429}
            or error.status >= 500
            or error.code in _NOT_DISCORDS_OWN
        ):
            raise
        by_status = {403: permissions.NO_ACCESS, 404: permissions.CHANNEL_GONE}
        if not (fault := _FAULTS.get(error.code) or by_status.get(error.status)):
            log.error("Discord refused a post: %s", error)
        raise Lost(fault or permissions.REFUSED) from error
