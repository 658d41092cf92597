"""One way in for every puzzle: the solving commands, and "Solve this puzzle" on a message."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.slash import message_command
from bot.chat.verdicts import checked
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import read_any
from solver import BadInput

P = TypeVar("P", bound=Puzzle)
FirstPage = Callable[[Call, P, bool], Awaitable[Message]]  # with True, it gives hints instead

_FIRST_PAGES: dict[type[Puzzle], FirstPage[Any]] = {}
_MARKUP = re.compile(
    r"<(?:[@#][!&]?\d+|a?:\w+:\d+|t:[^>]+)>|@everyone|@here|https?://\S+"
    r"|^(?:#{1,3}|-#|>+) (?=\w)|\*\*|\|\|(?=\d)|(?<=\d)\|\|",
    re.MULTILINE,
)


def shows(*kinds: type[P]) -> Callable[[FirstPage[P]], FirstPage[P]]:
    def register(page: FirstPage[P]) -> FirstPage[P]:
        _FIRST_PAGES.update(dict.fromkeys(kinds, page))
        return page

    return register


async def solve(
    call: Call, puzzle: Puzzle, *, hints: bool = False, check: str | None = None, private: bool
) -> None:
    async def work(call: Call) -> Message:
        here = puzzle.with_usual_seven((await call.cached_server()).server.seven)
        if check:
            return await checked(call, await here.as_meant(call.workers), check)
        return await _FIRST_PAGES[type(here)](call, here, hints)

    await call.reply(work, private=private or bool(check))


@message_command("solve")
async def solve_message(call: Call, message: discord.Message) -> None:
    if not (typed := _MARKUP.sub("", message.content).strip()):
        raise BadInput("no-text")
    await solve(call, read_any(typed, Fields()), private=True)
