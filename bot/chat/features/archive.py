"""`/archive`: past rounds, unspoiled and for no points."""

from discord import app_commands

from bot.chat import announcements
from bot.chat.call import Call, handles
from bot.chat.controls import Control, button, menu
from bot.chat.message import Message
from bot.chat.slash import slash
from bot.game import rounds, weeks
from bot.play.view import View, title
from bot.puzzles.registry import MIXED
from bot.store.models import Round
from solver import BadInput


@slash("archive")
async def archive(call: Call, number: app_commands.Range[int, 1, 1_000_000] | None = None) -> None:
    await call.reply(_listing, call.now, number)


@handles(Control.ARCHIVE)
async def _older(call: Call, before: str) -> None:
    await call.update(_listing, int(before) or call.now, None, allowed=call.on_private_message)


@handles(Control.REPLAY)
async def _picked(call: Call, round_id: str) -> None:
    await call.reply(replay, call.chosen or round_id)


async def replay(call: Call, round_id: str) -> Message:
    past = await call.access.past_round(int(round_id))
    note = call.say("archive.for-fun") if View(past, call.now).is_scheduled else ""
    return await announcements.shown_to(call, await call.play.replay(past), note)


async def after(call: Call, source_id: int) -> Message:
    """The next older round that the player has not solved, or else plain practice."""
    source = await call.access.round(source_id)
    if View(source, call.now).is_scheduled:
        for round, is_solved in await _seen(call, (source.closes_at or 0) - 1):
            if not is_solved:
                return await replay(call, str(round.id))
    practice = await call.play.practise(MIXED, None, (await call.server()).seven)
    return await announcements.shown_to(call, practice)


async def _listing(call: Call, before: int, number: int | None) -> Message:
    say, server, found = call.say, await call.server(), await _seen(call, before, number)
    if not found:
        raise BadInput("no-such-round") if number else BadInput("no-archive")
    if number and len(found) == 1:
        return await replay(call, str(found[0][0].id))

    def label(round: Round, is_solved: bool) -> str:
        opened = say.date(weeks.day_of(server, round.opens_at))
        return f"{'✓ ' * is_solved}{title(say, round)} · {opened}"

    options = [(label(round, is_solved), round.id) for round, is_solved in found]
    rows = [[menu(say("round.pick"), Control.REPLAY.id(""), options)]]
    if len(found) == rounds.PAGE:
        rows.append([button(say("button.older"), Control.ARCHIVE.id(found[-1][0].closes_at))])
    return Message(say("archive.pick"), rows)


async def _seen(call: Call, before: int, number: int | None = None) -> list[tuple[Round, bool]]:
    used = await rounds.channels(call.database, call.server_id, of_dailies=True)
    seen = [channel_id for channel_id in used if await call.access.sees(channel_id)]
    return await rounds.past(call.database, call.server_id, seen, call.user_id, before, number)
