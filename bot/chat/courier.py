"""Carrying the scheduler's posts to Discord."""

import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.chat import (
    announcements,
    forums,
    language,
    notices,
    pauses,
    permissions,
    plain,
    roles,
    sight,
    watch,
)
from bot.chat.call import Client
from bot.chat.faults import DIRECT_MESSAGES_CLOSED, sorting_faults
from bot.chat.inboxes import Inboxes
from bot.chat.message import Message, lines
from bot.drawing.files import Picture
from bot.game import races, recaps, reminders
from bot.game.delivery.courier import Lost
from bot.game.delivery.outbox import Parcel
from bot.i18n.words import Words
from bot.play.service import puzzle_in
from bot.play.view import View, title
from bot.store.models import Post, Purpose, Schedule
from bot.workers.pool import Lane

log = logging.getLogger(__name__)

_CLOCK_SKEW_SECONDS, _HISTORY_MESSAGES = 300, 2_000
_NO_SUCH_CHANNEL, _ALREADY_PUBLISHED, _HAS_A_THREAD = 10003, 40033, 160004
_FORUM_POSTS = {Purpose.PUZZLE, Purpose.RECAP}  # the rest go into their round's


class DiscordCourier:
    def __init__(self, client: Client) -> None:
        self._client, self._services = client, client.services
        self._database, self._workers = client.services.database, client.services.workers.urgent()
        self._inboxes = Inboxes(client)

    async def send(self, parcel: Parcel) -> int | None:
        post, round, server, _, _ = parcel
        guild = self._client.get_guild(server.id)
        say = language.for_channel(server, round.locale, guild)
        if post.purpose == Purpose.COUNT:
            await self._edit(say, parcel)
            return None
        if post.purpose == Purpose.ROLES:
            await self._pass_on_role(say, parcel)
            return None
        if post.purpose == Purpose.REMINDER:
            return await self._remind(parcel)
        granted = await _require_access(guild, post.channel_id, as_text=not parcel.schedule)
        forum = self._forum(post)
        if post.purpose == Purpose.THREAD:
            if forum:
                return None
            with sorting_faults(_HAS_A_THREAD):
                await self._client.http.start_thread_with_message(
                    post.channel_id,
                    parcel.puzzle.message_id or 0,
                    name=title(say, round),
                    auto_archive_duration=1440,
                )
        message, *_ = plain.within(granted, say, await self._written(say, parcel))
        mentions = _pinged(parcel)[1]
        # In a forum, a round's post may have been deleted while the forum itself is fine.
        with sorting_faults(*[_NO_SUCH_CHANNEL] if forum else ()):
            if forum and self._starts_a_forum_post(parcel):
                return await forums.post(
                    forum, (message.embed and message.embed.title) or "", message, mentions
                )
            sent: discord.Message = await self._channel(parcel).send(
                nonce=parcel.nonce, allowed_mentions=mentions, **message.to_send()
            )
            if post.purpose == Purpose.PUZZLE and View(round, round.opens_at).is_raced:
                await races.note_shown(self._database, round, self._services.timer())
            return sent.id
        return None

    async def find(self, parcel: Parcel) -> int | None:
        marker = announcements.marker(parcel.round, Purpose(parcel.post.purpose))
        # Where history cannot be read, the nonce is the only guard left.
        with suppress(Lost), sorting_faults():
            if not (history := await self._since_first_try(parcel)):
                return None
            async for message in history:
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = (getattr(item, "custom_id", None) for row in rows for item in row.children)
                if message.author == self._client.user and marker in ids:
                    return message.id
        return None

    def is_public(self, parcel: Parcel) -> bool:
        guild = self._client.get_guild(parcel.server.id)
        return bool(guild and sight.is_public(guild, parcel.post.channel_id))

    def will_publish(self, parcel: Parcel) -> bool:
        channel = self._cached_channel(parcel.post)
        is_news = isinstance(channel, discord.TextChannel) and channel.is_news()
        return is_news and View(parcel.round, self._services.clock()).is_scheduled

    async def publish(self, parcel: Parcel) -> None:
        with sorting_faults(_ALREADY_PUBLISHED):
            await self._client.http.publish_message(
                parcel.post.channel_id, parcel.post.message_id or 0
            )

    async def warn(self, schedule: Schedule) -> None:
        await pauses.warn(self._client, self._inboxes, schedule)

    async def can_post(self, schedule: Schedule) -> bool | None:
        guild = self._client.get_guild(schedule.server_id)
        if guild is None or guild.unavailable:
            return False
        access = permissions.cached_access(guild, schedule.channel_id)
        return not access.blocker if access else None

    async def time(self) -> int | None:
        client, seen = self._client, self._services.watch
        is_reachable = client.is_connected and await watch.api_answers(client)
        now = self._services.clock()
        await self._services.downtime.beat(client.served, now, is_reachable=is_reachable)
        return (seen.time or now) if is_reachable and not seen.replies_fail else None

    async def _written(self, say: Words, parcel: Parcel) -> Message:
        post, round, server, _, _ = parcel
        services, database, workers = self._services, self._database, self._workers
        if post.purpose == Purpose.HELLO:
            return await notices.hello(workers, say, round)
        if post.purpose == Purpose.THREAD:
            return notices.thread_opening(say, View(round, round.opens_at))
        if post.purpose == Purpose.PUZZLE:
            services.server_cache.forget(server.id)
            text = self._above_puzzle(say, parcel)
            view = View(round, services.clock())
            picture = await workers.run(Lane.STEADY, puzzle_in(round).picture)
            return await announcements.post(services, say, view, text, picture)
        await services.underway.answers_stored(server.id)
        if post.purpose == Purpose.REVEAL:
            # A link, since a reply would need Read Message History and the post to be there still.
            link = self._original(parcel).jump_url
            return await announcements.reveal(database, workers, say, round, services.clock(), link)
        if post.purpose == Purpose.PODIUM:
            return await announcements.podium(database, say, View(round, services.clock()))
        week = await recaps.of_week(database, server, round, services.clock())
        return await notices.recap(
            workers, say, round, week, roles.note(say, self._client.get_guild(server.id), server)
        )

    def _above_puzzle(self, say: Words, parcel: Parcel) -> str:
        is_in_forum = self._forum(parcel.post)
        return lines(_pinged(parcel)[0], say("round.spoilers") if is_in_forum else "")

    async def _edit(self, say: Words, parcel: Parcel) -> None:
        view = View(parcel.round, self._services.clock())
        text = self._above_puzzle(say, parcel._replace(post=parcel.puzzle))
        uploaded = Picture(b"", "png")  # stands for the one that the post has
        whole = await announcements.post(self._services, say, view, text, uploaded)
        guild = self._client.get_guild(parcel.server.id)
        access = guild and permissions.cached_access(guild, parcel.puzzle.channel_id)
        message = plain.within(access.granted, say, whole)[0] if access else whole
        parts = message.to_edit()
        del parts["attachments"]
        if message is whole and not view.is_over:  # to edit its text would be to undo its ping
            del parts["content"]
        with sorting_faults():
            await self._original(parcel).edit(**parts)

    async def _remind(self, parcel: Parcel) -> int | None:
        post, guild = parcel.post, self._client.get_guild(parcel.server.id)
        say = Words(await reminders.locale_of(self._database, post.server_id, post.user_id))
        await self._inboxes.take_turn(post.user_id, parcel.round.closes_at or 0)
        try:
            with sorting_faults():
                sees = self._services.sight.can_user_see
                if not guild or not await sees(guild, post.user_id, post.channel_id):
                    return None
                link = self._original(parcel).jump_url
                message = notices.reminder(say, parcel.round, guild.name, link)
                return await self._inboxes.send(post.user_id, message, parcel.nonce)
        except Lost as lost:
            if lost.fault == DIRECT_MESSAGES_CLOSED:
                await reminders.stop(self._database, post.server_id, post.user_id)
            raise
        return None

    async def _pass_on_role(self, say: Words, parcel: Parcel) -> None:
        """If Discord refuses, the week's channel is told why."""
        try:
            await roles.pass_on(self._client, self._database, parcel.server, parcel.round)
        except Lost as lost:
            log.warning("Could not give the winners' role in %s: %s", parcel.server.id, lost.fault)
            with sorting_faults():
                message = Message(roles.refusal(say, lost.fault))
                await self._channel(parcel).send(nonce=parcel.nonce, **message.to_send())

    async def _since_first_try(self, parcel: Parcel) -> AsyncIterator[discord.Message] | None:
        post = parcel.post
        since = datetime.fromtimestamp((post.first_claimed_at or 0) - _CLOCK_SKEW_SECONDS, UTC)
        forum = self._forum(post)
        if post.user_id:  # an inbox is stored before anything is sent to it
            inbox = await self._inboxes.known(post.user_id)
            return inbox.history(after=since, limit=_HISTORY_MESSAGES) if inbox else None
        if forum and self._starts_a_forum_post(parcel):
            return forums.first_messages(forum, since)
        return self._channel(parcel).history(after=since, limit=_HISTORY_MESSAGES)

    def _cached_channel(self, post: Post) -> discord.abc.GuildChannel | None:
        """By way of its server, since the client's `get_channel` looks through them all."""
        guild = self._client.get_guild(post.server_id)
        return guild.get_channel(post.channel_id) if guild else None

    def _forum(self, post: Post) -> discord.ForumChannel | None:
        channel = self._cached_channel(post)
        return channel if isinstance(channel, discord.ForumChannel) else None

    def _starts_a_forum_post(self, parcel: Parcel) -> bool:
        is_elsewhere = parcel.post.channel_id != parcel.puzzle.channel_id
        return parcel.post.purpose in _FORUM_POSTS or is_elsewhere

    def _channel(self, parcel: Parcel) -> discord.PartialMessageable:
        """A thread has the id of the message that it grew from."""
        post = parcel.post
        is_in_thread = post.purpose == Purpose.THREAD or self._forum(post)
        channel_id = (is_in_thread and parcel.puzzle.message_id) or post.channel_id
        return self._client.get_partial_messageable(channel_id, guild_id=post.server_id)

    def _original(self, parcel: Parcel) -> discord.PartialMessage:
        channel = self._channel(parcel._replace(post=parcel.puzzle))
        return channel.get_partial_message(parcel.puzzle.message_id or 0)


