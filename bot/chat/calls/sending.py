"""Getting a reply to its readers, whatever has been sent for its interaction so far."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVarTuple

import discord

from bot.chat.api.connecting import FAILURES
from bot.chat.ui import plain
from bot.chat.ui.message import Message, lines, small
from bot.i18n.words import Words

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")


async def reply(
    interaction: discord.Interaction[Any],
    say: Words,
    message: Message,
    private: bool,
    *,
    replaces: bool,
) -> list[Message]:
    """Send its first part, and return those that are to follow it."""
    response, granted = interaction.response, interaction.app_permissions
    if message.is_secret and not private:
        message = message._replace(content=lines(message.content, small(say("today.in-private"))))
        if response.is_done():  # in public, which cannot be changed
            if not replaces:
                await interaction.edit_original_response(content=say("today.went-private"))
            return plain.within(granted, say, message)
        private, replaces = True, False
    first, *rest = plain.within(granted, say, message)
    if response.is_done():
        await interaction.edit_original_response(**first.to_edit())
        if message.ping:  # an edit notifies nobody
            nudge = Message(say("duel.nudge", who=f"<@{message.ping}>"), ping=message.ping)
            with suppress(*FAILURES):
                await interaction.followup.send(**nudge.to_send())
    elif replaces:
        await response.edit_message(**first.to_edit())
    else:
        await response.send_message(ephemeral=private, **first.to_send())
    return rest


async def refusal(interaction: discord.Interaction[Any], message: Message) -> None:
    response = interaction.response
    try:
        if response.type == discord.InteractionResponseType.deferred_channel_message:
            await interaction.edit_original_response(**message.to_edit())
        elif response.is_done():
            await interaction.followup.send(ephemeral=True, **message.to_send())
        else:
            await response.send_message(ephemeral=True, **message.to_send())
    except FAILURES as undelivered:
        log.warning("Could not tell a user of an error: %r", undelivered)


@asynccontextmanager
async def undoing(
    undo: Callable[[*Arguments], Awaitable[object]], *arguments: *Arguments
) -> AsyncIterator[None]:
    """Around a message that may be sent once, and was claimed so that a double tap sends one."""
    try:
        yield
    except Exception:
        await undo(*arguments)
        raise
