"""`/archive`: past rounds, unspoiled and for no points."""

from contextlib import suppress

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.rounds import messages
from bot.chat.ui.controls import Control, button, menu
from bot.chat.ui.message import Message
from bot.game.rounds import rounds
from bot.game.rounds.rounds import Bookmark
from bot.game.scores import weeks
from bot.play.view import View, title
from bot.puzzles.registry import MIXED
from bot.store.models import Round
from solver import BadInput


@slash("archive")
async def command(call: Call, number: app_commands.Range[int, 1, 1_000_000] | None = None) -> None:
    await call.reply(_listing, Bookmark(call.now), number)


@handles(Control.ARCHIVE)
async def _older(call: Call, closes_at: str, round_id: str = "0") -> None:
    bookmark = Bookmark(min(int(closes_at) or call.now, call.now), int(round_id))
    await call.update(_listing, bookmark, None, allowed=call.on_private_message)


@handles(Control.REPLAY)
async def _picked(call: Call, ref: str) -> None:
    await call.reply(replay, call.chosen or ref)


async def replay(call: Call, ref: str) -> Message:
    past = await call.access.past_round(ref)
    note = call.say("archive.for-fun") if View(past, call.now).is_scheduled else ""
    return await messages.shown_to(call, await call.play.replay(past), note)


async def after(call: Call, source_id: int) -> Message:
    """The next older round that the player has not solved, or else plain practice."""
    source = await rounds.get(call.database, source_id)
    if source and View(source, call.now).is_scheduled:
        for round, _ in await _past(call, Bookmark.of(source), only_unsolved=True):
            with suppress(BadInput):  # it would give away a round that is open
                return await replay(call, round.ref)
    practice = await call.play.practise(MIXED, None, (await call.server()).seven)
    return await messages.shown_to(call, practice)


async def _listing(call: Call, after: Bookmark, number: int | None) -> Message:
    say, server, found = call.say, await call.server(), await _past(call, after, number=number)
    if not found:
        raise BadInput("no-such-round") if number else BadInput("no-archive")
    if number and len(found) == 1:
        return await replay(call, found[0][0].ref)

    def label(round: Round, is_solved: bool) -> str:
        opened = say.date(weeks.day_of(server, round.opens_at))
        return f"{'✓ ' * is_solved}{title(say, round)} · {opened}"

    options = [(label(round, is_solved), round.ref) for round, is_solved in found]
    rows = [[menu(say("round.pick"), Control.REPLAY.id(""), options)]]
    if len(found) == rounds.PAGE:
        older = Control.ARCHIVE.id(*Bookmark.of(found[-1][0]))
        rows.append([button(say("button.older"), older)])
    return Message(say("archive.pick"), rows)


async def _past(
    call: Call, after: Bookmark, *, number: int | None = None, only_unsolved: bool = False
) -> list[tuple[Round, bool]]:
    database, server_id = call.database, call.server_id
    seen = await call.access.channels(of_dailies=True)
    return await rounds.past(
        database, server_id, seen, call.user_id, after, number=number, only_unsolved=only_unsolved
    )
