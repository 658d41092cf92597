"""A reply as plain text, for a channel where the bot may not attach files or embed links."""

import discord

from bot.chat.api import permissions
from bot.chat.ui.message import Message, heading, lines, small
from bot.i18n.words import Words

_ROOM = 1_700  # of 2,000 characters, since each command's name grows into a mention


def within(granted: discord.Permissions, say: Words, message: Message) -> list[Message]:
    """The reply, and whatever is too long for it. Discord would strip those parts in silence."""
    lacking, parts = [], [message.content]
    if message.embed and not granted.embed_links:
        lacking.append("embed_links")
        parts += _parts_of(message.embed)
        parts += _parts_of(message.card) if message.card else []
        message = message._replace(embed=None, card=None)
    if message.picture and not granted.attach_files:
        lacking.append("attach_files")
        # A block with no language would be taken for the player's last answer.
        parts.append(lines("```text", *message.art(), "```") if message.art else "")
        message = message._replace(picture=None)
    if not lacking:
        return [message]
    first, *rest = _packed(
        [*parts, small(say("list.plain", permissions=permissions.named(say, lacking)))]
    )
    return [message._replace(content=first), *map(Message, rest)]


def _parts_of(embed: discord.Embed) -> list[str]:
    return [
        heading(embed.title) if embed.title else "",
        *(embed.description or "").splitlines(),
        *(lines(f"**{field.name}**", field.value or "") for field in embed.fields),
        small(embed.footer.text or ""),
    ]


def _packed(parts: list[str]) -> list[str]:
    texts = [""]
    for part in filter(None, parts):
        if texts[-1] and len(texts[-1]) + len(part) >= _ROOM:
            texts.append("")
        texts[-1] = lines(texts[-1], part)
    return texts
