"""Carrying the scheduler's posts to Discord."""

import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.chat.api import permissions, visibility, watch
from bot.chat.api.faults import DIRECT_MESSAGES_CLOSED, sorting_faults
from bot.chat.calls.call import Client
from bot.chat.challenges import duel_card
from bot.chat.delivery import forums, pauses
from bot.chat.delivery.inboxes import Inboxes
from bot.chat.rounds import messages
from bot.chat.runs import morning
from bot.chat.schedules import hello, remind
from bot.chat.scores import recap
from bot.chat.servers import winners_role
from bot.chat.ui import language, plain
from bot.chat.ui.message import Message, lines
from bot.drawing.files import Picture
from bot.game.challenges.duels import DuelState
from bot.game.delivery.courier import Lost
from bot.game.delivery.outbox import ClaimedPost
from bot.game.rounds import races
from bot.game.schedules import reminders
from bot.game.scores import recaps
from bot.game.servers import servers
from bot.i18n.words import Words
from bot.play.view import View, puzzle_in, title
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

    async def send(self, claimed: ClaimedPost) -> int | None:
        post, round, server, _, _ = claimed
        guild = self._client.get_guild(server.id)
        say = language.for_channel(server, round.locale, guild)
        if post.purpose == Purpose.COUNT:
            await self._edit(say, claimed)
            return None
        if post.purpose == Purpose.ROLES:
            await self._pass_on_role(say, claimed)
            return None
        if post.purpose == Purpose.REMINDER:
            return await self._remind(claimed)
        granted = await _require_postable(guild, post.channel_id, as_text=not claimed.schedule)
        forum = self._forum(post)
        if post.purpose == Purpose.THREAD:
            if forum:
                return None
            with sorting_faults(_HAS_A_THREAD):
                await self._client.http.start_thread_with_message(
                    post.channel_id,
                    claimed.puzzle.message_id or 0,
                    name=title(say, round),
                    auto_archive_duration=1440,
                )
        message, *_ = plain.within(granted, say, await self._written(say, claimed))
        mentions = _pinged(claimed)[1]
        # In a forum, a round's post may have been deleted while the forum itself is fine.
        with sorting_faults(*[_NO_SUCH_CHANNEL] if forum else ()):
            if forum and self._starts_a_forum_post(claimed):
                return await forums.post(
                    forum, (message.embed and message.embed.title) or "", message, mentions
                )
            sent: discord.Message = await self._channel(claimed).send(
                nonce=claimed.nonce, allowed_mentions=mentions, **message.to_send()
            )
            if post.purpose == Purpose.PUZZLE and View(round, round.opens_at).is_raced:
                await races.note_shown(self._database, round, self._services.timer())
            return sent.id
        return None

    async def find(self, claimed: ClaimedPost) -> int | None:
        marker = messages.marker(claimed.round, Purpose(claimed.post.purpose))
        # Where history cannot be read, the nonce is the only guard left.
        with suppress(Lost), sorting_faults():
            if not (history := await self._since_first_try(claimed)):
                return None
            async for message in history:
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = (getattr(item, "custom_id", None) for row in rows for item in row.children)
                if message.author == self._client.user and marker in ids:
                    return message.id
        return None

    def is_public(self, claimed: ClaimedPost) -> bool:
        guild = self._client.get_guild(claimed.server.id)
        return bool(guild and visibility.is_public(guild, claimed.post.channel_id))

    def will_publish(self, claimed: ClaimedPost) -> bool:
        channel = self._cached_channel(claimed.post)
        is_news = isinstance(channel, discord.TextChannel) and channel.is_news()
        return is_news and bool(claimed.schedule)

    async def publish(self, claimed: ClaimedPost) -> None:
        with sorting_faults(_ALREADY_PUBLISHED):
            await self._client.http.publish_message(
                claimed.post.channel_id, claimed.post.message_id or 0
            )

    async def warn(self, schedule: Schedule) -> None:
        await pauses.warn(self._client, self._inboxes, schedule)

    async def close_invitation(self, state: DuelState) -> None:
        server_id, channel_id = state.duel.server_id, state.duel.channel_id or 0
        say = language.for_channel(await servers.get(self._database, server_id), state.duel.locale)
        parts = duel_card.brief(say, state, self._services.timer()).to_edit()
        channel = self._client.get_partial_messageable(channel_id, guild_id=server_id)
        with sorting_faults():
            await channel.get_partial_message(state.duel.message_id or 0).edit(**parts)

    async def can_post(self, schedule: Schedule) -> bool | None:
        guild = self._client.get_guild(schedule.server_id)
        if guild is None or guild.unavailable:
            return False
        there = permissions.cached(guild, schedule.channel_id)
        return not there.blocker if there else None

    async def time(self) -> int | None:
        client, seen = self._client, self._services.watch
        is_reachable = client.is_connected and await watch.api_answers(client)
        now = self._services.clock()
        await self._services.downtime.beat(client.served, now, is_reachable=is_reachable)
        return (seen.time or now) if is_reachable and not seen.replies_fail else None

    async def _written(self, say: Words, claimed: ClaimedPost) -> Message:
        post, round, server, _, _ = claimed
        services, database, workers = self._services, self._database, self._workers
        if post.purpose == Purpose.HELLO:
            return await hello.post(workers, say, round)
        if post.purpose == Purpose.THREAD:
            return messages.thread_opening(say, View(round, round.opens_at))
        if post.purpose == Purpose.PUZZLE:
            services.server_cache.forget(server.id)
            text = self._above_puzzle(say, claimed)
            view = View(round, services.clock())
            picture = await workers.run(Lane.STEADY, puzzle_in(round).picture)
            return await self._opening(say, claimed, view, text, picture)
        await services.underway.answers_stored(server.id)
        if post.purpose == Purpose.REVEAL:
            # A link, since a reply would need Read Message History and the post to be there still.
            link = self._original(claimed).jump_url
            return await messages.reveal(database, workers, say, round, services.clock(), link)
        if post.purpose == Purpose.PODIUM:
            return await messages.podium(database, say, View(round, services.clock()))
        week = await recaps.of_week(database, server, round, services.clock())
        return await recap.post(
            workers,
            say,
            round,
            week,
            winners_role.note(say, self._client.get_guild(server.id), server),
        )

    async def _opening(
        self, say: Words, claimed: ClaimedPost, view: View, text: str, picture: Picture
    ) -> Message:
        if not view.is_todays_post:
            return await messages.post(self._services, say, view, text, picture)

        async def can_see(user_id: int) -> bool:
            guild, sees = self._client.get_guild(claimed.server.id), self._services.visibility
            if not guild or not guild.get_channel_or_thread(claimed.puzzle.channel_id):
                return True  # nothing can be told
            return await sees.can_user_see(guild, user_id, claimed.puzzle.channel_id)

        results = await morning.of_insiders(self._database, view, can_see)
        return morning.post(say, view, results, text, picture)

    def _above_puzzle(self, say: Words, claimed: ClaimedPost) -> str:
        is_in_forum = self._forum(claimed.post)
        return lines(
            _pinged(claimed)[0], messages.about_spoilers(say, claimed.round) if is_in_forum else ""
        )

    async def _edit(self, say: Words, claimed: ClaimedPost) -> None:
        view = View(claimed.round, self._services.clock())
        text = self._above_puzzle(say, claimed._replace(post=claimed.puzzle))
        uploaded = Picture(b"", "png")  # stands for the one that the post has
        whole = await self._opening(say, claimed, view, text, uploaded)
        guild = self._client.get_guild(claimed.server.id)
        there = guild and permissions.cached(guild, claimed.puzzle.channel_id)
        message = plain.within(there.granted, say, whole)[0] if there else whole
        parts = message.to_edit()
        del parts["attachments"]
        is_closed = view.is_over and not view.is_todays_post
        if message is whole and not is_closed:  # to edit its text would be to undo its ping
            del parts["content"]
        with sorting_faults():
            await self._original(claimed).edit(**parts)

    async def _remind(self, claimed: ClaimedPost) -> int | None:
        post, guild = claimed.post, self._client.get_guild(claimed.server.id)
        say = Words(await reminders.locale_of(self._database, post.server_id, post.user_id))
        await self._inboxes.take_turn(post.user_id, claimed.round.closes_at or 0)
        try:
            with sorting_faults():
                sees = self._services.visibility.can_user_see
                if guild and View(claimed.round, 0).is_todays_post:
                    message = remind.todays_reminder(say, claimed.round, guild.name)
                elif guild and await sees(guild, post.user_id, post.channel_id):
                    link = self._original(claimed).jump_url
                    message = remind.reminder(say, claimed.round, guild.name, link)
                else:
                    return None
                return await self._inboxes.send(post.user_id, message, claimed.nonce)
        except Lost as lost:
            if lost.fault == DIRECT_MESSAGES_CLOSED:
                await reminders.stop(self._database, post.server_id, post.user_id)
            raise
        return None

    async def _pass_on_role(self, say: Words, claimed: ClaimedPost) -> None:
        """If Discord refuses, the week's channel is told why."""
        try:
            await winners_role.pass_on(self._client, self._database, claimed.server, claimed.round)
        except Lost as lost:
            log.warning("Could not give the winners' role in %s: %s", claimed.server.id, lost.fault)
            with sorting_faults():
                message = Message(winners_role.refusal(say, lost.fault))
                await self._channel(claimed).send(nonce=claimed.nonce, **message.to_send())

    async def _since_first_try(self, claimed: ClaimedPost) -> AsyncIterator[discord.Message] | None:
        post = claimed.post
        since = datetime.fromtimestamp((post.first_claimed_at or 0) - _CLOCK_SKEW_SECONDS, UTC)
        forum = self._forum(post)
        if post.user_id:  # an inbox is stored before anything is sent to it
            inbox = await self._inboxes.known(post.user_id)
            return inbox.history(after=since, limit=_HISTORY_MESSAGES) if inbox else None
        if forum and self._starts_a_forum_post(claimed):
            return forums.first_messages(forum, since)
        return self._channel(claimed).history(after=since, limit=_HISTORY_MESSAGES)

    def _cached_channel(self, post: Post) -> discord.abc.GuildChannel | None:
        """By way of its server, since the client's `get_channel` looks through them all."""
        guild = self._client.get_guild(post.server_id)
        return guild.get_channel(post.channel_id) if guild else None

    def _forum(self, post: Post) -> discord.ForumChannel | None:
        channel = self._cached_channel(post)
        return channel if isinstance(channel, discord.ForumChannel) else None

    def _starts_a_forum_post(self, claimed: ClaimedPost) -> bool:
        is_elsewhere = claimed.post.channel_id != claimed.puzzle.channel_id
        return claimed.post.purpose in _FORUM_POSTS or is_elsewhere

    def _channel(self, claimed: ClaimedPost) -> discord.PartialMessageable:
        """A thread has the id of the message that it grew from."""
        post = claimed.post
        is_in_thread = post.purpose == Purpose.THREAD or self._forum(post)
        channel_id = (is_in_thread and claimed.puzzle.message_id) or post.channel_id
        return self._client.get_partial_messageable(channel_id, guild_id=post.server_id)

    def _original(self, claimed: ClaimedPost) -> discord.PartialMessage:
        channel = self._channel(claimed._replace(post=claimed.puzzle))
        return channel.get_partial_message(claimed.puzzle.message_id or 0)


