"""The Discord client: it routes commands, clicks and forms to the features."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.call import HANDLERS, Call, Client, Interaction, Services
from bot.chat.controls import parse_id
from bot.chat.features import COMMANDS
from bot.chat.slash import Translator
from bot.game import servers
from solver import BadInput

log = logging.getLogger(__name__)


class Tenstick(Client):
    def __init__(self, services: Services, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **options,
        )
        self.services = services
        self.tree = _Tree(self)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        if 0 in self.served.ids:  # so that only one process syncs
            try:
                await self._sync_if_changed()
            except (discord.HTTPException, discord.RateLimited) as error:
                log.error("Could not sync the commands, so any old ones stay: %s", error)

    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" not in data:
            return
        call = Call(interaction)
        if parsed := parse_id(data["custom_id"]):
            await call.handle(lambda: HANDLERS[parsed[0]](call, *parsed[1]))
        else:
            await call.fail(BadInput("bad-code"))

    async def on_ready(self) -> None:
        present = {guild.id for guild in self.guilds}
        await servers.reconcile(self.services.database, self.served, present, self.services.clock())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.joined(self.services.database, [guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.left(self.services.database, guild.id, self.services.clock())

    async def _sync_if_changed(self) -> None:
        """Discord allows 200 new commands a day, so an unchanged set is not sent again."""
        payload = [await c.get_translated_payload(self.tree, Translator()) for c in COMMANDS]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        database, note = self.services.database, f"commands {self.application_id}"
        if await database.note(note) == digest:
            listed = await self.tree.fetch_commands()
            if {command.name for command in listed} == {command.name for command in COMMANDS}:
                return
        await self.tree.sync()
        await database.set_note(note, digest)
        log.info("Synced %d commands", len(COMMANDS))


class _Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await Call(interaction).fail(error)
