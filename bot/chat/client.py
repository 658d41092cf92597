"""The Discord client: it routes commands, clicks and forms to their handlers."""

from typing import Any, cast

import discord
from discord import app_commands

from bot.chat import registration
from bot.chat.api.retries import LONGEST_WAIT
from bot.chat.calls.call import HANDLERS, Call, Client, Interaction
from bot.chat.calls.services import Services
from bot.chat.commands import COMMANDS
from bot.chat.schedules.hello import greet
from bot.chat.ui.controls import parse_id
from bot.clock import DAY
from bot.game.servers import servers
from bot.game.servers.servers import Shards
from bot.play.bridge import BotBridge
from solver import BadInput


class Tenstick(Client):
    def __init__(self, services: Services, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT,
            **options,
        )
        self.services = services
        self.has_commands = True  # unless this process is the one that syncs, and is refused
        self._connection.parsers["READY"] = self._parse_ready
        self.tree = _Tree(self)
        for command in COMMANDS:
            self.tree.add_command(command)

    @property
    def bridge(self) -> BotBridge:
        services = self.services

        async def sees(server_id: int | None, user_id: int, channel_id: int) -> bool:
            guild = await services.visibility.guild(self, server_id or 0)
            return bool(
                guild and await services.visibility.can_user_see(guild, user_id, channel_id)
            )

        database, workers = services.database, services.workers
        return BotBridge(database, workers, services.server_cache, sees, services.underway.answer)

    async def setup_hook(self) -> None:
        if 0 in self.served.ids:  # so that only one process syncs
            await self.register()
        else:
            await registration.learn_ids(self)

    async def register(self) -> None:
        self.has_commands = await registration.register(self.tree, self.services.database)

    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" not in data:
            return
        call = Call(interaction)
        if parsed := parse_id(data["custom_id"]):
            await call.handle(lambda: HANDLERS[parsed[0]](call, *parsed[1]))
        else:
            await call.fail(BadInput("bad-code"))

    async def on_shard_ready(self, shard_id: int) -> None:
        shard, present = Shards(self.served.total, (shard_id,)), {guild.id for guild in self.guilds}
        await servers.reconcile(self.services.database, shard, present, self.services.clock())
        for guild in self.guilds:  # those that added the bot while it was off
            joined_at = guild.me.joined_at if guild.shard_id == shard_id and guild.me else None
            if joined_at and 0 <= self.services.clock() - joined_at.timestamp() < DAY:
                await greet(self.services, guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.joined(self.services.database, [guild.id])
        await greet(self.services, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.left(self.services.database, guild.id, self.services.clock())

    def _parse_ready(self, ready: dict[str, Any]) -> None:
        """discord.py keeps the servers that removed the bot while one of its shards was away."""
        shard, present = ready["shard"][0], {int(guild["id"]) for guild in ready["guilds"]}
        for guild in self.guilds:
            if guild.shard_id == shard and guild.id not in present:
                self._connection._remove_guild(guild)
        self._connection.parse_ready(cast(Any, ready))


class _Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await Call(interaction).fail(error)
