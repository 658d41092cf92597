"""People using the bot through the stand-in."""

import asyncio
import time

from tests.standin import payloads
from tests.standin.server import CHANNEL, GUILD


class Exchange:
    """One interaction. `acknowledged` and `finished` are seconds since it was sent.

    `own_time` is until its first reply left the bot, and so has none of Discord's slowness in it.
    """

    def __init__(self, is_forced_private=False):
        self.is_forced_private = is_forced_private
        self.sent = time.monotonic()
        self.own_time = self.acknowledged = self.finished = self.message = None
        self.private = self.was_deferred = False
        self.messages = []  # the reply, then each edit or follow-up
        self.public = []  # those of them that others saw
        self.pinged = []  # the ids of the users who were notified
        self.done = asyncio.Event()

    def acknowledge(self, callback):
        self.acknowledged = time.monotonic() - self.sent
        self.private = self._is_private(callback.get("data") or {})
        self.was_deferred = callback["type"] in {5, 6}
        if not self.was_deferred:
            self.finish(callback["data"], is_new=callback["type"] == 4)

    def finish(self, message, *, is_new):
        """The first follow-up to a deferred reply only fills it in. An edit notifies nobody."""
        is_new = is_new and bool(self.messages or not self.was_deferred)
        if not (self._is_private(message) if is_new else self.private):
            self.public.append(message)
            named = (message.get("allowed_mentions") or {}).get("users", []) if is_new else []
            self.pinged += [int(id) for id in named if f"<@{id}>" in message["content"]]
        self.messages.append(message)
        self.finished, self.message = time.monotonic() - self.sent, message
        self.done.set()

    def _is_private(self, message):
        return self.is_forced_private or bool(message.get("flags", 0) & 64)

    @property
    def text(self):
        return self.message.get("content") or ""


def custom_id(message, label):
    items = [item for row in message["components"] for item in row["components"]]
    return next(item["custom_id"] for item in items if item.get("label", "").startswith(label))


class Person:
    def __init__(
        self,
        discord,
        user_id,
        *,
        admin=False,
        locale="en-US",
        guild=GUILD,
        channel=CHANNEL,
        nick=None,
    ):
        self.discord, self.id, self.guild, self.channel = discord, user_id, guild, channel
        self.permissions = payloads.ADMIN_PERMISSIONS if admin else payloads.MEMBER_PERMISSIONS
        self.locale, self.nick, self.patience = locale, nick, 30
        self.group = None  # the id of a group chat that they are in, with no server and no bot
        self.awaited = 1  # messages, for each interaction
        self._forms = {}  # by id, as their phone first saw each

    async def command(self, name, /, **options):
        return await self.interact(2, payloads.command(name, options))

    async def suggestions(self, name, option, typed=""):
        data = payloads.command(name, {option: typed})
        (data["options"][0].get("options") or data["options"])[0]["focused"] = True
        return (await self.interact(4, data)).message["choices"]

    async def click(self, message, label):
        whole = payloads.message(1, self.channel) | payloads.kept(message)
        exchange = await self.interact(
            3, {"custom_id": custom_id(message, label), "component_type": 2}, message=whole
        )
        if form_id := exchange.message.get("custom_id"):
            exchange.message = self._forms.setdefault(form_id, exchange.message)
        return exchange

    async def submit(self, form, text, on=None):
        """`on` is the private message whose button opened the form."""
        field = {"type": 4, "id": 2, "custom_id": "answer", "value": text}
        return await self.interact(
            5,
            {
                "custom_id": form["custom_id"],
                "components": [{"type": 18, "id": 1, "component": field}],
            },
            **(
                {"message": payloads.message(1, self.channel) | payloads.kept(on) | {"flags": 64}}
                if on
                else {}
            ),
        )

    async def answer(self, post, text):
        form = (await self.click(post, "Answer")).message
        if "custom_id" not in form:  # a figure shows its numbers first
            form = (await self.click(form, "Type the numbers")).message
        return await self.submit(form, text)

    async def interact(self, kind, data, **extra):
        discord, interaction_id = self.discord, self.discord.snowflake()
        token = f"token{interaction_id}"
        is_guest = not self.group and self.guild not in discord.guilds
        may_use_apps = self.permissions & payloads.EXTERNAL_APPS
        exchange = discord.exchanges[token] = Exchange(is_guest and not may_use_apps)
        exchange.token = token
        event = {
            "id": str(interaction_id),
            "application_id": str(payloads.BOT_ID),
            "type": kind,
            "version": 1,
            "token": token,
            "data": data,
            "guild_id": str(self.guild),
            "channel": discord.chat(self.channel, self.guild),
            "member": payloads.member(self.id, self.nick) | {"permissions": str(self.permissions)},
            "locale": self.locale,
            "app_permissions": str(discord.permissions.value),
            "attachment_size_limit": 10 << 20,
            **extra,
        }
        if self.group:
            del event["guild_id"]
            event["user"] = event.pop("member")["user"]
            event["channel"] = {"id": str(self.group), "type": 3, "recipients": [], "owner_id": "1"}
            event |= {"context": 2, "authorizing_integration_owners": {"1": str(self.id)}}
        try:
            await discord.gateway.dispatch(self.guild, "INTERACTION_CREATE", event)
            async with asyncio.timeout(self.patience):
                await exchange.done.wait()
                while len(exchange.messages) < self.awaited:
                    await asyncio.sleep(0.02)
        finally:
            del discord.exchanges[token]
        return exchange
