"""`/settings`: a server's language, its 7, and how its week ends."""

import discord
from discord import app_commands

from bot.chat.api.permissions import role_fault
from bot.chat.calls.call import Call
from bot.chat.calls.slash import choices, slash
from bot.chat.servers import winners_role
from bot.chat.ui.message import Message, lines
from bot.game.servers import servers
from bot.i18n.words import LANGUAGES, own_name
from solver import BadInput


@slash("settings", admin=True)
@app_commands.choices(
    language=[app_commands.Choice(name=own_name(code), value=code) for code in LANGUAGES],
    seven=choices("seven", [4, 3]),
)
async def command(
    call: Call,
    language: str | None = None,
    seven: int | None = None,
    recap: bool | None = None,
    winner_role: discord.Role | None = None,
    no_winner_role: bool = False,
) -> None:
    others: dict[str, object] = {} if recap is None else {"recaps": recap}
    if no_winner_role:
        others["winner_role_id"] = None
    elif winner_role:
        _require_giveable(call, winner_role)
        others["winner_role_id"] = winner_role.id

    async def work(call: Call) -> Message:
        say = call.say
        server = await servers.choose(call.database, call.server_id, language, seven, **others)
        call.services.server_cache.forget(server.id)
        spoken = own_name(server.language) if server.language else ""
        key = "settings.now" if spoken else "settings.no-language"
        return Message(
            lines(
                say(key, language=spoken, seven=say(f"seven.the-{server.seven}")),
                say("settings.recaps" if server.recaps else "settings.no-recaps"),
                winners_role.note(say, call.interaction.guild, server),
                winners_role.caveat(say, call.interaction.guild, server),
            )
        )

    await call.reply(work)


def _require_giveable(call: Call, role: discord.Role) -> None:
    """By the admin too, or winning a week would be a way to any role that the bot can give."""
    admin, guild = call.interaction.user, call.interaction.client.get_guild(call.server_id)
    assert guild and isinstance(admin, discord.Member)
    if fault := role_fault(guild, role.id):
        raise BadInput(fault)
    # In a channel, the same bit means only Manage Permissions.
    is_above = admin.guild_permissions.manage_roles and role < admin.top_role
    if not is_above and admin.id != guild.owner_id:
        raise BadInput("not-your-role")
