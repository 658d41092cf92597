"""A server's past rounds, unspoiled and for no points."""

from contextlib import suppress

from bot.chat.calls.call import Call, handles
from bot.chat.rounds import messages
from bot.chat.ui.controls import Control, Item, button, menu
from bot.chat.ui.message import Message
from bot.game.rounds import rounds
from bot.game.rounds.rounds import Bookmark
from bot.game.scores import weeks
from bot.play.view import View, title
from bot.puzzles.registry import MIXED
from bot.store.models import Round
from solver import BadInput


@handles(Control.REPLAY)
async def _picked(call: Call, ref: str) -> None:
    await call.reply(replay, call.chosen or ref)


async def replay(call: Call, ref: str) -> Message:
    return await messages.shown_to(call, *await _copy_of(call, ref))


async def after(call: Call, source_id: int) -> tuple[Round, str]:
    """The next older round that the player has not solved, or else plain practice; and its note."""
    source = await rounds.get(call.database, source_id)
    if source and View(source, call.now).is_scheduled:
        for round, _ in await past_rounds(call, Bookmark.of(source), only_unsolved=True):
            with suppress(BadInput):  # it would give away a round that is open
                return await _copy_of(call, round.ref)
    return await call.play.practise(MIXED, None, (await call.server()).seven), ""


async def _copy_of(call: Call, ref: str) -> tuple[Round, str]:
    past = await call.access.past_round(ref)
    note = call.say("archive.for-fun") if View(past, call.now).is_scheduled else ""
    return await call.play.replay(past), note


async def rows_of(call: Call, found: list[tuple[Round, bool]]) -> list[list[Item]]:
    """A menu of them, each with whether the player has solved it."""
    say, server = call.say, await call.server()

    def label(round: Round, is_solved: bool) -> str:
        opened = say.date(weeks.day_of(server, round.opens_at))
        return f"{'✓ ' * is_solved}{title(say, round)} · {opened}"

    options = [(label(round, is_solved), round.ref) for round, is_solved in found]
    rows = [[menu(say("round.pick"), Control.REPLAY.id(""), options)]] if found else []
    if len(found) == rounds.PAGE:
        older = Control.ARCHIVE.id(*Bookmark.of(found[-1][0]))
        rows.append([button(say("button.older"), older)])
    return rows


async def past_rounds(
    call: Call, after: Bookmark, *, number: int | None = None, only_unsolved: bool = False
) -> list[tuple[Round, bool]]:
    database, server_id = call.database, call.server_id
    seen = await call.access.channels(of_dailies=True)
    return await rounds.past(
        database, server_id, seen, call.user_id, after, number=number, only_unsolved=only_unsolved
    )
