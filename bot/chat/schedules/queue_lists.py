"""Queueing many puzzles at once, from a file or from lines pasted into a form."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

import discord
from discord import TextStyle, ui

from bot.chat.api.connecting import FAILURES
from bot.chat.calls.call import Call, handles
from bot.chat.schedules.schedule import with_own_puzzles
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message, inert, lines, name_of, small
from bot.drawing.files import Picture
from bot.game.rounds import carryover
from bot.game.rounds.dealing import Dealt
from bot.game.schedules import queues
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play.own_puzzles import Listed, read_list, vet_all
from bot.puzzles.fields import Fields
from bot.puzzles.lists import Row
from bot.puzzles.registry import puzzle_of
from bot.puzzles.unsure import in_one_line
from bot.store.models import Schedule
from bot.workers.pool import Lane
from solver import BadInput
from solver.normalise import excerpt

MAX_KILOBYTES = 200

_SUFFIXES = {"", ".txt", ".csv", ".tsv", ".text"}
_LENGTH = 1_600  # of a reply's 2,000, since a command's name in it grows into a mention


class _Remark(NamedTuple):
    """What became of a row."""

    text: str
    needs_a_look: bool


def paste_button(say: Words, schedule: Schedule) -> Item:
    return button(say("button.paste"), Control.PASTE.id(schedule.number))


def buttons(say: Words, schedule: Schedule) -> list[Item]:
    listing = button(say("button.queue"), Control.QUEUE_PAGE.id(schedule.number, 0))
    return [listing, paste_button(say, schedule)]


async def add(
    call: Call, schedule: Schedule, puzzles: Sequence[Dealt], author: Player
) -> list[int | BadInput]:
    await members.meet(call.database, call.server_id, author)
    places = await queues.add(call.database, schedule, puzzles, author.id)
    if author.id != call.user_id:  # then the admin may play them, and has seen them early
        codes = [dealt.puzzle for dealt in puzzles]
        await carryover.look_ahead(call.database, schedule, codes, call.user_id, call.sent_ms)
    return places


async def add_file(
    call: Call, schedule: Schedule, file: discord.Attachment, author: Player, options: Fields
) -> Message:
    if PurePath(file.filename).suffix.lower() not in _SUFFIXES:
        raise BadInput("not-a-list")
    if file.size > MAX_KILOBYTES * 1000:
        raise BadInput("file-too-large", limit=MAX_KILOBYTES)
    try:
        data = await file.read()
    except FAILURES:
        raise BadInput("file-not-fetched") from None
    return await _add_list(call, schedule, data, author, options)


@handles(Control.PASTE)
async def _open_form(call: Call, schedule: str) -> None:
    call.require_admin()
    say = call.say
    form = ui.Modal(title=say("button.paste"), custom_id=Control.PASTE_SUBMIT.id(schedule))
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="puzzles", style=TextStyle.paragraph, placeholder=say("queue.examples")
    )
    form.add_item(
        ui.Label(text=say("queue.field"), description=say("queue.or-file"), component=field)
    )
    await call.open_form(form)


@handles(Control.PASTE_SUBMIT)
async def _pasted(call: Call, schedule: str, *_: str) -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        held = await with_own_puzzles(call, schedule)
        data = call.form.get("puzzles", "").encode("utf-8-sig")
        return await _add_list(call, held, data, call.player, Fields())

    await call.reply(work)


async def _add_list(
    call: Call, schedule: Schedule, data: bytes, author: Player, options: Fields
) -> Message:
    say, seven = call.say, (await call.server()).seven
    listed = await call.workers.run(
        Lane.HEAVY, read_list, data, schedule.kind, tuple(options.items())
    )
    had = await queues.had(call.database, schedule, call.now)
    vetted = await vet_all(call.workers, listed.rows, seven, had)
    usable = [dealt for _, dealt in vetted if isinstance(dealt, Dealt)]
    offered = iter(await add(call, schedule, usable, author))
    places, remarks = list[int](), list[_Remark]()
    for row, dealt in vetted:
        place = next(offered) if isinstance(dealt, Dealt) else dealt
        if isinstance(place, BadInput):
            remarks.append(_Remark(_remark(say, row, in_one_line(say, place)), needs_a_look=True))
            continue
        assert isinstance(dealt, Dealt) and not isinstance(row.read, BadInput)
        places.append(place)
        asked = puzzle_of(dealt.kind, dealt.puzzle).question(say)
        is_assumed = dealt.puzzle != row.read.with_usual_seven(seven).code
        said = say("queue.assumed", puzzle=asked) if is_assumed else asked
        remarks.append(_Remark(_remark(say, row, said), is_assumed))
    summary = f"**{_summary(say, schedule, places, len(vetted))}**"
    credit = say("queue.author", name=name_of(author)) if places else ""
    return _report(call, schedule, summary, remarks, small(*_left_unread(say, listed), credit))


def _left_unread(say: Words, listed: Listed) -> Iterator[str]:
    def some(items: Iterable[str]) -> str:
        return excerpt(say("list.comma").join(items), 80)

    if listed.skipped:
        yield say("queue.skipped", numbers=some(map(str, listed.skipped)))
    if listed.ignored:
        yield say("queue.ignored", columns=inert(some(say.quoted([c]) for c in listed.ignored)))


def _summary(say: Words, schedule: Schedule, places: list[int], offered: int) -> str:
    if not places:
        return say("queue.none-added")
    days, left_out = queues.days(schedule, places[-1])[places[0] - 1 :], offered - len(places)
    dates = " – ".join(dict.fromkeys(map(say.date, days[:1] + days[-1:])))
    return say.sentences(
        say("queue.many-added", count=len(places)),
        say("queue.dates", dates=dates) if dates else "",
        say("queue.left-out", count=left_out) if left_out else "",
    )


def _remark(say: Words, row: Row, said: str) -> str:
    return say("queue.line", number=str(row.number), text=excerpt(row.text, 40), said=said)


def _report(
    call: Call, schedule: Schedule, summary: str, remarks: list[_Remark], notes: str
) -> Message:
    """The rows that fit, the troubled ones first; and if some do not fit, all of them in a file."""
    shown = list[str]()
    for remark in sorted(remarks, key=lambda remark: not remark.needs_a_look):
        if len(lines(summary, *shown, line := f"- {inert(remark.text)}", notes)) > _LENGTH:
            break
        shown.append(line)
    rest = len(remarks) - len(shown)
    more = call.say("queue.more-remarks", count=rest) if rest else ""
    every = lines(*(remark.text for remark in remarks))
    whole = Picture(every.encode("utf-8-sig"), "txt") if rest else None
    text = lines(summary, *shown, more, notes)
    return Message(text, [buttons(call.say, schedule)], whole, more)