async def _require_access(
    guild: discord.Guild | None, channel_id: int, *, as_text: bool
) -> discord.Permissions:
    """Asked first, since without Embed Links Discord may take a post and strip it.

    A schedule pauses for that and tells its admin. Any other post has nobody to tell.
    """
    if not guild or not guild.me:  # it is unavailable, or gone, and Discord will say which
        return permissions.INVITE
    with sorting_faults():
        access = await permissions.access_to(guild, guild.me, channel_id)
    if access.fault or access.lacking(as_text=as_text):
        raise Lost(access.fault or permissions.NO_ACCESS)
    return access.granted


def _pinged(parcel: Parcel) -> tuple[str, discord.AllowedMentions]:
    """The role that an admin chose, or the friend who is challenged."""
    mentions, role_id = discord.AllowedMentions.none(), parcel.schedule and parcel.schedule.role_id
    if parcel.post.purpose != Purpose.PUZZLE:
        return "", mentions
    if opponent_id := parcel.round.opponent_id:
        mentions.users = [discord.Object(opponent_id)]
        return f"<@{opponent_id}>", mentions
    if role_id == parcel.server.id:  # the @everyone role has the server's id
        mentions.everyone = True
        return "@everyone", mentions
    if role_id:
        mentions.roles = [discord.Object(role_id)]
    return f"<@&{role_id}>" if role_id else "", mentions
