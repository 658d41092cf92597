"""`/archive`: past days of Today, and a server's past rounds."""

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.rounds.archive import past_rounds, replay, rows_of
from bot.chat.runs.today import open_day
from bot.chat.ui.controls import MENU_OPTIONS, Control, Item, button, menu
from bot.chat.ui.message import Message
from bot.game.rounds.rounds import Bookmark
from bot.game.runs import today
from bot.game.schedules import admin
from bot.play import run_text
from bot.puzzles import days
from solver import BadInput


@slash("archive", anywhere=True)
async def command(call: Call, number: app_commands.Range[int, 1, 1_000_000] | None = None) -> None:
    await (call.reply(_numbered, number) if number else call.reply(_everything))


@handles(Control.ARCHIVE)
async def _older_rounds(call: Call, closes_at: str, round_id: str = "0") -> None:
    async def work(call: Call) -> Message:
        bookmark = Bookmark(min(int(closes_at), call.now), int(round_id))
        return _offer(call, await rows_of(call, await past_rounds(call, bookmark)))

    await call.update(work if int(closes_at) else _everything, allowed=call.on_private_message)


@handles(Control.PAST_DAYS)
async def _older_days(call: Call, before: str) -> None:
    async def work(call: Call) -> Message:
        return _offer(call, await _days_before(call, int(before)))

    await call.update(work, allowed=bool(int(before)) and call.on_private_message)


async def _everything(call: Call) -> Message:
    found = await past_rounds(call, Bookmark(call.now)) if call.is_with_the_bot else []
    return _offer(call, [*await rows_of(call, found), *await _days_before(call, 0)])


async def _numbered(call: Call, number: int) -> Message:
    """Where Today is not posted, a number that the server's own rounds have means those."""
    found, is_a_day = [], number < (await call.calendar()).day_at(call.now)
    if call.is_with_the_bot and (
        found := await past_rounds(call, Bookmark(call.now), number=number)
    ):
        is_a_day &= bool(await admin.todays(call.database, call.server_id))
    if not found and not is_a_day:
        raise BadInput("no-such-round")
    if len(found) + is_a_day == 1:
        return await (open_day(call, number) if is_a_day else replay(call, found[0][0].ref))
    day = button(call.say("run.today", number=str(number)), Control.DAY.id(number))
    rows = [*await rows_of(call, found), [day] * is_a_day]
    return Message(call.say("archive.which", number=str(number)), rows)


async def _days_before(call: Call, before: int) -> list[list[Item]]:
    say, own = call.say, (await call.calendar()).day_at(call.now)
    stop = min(before or own, own)
    if not (numbers := range(max(stop - MENU_OPTIONS, 1), stop)):
        return []
    played = await today.runs_of(call.database, call.user_id, numbers)
    marks = {run.number: f" · {run_text.marks(run)}" for run in played if run.has_begun}

    def label(number: int) -> str:
        date = say.date(days.date_of(number), "MMMEd")
        return f"{say('run.today', number=str(number))} · {date}{marks.get(number, '')}"

    picking = menu(
        say("archive.pick-day"), Control.DAY.id(0), [(label(n), n) for n in numbers[::-1]]
    )
    older = button(say("button.older-days"), Control.PAST_DAYS.id(numbers.start))
    return [[picking], [older] * (numbers.start > 1)]


def _offer(call: Call, rows: list[list[Item]]) -> Message:
    if not any(rows):
        raise BadInput("no-archive")
    return Message(call.say("archive.pick"), rows)
