"""Carrying the scheduler's posts to Discord."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import discord

from bot.chat import announcements, language, permissions, schedule_report, watch
from bot.chat.call import Client
from bot.chat.message import FILE_STEM, inert, lines
from bot.game import servers
from bot.game.delivery.courier import CHANNEL_GONE, Lost, Postponed
from bot.game.delivery.outbox import Parcel
from bot.store.models import Purpose, Schedule

log = logging.getLogger(__name__)

_CLOCK_SKEW_SECONDS, _HISTORY_MESSAGES = 300, 2_000
_NOT_DISCORDS_OWN = {0, 40333}  # a proxy or Cloudflare stood in the way
_FAULTS = {
    10003: CHANNEL_GONE,
    10004: servers.REMOVED,
    50083: permissions.THREAD_LOCKED,
    160005: permissions.THREAD_LOCKED,
}


class DiscordCourier:
    def __init__(self, client: Client) -> None:
        self._client, self._services = client, client.services
        self._workers = client.services.workers.urgent()

    async def send(self, parcel: Parcel) -> int | None:
        post, round, server, schedule, puzzle = parcel
        services, guild = self._services, self._client.get_guild(server.id)
        database, workers = services.database, self._workers
        say = language.for_channel(server, round.locale, guild)
        channel = self._client.get_partial_messageable(post.channel_id, guild_id=server.id)
        origin = self._client.get_partial_messageable(puzzle.channel_id, guild_id=server.id)
        original = origin.get_partial_message(puzzle.message_id or 0)
        mentions = discord.AllowedMentions.none()
        if post.purpose == Purpose.COUNT:
            embed = await announcements.puzzle_embed(database, say, round)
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
        await _require_access(guild, post.channel_id)
        if post.purpose == Purpose.PUZZLE:
            services.server_cache.forget(server.id)
            ping = ""
            if schedule and schedule.role_id == server.id:  # the @everyone role has the server's id
                ping, mentions.everyone = "@everyone", True
            elif schedule and schedule.role_id:
                ping, mentions.roles = f"<@&{schedule.role_id}>", [discord.Object(schedule.role_id)]
            message = await announcements.puzzle(database, workers, say, round, ping)
        elif post.purpose == Purpose.REVEAL:
            # A link, since a reply would need Read Message History and the post to be there still.
            link = f"https://discord.com/channels/{server.id}/{origin.id}/{original.id}"
            await services.underway.answers_stored(server.id)
            now = services.clock()
            message = await announcements.reveal(database, workers, say, round, now, link)
        else:
            await services.underway.answers_stored(server.id)
            message = await announcements.podium(database, say, round)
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
            server = await servers.get(self._services.database, guild.id)
            say = language.for_channel(server, schedule.locale, guild)
            access = await permissions.access_to(guild, guild.me, schedule.channel_id)
            text = lines(
                say("fault.paused", server=inert(guild.name), channel=f"<#{schedule.channel_id}>"),
                inert(schedule_report.summary(say, schedule)),
                *schedule_report.problems(say, schedule, guild, access),
            )
            if not await self._tell_admin(schedule.admin_id, text):
                await self._tell_server(guild, text)
        except Exception as error:
            log.warning("Could not tell server %s of a paused schedule: %r", guild.id, error)

    async def can_post(self, schedule: Schedule) -> bool | None:
        guild = self._client.get_guild(schedule.server_id)
        if guild is None or guild.unavailable:
            return False
        access = permissions.cached_access(guild, schedule.channel_id)
        return not access.blocker if access else None

    async def time(self) -> int | None:
        client, seen = self._client, self._services.watch
        if client.is_connected and not seen.replies_fail and await watch.api_answers(client):
            return seen.time or self._services.clock()
        return None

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


async def _require_access(guild: discord.Guild | None, channel_id: int) -> None:
    """Asked first, since without Embed Links Discord may take a post and strip it."""
    if guild and guild.me:  # else it is unavailable, or gone, and Discord will say which
        with _sorting_faults():
            access = await permissions.access_to(guild, guild.me, channel_id)
        if access.blocker:
            raise Lost(access.blocker)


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
        by_status = {403: permissions.NO_ACCESS, 404: CHANNEL_GONE}
        if not (fault := _FAULTS.get(error.code) or by_status.get(error.status)):
            log.error("Discord refused a post: %s", error)
        raise Lost(fault or permissions.REFUSED) from error
