"""A message as a value, ready to be sent or to replace another."""

import io
import math
import re
import unicodedata
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import discord

from bot.chat.ui.controls import Item
from bot.chat.ui.mentions import clickable
from bot.drawing.files import Picture
from bot.game.servers.members import Player

COLOUR, CLOSED_COLOUR = 0xDD3A2A, 0x858D88
_FILE_STEM = "tenstick"
_ROW_BUTTONS = 5
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Message(NamedTuple):
    content: str = ""
    rows: Sequence[Sequence[Item]] = ()
    picture: Picture | None = None
    alt: str = ""
    embed: discord.Embed | None = None
    art: Callable[[], list[str]] | None = None  # the picture as text, where none may be attached
    card: discord.Embed | None = None  # a second embed, under the picture
    ping: int | None = None  # a user whom its text names
    is_secret: bool = False  # it answers one of Today's puzzles, so only its asker may see it
    later: Callable[[], Awaitable["Message"]] | None = None  # a slower one, to replace a reply
    delivered: Callable[[int], Awaitable[object]] | None = None  # told when a reply has landed

    def to_send(self) -> dict[str, Any]:
        parts = self.to_edit()
        parts["files"] = parts.pop("attachments")
        if self.ping:
            only = [discord.Object(self.ping)]
            parts["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=only, replied_user=False
            )
        return {name: part for name, part in parts.items() if part}

    def to_edit(self) -> dict[str, Any]:
        files = []
        if self.picture:
            name = f"{_FILE_STEM}.{self.picture.format}"
            files = [discord.File(io.BytesIO(self.picture.data), name, description=self.alt)]
            if self.embed:
                self.embed.set_image(url=f"attachment://{name}")
        if self.embed:
            self.embed.description = self.embed.description and clickable(self.embed.description)
            for at, field in enumerate(self.embed.fields):
                self.embed.set_field_at(
                    at, name=field.name, value=clickable(field.value or ""), inline=False
                )
        return {
            "content": clickable(self.content) or None,
            "embeds": [embed for embed in (self.embed, self.card) if embed],
            "attachments": files,
            "view": _Rows(self.rows) if any(self.rows) else None,
        }


class _Rows(discord.ui.View):
    """Only for sending. A view that owns its items is a cycle, which a crowd leaves in heaps."""

    def __init__(self, rows: Sequence[Sequence[Item]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # clicks are routed by id, so discord.py need not keep it

    def to_components(self) -> list[dict[str, Any]]:
        kind = discord.ComponentType.action_row.value
        return [
            {"type": kind, "components": [item.to_component_dict() for item in part]}
            for row in self._rows
            for part in _evenly(row)
        ]


def _evenly(row: Sequence[Item]) -> list[list[Item]]:
    """A row that is too long is cut into even ones."""
    parts: list[list[Item]] = [[] for _ in range(math.ceil(len(row) / _ROW_BUTTONS))]
    for at, item in enumerate(row):
        parts[at * len(parts) // len(row)].append(item)
    return parts


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def heading(text: str) -> str:
    return f"### {text}"


def small(*texts: str) -> str:
    return lines(*(f"-# {text}" for text in texts if text))


def hidden(text: str) -> str:
    return f"||{text}||"


def verbatim(typed: str) -> str:
    """In a code block, where nothing but a backtick is markup."""
    text = typed.replace("`", "").strip()
    return f"```\n{text}\n```" if text else ""


def verbatim_in(message: discord.Message | None) -> str:
    block = re.search("```\n([^`]*)\n```", message.content) if message else None
    return block[1] if block else ""


def name_of(player: Player) -> str:
    """A mention that does not ping is a raw id to most readers, so it is the last resort."""
    name = inert(" ".join(_REORDERING.sub("", player.name or "").split())).replace("/", "/\u200b")
    if not name:
        return f"<@{player.id}>"
    if any(unicodedata.bidirectional(letter) in {"R", "AL"} for letter in name):
        return f"\u2068{name}\u2069"  # or it would take the points beside it along, right to left
    # A name may start a line, where these would make a heading, a quote or a list.
    return re.sub(r"^[#>-]|(?<=\d)[.)](?= |$)", r"\\\g<0>", name)


def day(at: int) -> str:
    return f"<t:{at}:D>"


def moment(at: int) -> str:
    """In each reader's own zone."""
    return f"<t:{at}:f> ({from_now(at)})"


def inert(text: str) -> str:
    """Text that may quote a user, with no markup, mention or link left in it."""
    text = re.sub(r"[\\*_~|`\[]", r"\\\g<0>", text)
    return re.sub(r"[<@]|:(?=//)|\.(?=\w+/)", "\\g<0>\u200b", text)


def from_now(at: int) -> str:
    """Discord keeps it counting."""
    return f"<t:{at}:R>"