async def _require_postable(
    guild: discord.Guild | None, channel_id: int, *, as_text: bool
) -> discord.Permissions:
    """Asked first, since without Embed Links Discord may take a post and strip it.

    A schedule pauses for that and tells its admin. Any other post has nobody to tell.
    """
    if not guild or not guild.me:  # it is unavailable, or gone, and Discord will say which
        return permissions.INVITE
    with sorting_faults():
        there = await permissions.in_channel(guild, guild.me, channel_id)
    if there.fault or there.lacking(as_text=as_text):
        raise Lost(there.fault or permissions.NO_ACCESS)
    return there.granted


def _pinged(claimed: ClaimedPost) -> tuple[str, discord.AllowedMentions]:
    """The role that an admin chose, or the friend who is challenged."""
    mentions, role_id = (
        discord.AllowedMentions.none(),
        claimed.schedule and claimed.schedule.role_id,
    )
    if claimed.post.purpose != Purpose.PUZZLE:
        return "", mentions
    if opponent_id := claimed.round.opponent_id:
        mentions.users = [discord.Object(opponent_id)]
        return f"<@{opponent_id}>", mentions
    if role_id == claimed.server.id:  # the @everyone role has the server's id
        mentions.everyone = True
        return "@everyone", mentions
    if role_id:
        mentions.roles = [discord.Object(role_id)]
    return f"<@&{role_id}>" if role_id else "", mentions
