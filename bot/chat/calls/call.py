"""One interaction: who asked, and the ways to answer inside Discord's three seconds."""

import asyncio
import copy
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeVar, TypeVarTuple

import discord
from discord import app_commands

from bot.chat.api.connecting import FAILURES
from bot.chat.api.permissions import invite_link
from bot.chat.calls import sending
from bot.chat.calls.services import Services
from bot.chat.ui import language, plain
from bot.chat.ui.controls import Control, link
from bot.chat.ui.message import Message, inert, lines
from bot.errors import Restarting, TooFast, as_refusal
from bot.game.rounds import rounds
from bot.game.servers import calendars, members, servers
from bot.game.servers.calendars import Calendar
from bot.game.servers.members import Player
from bot.game.servers.servers import Shards
from bot.play.access import Access
from bot.play.ledgers import DatabaseLedger
from bot.play.server_cache import CachedServer
from bot.play.service import PlayService
from bot.store.models import Server
from solver import BadInput
from solver.results import Refusal

log = logging.getLogger(__name__)

# Deferring costs a second request, so it is put off. But it is started sooner for each reply that
# is being made, since all of those may need it too.
_MOST_PATIENCE, _LEAST_PATIENCE, _SECONDS_TO_DEFER = 1.6, 0.1, 0.001
_QUICK_UPLOAD = 100_000  # bytes. A first reply's upload counts towards its three seconds.

Arguments = TypeVarTuple("Arguments")
Work = Callable[["Call", *Arguments], Awaitable[Message]]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
HANDLERS: dict[Control, Callable[..., Awaitable[None]]] = {}


class Client(discord.AutoShardedClient):
    services: Services

    @property
    def served(self) -> Shards:
        total = self.shard_count or 1
        return Shards(total, tuple(self.shard_ids or range(total)))

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())


Interaction = discord.Interaction[Client]


def handles(control: Control) -> Callable[[Handler], Handler]:
    """Register a function that takes a `Call` and the arguments in the control's id."""

    def register(handler: Handler) -> Handler:
        HANDLERS[control] = handler
        return handler

    return register


