"""One way in for every puzzle: the solving commands, and "Solve this puzzle" on a message."""

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import discord

from bot.chat.calls import asking
from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import message_command
from bot.chat.rounds.verdicts import checked
from bot.chat.runs import today
from bot.chat.ui.controls import Control
from bot.chat.ui.message import Message, lines, verbatim_in
from bot.play.secrets import guard, guard_reply
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.reader import read_any, read_in, without_bullets
from bot.workers.pool import Workers
from solver import BadInput
from solver.normalise import plain

P = TypeVar("P", bound=Puzzle)
R = TypeVar("R", bound=Reply)
FirstPage = Callable[[Call, P, bool], Awaitable[Message]]  # with True, it gives hints instead

_FIRST_PAGES: dict[type[Puzzle], FirstPage[Any]] = {}
_HEADING = re.compile(r"(?m)^(?:#{1,3}|-#) (?=[\w*_])")  # which elsewhere may be part of a figure
_LINK = re.compile(r"<?https?://\S+")


def shows(*kinds: type[P]) -> Callable[[FirstPage[P]], FirstPage[P]]:
    def register(page: FirstPage[P]) -> FirstPage[P]:
        _FIRST_PAGES.update(dict.fromkeys(kinds, page))
        return page

    return register


async def guarded(
    call: Call,
    puzzle: Puzzle,
    solving: Callable[[Workers], Awaitable[R]],
    page: Callable[[R], Awaitable[Message]],
) -> Message:
    """A page of a reply, unless that would spoil what is being played."""
    guard(secrets := await call.access.secrets(), puzzle)
    await guard_reply(call.workers, secrets, reply := await solving(call.workers))
    is_secret = not call.is_private and await today.is_todays(call, puzzle, reply)
    return (await page(reply))._replace(is_secret=is_secret)


async def solve(
    call: Call,
    typed: str,
    options: Fields,
    usual: type[Puzzle] | None,
    *,
    hints: bool = False,
    check: str | None = None,
    private: bool,
) -> None:
    plain(check or "")  # for its limit on length
    try:
        puzzle = await read_in(call.workers, read_any, typed, options, usual)
    except BadInput as refusal:
        how = Control.SOLVE_AS, int(hints), int(private)
        return await call.reply(_at_once, asking.question(call, refusal, *how, kept=check or ""))
    return await _solve(call, puzzle, hints, check, private)


async def _at_once(call: Call, message: Message) -> Message:
    return message


@handles(Control.SOLVE_AS)
async def _chose(call: Call, reading: str, name: str, hints: str, private: str) -> None:
    puzzle, check = asking.chosen(call, reading, name), verbatim_in(call.interaction.message)
    await _solve(call, puzzle, hints == "1", check, private == "1")


@message_command("solve")
async def solve_message(call: Call, message: discord.Message) -> None:
    forwarded = (text for each in message.message_snapshots for text in _texts_of(each))
    parts = *_texts_of(message), *forwarded
    if not (typed := without_bullets(_HEADING.sub("", lines(*parts))).strip()):
        raise BadInput("no-text")
    await solve(call, typed, Fields(), None, private=True)


def _texts_of(message: discord.Message | discord.MessageSnapshot) -> Iterator[str]:
    """A link's preview is another page's words, so it counts only where the link stands alone."""
    yield (content := _LINK.sub("", message.content).strip(" "))
    for embed in message.embeds:
        if embed.type == "rich" or not re.search(r"[\d=]", content):
            yield lines(embed.title or "", embed.description or "")
            yield from (f"{field.name}: {field.value}" for field in embed.fields)


async def _solve(call: Call, puzzle: Puzzle, hints: bool, check: str | None, private: bool) -> None:
    async def work(call: Call) -> Message:
        here = puzzle.with_usual_seven((await call.cached_server()).server.seven)
        if check:
            # Or a player could try each guess here first.
            guard(await call.access.secrets(), meant := await here.as_meant(call.workers))
            return await checked(call, meant, check)
        return await _FIRST_PAGES[type(here)](call, here, hints)

    await call.reply(work, private=private or bool(check))
