"""The role that passes to each week's winners."""

import discord

from bot.chat.api import permissions
from bot.chat.api.faults import sorting_faults
from bot.game.scores import recaps
from bot.i18n.words import Words
from bot.store.database import Database
from bot.store.models import Round, Server

_NO_SUCH_MEMBER, _NO_SUCH_ROLE = 10007, 10011


def note(say: Words, guild: discord.Guild | None, server: Server) -> str:
    """Who gets it, or what stands in the way."""
    if not server.winner_role_id or not guild:
        return ""
    if fault := permissions.role_fault(guild, server.winner_role_id):
        return say.sentences(say("recap.role-stuck"), say(f"error.{fault}"))
    return say("recap.role", role=f"<@&{server.winner_role_id}>")


def caveat(say: Words, guild: discord.Guild | None, server: Server) -> str:
    """Discord does not say in advance whether the bot's owner meets a server's demand."""
    is_demanded = guild and guild.mfa_level == discord.MFALevel.require_2fa
    return say("recap.role-two-factor") if server.winner_role_id and is_demanded else ""


def refusal(say: Words, fault: str) -> str:
    is_two_factor = fault == permissions.TWO_FACTOR
    cause = say("recap.role-two-factor") if is_two_factor else say("recap.role-refused")
    return say.sentences(say("recap.role-stuck"), cause)


async def pass_on(client: discord.Client, database: Database, server: Server, last: Round) -> None:
    """Each step may be repeated. A holder is noted first, so that a crash strands no role."""
    guild, role_id = client.get_guild(server.id), server.winner_role_id
    if not guild or not role_id or permissions.role_fault(guild, role_id):
        return
    losers, winners = await recaps.role_changes(database, server, last)
    for user_id, held in losers.items():
        if not permissions.role_fault(guild, held):
            with sorting_faults(_NO_SUCH_MEMBER, _NO_SUCH_ROLE):
                await client.http.remove_role(server.id, user_id, held)
        await recaps.note_role(database, server.id, user_id, None)
    for user_id in winners:
        if not await recaps.note_role(database, server.id, user_id, role_id):
            continue
        with sorting_faults(_NO_SUCH_MEMBER):
            await client.http.add_role(server.id, user_id, role_id)
            # `/forget-me` may have taken the role back just before it was given.
            if not await recaps.note_role(database, server.id, user_id, role_id):
                await client.http.remove_role(server.id, user_id, role_id)