class Call:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.services = interaction.client.services
        # One server's crowd queues behind itself, and not in front of another server.
        owner = interaction.guild_id or interaction.user.id
        self.database = self.services.database.share(owner)
        self.workers = self.services.workers.share(owner, member=interaction.user.id)
        self.say = language.for_reader(interaction.locale)
        self.user_id = interaction.user.id
        self.now = self.services.clock()
        stamp_ms = round(interaction.created_at.timestamp() * 1000)
        self.sent_ms = self.services.send_times.sent_ms(stamp_ms, self.services.timer())
        self.is_private = True  # what its work is making

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.interaction.user.display_name)

    @property
    def ledger(self) -> DatabaseLedger:
        return DatabaseLedger(
            self.database, self.player, self.interaction.guild_id, self.now, self.sent_ms
        )

    @property
    def play(self) -> PlayService:
        return PlayService(self.workers, self.ledger)

    @property
    def access(self) -> Access:
        interaction, services = self.interaction, self.services
        here = [interaction.channel_id]
        if isinstance(interaction.channel, discord.Thread):
            here.append(interaction.channel.parent_id)
        return Access(
            self.database,
            services.server_cache,
            self.user_id,
            interaction.guild_id,
            here,
            self._sees,
            self.now,
        )

    @property
    def server_id(self) -> int:
        """Of a server that has the bot in it. Its commands can be installed without it."""
        server_id = self.interaction.guild_id
        if not server_id:
            raise BadInput("servers-only")
        if not self.interaction.client.get_guild(server_id):
            raise BadInput("not-invited")
        return server_id

    @property
    def chosen(self) -> str | None:
        """The value picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return next(iter(data.get("values", ())), None)

    @property
    def typed(self) -> str:
        """The answer in a form, or in `/answer`. It is handed back if the bot fails to take it."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        given = {option["name"]: option.get("value") for option in data.get("options", ())}
        return str((given | self.form).get("answer") or "")

    @property
    def form(self) -> dict[str, str]:
        """What each of a form's fields holds: its text, or the first that was picked."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        fields = (p.get("component") or p["components"][0] for p in data.get("components", ()))
        return {
            f["custom_id"]: f.get("value") or next(iter(f.get("values", ())), "") for f in fields
        }

    async def server(self) -> Server:
        return await self.database.shared(servers.get, self.interaction.guild_id)

    async def home(self) -> Server:
        """Where a run is played, with the player noted there. Without the bot, it is nowhere."""
        if not self.is_with_the_bot:
            return await servers.get(self.database, None)
        await members.meet(self.database, self.server_id, self.player)
        return await self.server()

    async def calendar(self) -> Calendar:
        where = self.interaction.guild_id, self.services.day_zone
        return await calendars.of(self.database, self.user_id, *where)

    def note_shown(self, ref: str) -> None:
        self.services.last_shown.note(self.user_id, ref, self.now)

    async def cached_server(self) -> CachedServer:
        return await self.services.server_cache.at(self.interaction.guild_id, self.now)

    @property
    def is_admin(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.server_id and (permissions.manage_guild or permissions.administrator))

    @property
    def is_with_the_bot(self) -> bool:
        return bool(self.interaction.client.get_guild(self.interaction.guild_id or 0))

    def require_admin(self) -> None:
        """Discord's own gate is only a default, which a server can override."""
        if not self.is_admin:
            raise BadInput("admins-only")

    @property
    def is_forced_private(self) -> bool:
        """Discord hides every reply from a server without the bot, unless they may use its apps."""
        is_guest = self.interaction.guild_id and not self.is_with_the_bot
        return bool(is_guest and not self.interaction.permissions.use_external_apps)

    @property
    def has_audience(self) -> bool:
        """Whether anybody else would see a public reply."""
        return self.may_speak and not self.interaction.context.dm_channel

    @property
    def may_speak(self) -> bool:
        """Whether they can send a message here themselves, and so may the bot for them."""
        granted, channel = self.interaction.permissions, self.interaction.channel
        if self.is_forced_private:
            return False
        if not self.interaction.guild_id or granted.administrator:
            return True
        if isinstance(channel, discord.Thread):
            return granted.send_messages_in_threads and (
                granted.manage_threads or not channel.locked
            )
        return granted.send_messages

    @property
    def may_attach(self) -> bool:
        """Whether the bot may."""
        return self.interaction.app_permissions.attach_files

    def require_voice(self) -> None:
        """Before anything that the bot would then post here."""
        if not self.may_speak:
            raise BadInput("cannot-speak")

    def owns(self, owner: str) -> bool:
        return owner == str(self.user_id)

    @property
    def on_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def reply(
        self, work: Work[*Arguments], *arguments: *Arguments, private: bool = True
    ) -> None:
        """Send the message that `work` makes. It gets this call, in its readers' language."""
        response, private = self.interaction.response, private or not self.may_speak
        message = await self._await(
            lambda call: work(call, *arguments),
            lambda: response.defer(ephemeral=private, thinking=True),
            private,
        )
        await self._deliver(message, private, replaces=False)

    async def update(self, work: Work[*Arguments], *arguments: *Arguments, allowed: bool) -> None:
        """Replace the clicked message, or if that is not `allowed`, reply in private."""
        if not allowed:
            return await self.reply(work, *arguments)
        defer, private = self.interaction.response.defer, self.on_private_message
        message = await self._await(lambda call: work(call, *arguments), defer, private)
        return await self._deliver(message, private, replaces=True)

    async def amend(self, work: Work[*Arguments], *arguments: *Arguments) -> None:
        """Replace a private reply that was sent in the last 15 minutes, with nobody waiting."""
        if self.services.downtime.is_on or not self.interaction.client.is_connected:
            return  # the player is owed time, and will press something when they can
        later = copy.copy(self)
        later.now, later.sent_ms = self.services.clock(), self.services.timer()
        with _only_logging():
            await later._deliver(await work(later, *arguments), private=True, replaces=True)

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Under a new id each time, or a phone may show the text that it had the first time."""
        form.custom_id += f":{self.interaction.id}"
        form.stop()
        await self.interaction.response.send_modal(form)

    async def announce(self, message: Message) -> None:
        """In public, after this call's own reply."""
        for part in plain.within(self.interaction.app_permissions, self.say, message):
            await self.interaction.followup.send(**part.to_send())

    async def handle(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Every command, click and form comes through here."""
        with self.services.underway.call():
            try:
                if self.services.underway.is_stopping:
                    raise Restarting("restarting")
                if not self.services.cooldown.allows(self.user_id, self.now):
                    raise TooFast("cooldown")
                await handler()
            except Exception as error:
                await self.fail(error)

    def answering(self) -> AbstractContextManager[None]:
        """Around whatever leads up to storing an answer. A round's reveal waits for it."""
        return self.services.underway.answer(self.interaction.guild_id)

    async def fail(self, cause: Exception) -> None:
        """The one error handler: bad input gets its cause, and a fault an id that is in the log."""
        if isinstance(cause, app_commands.TransformerError):
            cause = BadInput("bad-option")
        if isinstance(cause, discord.HTTPException) and cause.code in {10015, 10062, 40060}:
            log.warning("An interaction expired, or was answered by another process")
            return
        await sending.refusal(self.interaction, self._refusal(as_refusal(cause)))

    async def _sees(self, channel_id: int) -> bool:
        """A deleted channel's rounds stay open to those who had them, and to admins."""
        visibility, guild = self.services.visibility, self.interaction.guild
        if await visibility.can_see(self.interaction.user, channel_id):
            return True
        if (
            not guild
            or not self.is_with_the_bot
            or not await visibility.is_deleted(guild, channel_id)
        ):
            return False
        return self.is_admin or await rounds.was_open_to(self.database, channel_id, self.user_id)

    def _refusal(self, cause: Refusal) -> Message:
        text = inert(self.say.refusal(cause))
        if cause.reason in {"servers-only", "not-invited"}:
            invite = invite_link(self.interaction.application_id)
            return Message(text, [[link(self.say("button.invite"), invite)]])
        if not isinstance(cause, BadInput):
            return Message(lines(text, inert(self.typed)))
        return Message(text)

    async def _await(
        self, work: Work[()], defer: Callable[[], Awaitable[object]], private: bool
    ) -> Message:
        """A quick reply takes one request. A slow one, or one in a crowd, is deferred first."""
        underway, deferrals = self.services.underway, list[asyncio.Future[object]]()
        patience = max(_MOST_PATIENCE - underway.working * _SECONDS_TO_DEFER, _LEAST_PATIENCE)
        timer = asyncio.get_running_loop().call_later(
            patience, lambda: deferrals.append(asyncio.ensure_future(defer()))
        )
        try:
            async with underway.work():
                with _only_logging():
                    await self.services.downtime.end(self.interaction.client.served, self.now)
                message = await work(self if private else await self._aloud())
        finally:
            timer.cancel()
            for deferral in deferrals:
                await deferral
        if not deferrals and message.picture and len(message.picture.data) > _QUICK_UPLOAD:
            await defer()
        return message

    async def _deliver(self, message: Message, private: bool, *, replaces: bool) -> None:
        say = (await self._aloud()).say if message.ping else self.say
        rest = await sending.reply(self.interaction, say, message, private, replaces=replaces)
        delivered_ms, is_ephemeral = self.services.timer(), private or message.is_secret
        for more in rest:
            await self.interaction.followup.send(ephemeral=is_ephemeral, **more.to_send())
        if message.delivered:
            with _only_logging():
                await message.delivered(delivered_ms)
        if message.later:
            with suppress(Refusal):  # the bot is busy or stopping, and the first reply stands
                async with self.services.underway.work():
                    fuller = await message.later()
                await self._deliver(fuller, private, replaces=True)

    async def _aloud(self) -> "Call":
        public, server = copy.copy(self), (await self.cached_server()).server
        public.is_private = False
        public.say = language.for_channel(server, self.interaction.locale.value)
        return public


@contextmanager
def _only_logging() -> Iterator[None]:
    """For work beside a reply, which stands whatever goes wrong with it."""
    try:
        yield
    except FAILURES as error:
        log.warning("Could not finish with a reply: %r", error)
    except Exception as error:
        as_refusal(error)
