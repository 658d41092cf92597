"""`/play`: a private puzzle now, and the buttons that lead from one to the next."""

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.rounds import archive, endings, messages
from bot.chat.rounds import touch as keypad
from bot.chat.rounds.verdicts import onward, show_all_button
from bot.chat.ui.controls import Control
from bot.chat.ui.message import Message
from bot.play import misses
from bot.play.likeness import Likeness
from bot.play.secrets import guard
from bot.play.view import View, puzzle_in, title
from bot.puzzles.registry import KINDS, MIXED, puzzle_of
from bot.store.models import Round
from solver import Level


@slash("play", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def command(call: Call, kind: str = MIXED, difficulty: str | None = None) -> None:
    await call.reply(_start, kind, difficulty)


@handles(Control.PRACTISE)
async def _practise(call: Call, kind: str, _: str = "", touch: str = "") -> None:
    await call.reply(_start, kind, None, touch)


@handles(Control.NEXT)
async def _next(call: Call, ref: str, touch: str = "") -> None:
    async def work(call: Call) -> Message:
        last = await call.access.own_round(ref)
        if last.source_id:
            return await _shown(call, *await archive.after(call, last.source_id), touch)
        if not View(last, call.now).is_retry:
            return await _start(call, last.asked_kind or last.kind, last.asked_level, touch)
        if left := (await misses.of(call.access, call.workers)).after(last.puzzle):
            return await _retry(call, left[0].kind, left[0].puzzle, len(left) - 1, touch)
        return await _start(call, last.kind, None, touch, call.say("ending.none-missed"))

    await call.update(work, allowed=call.on_private_message)


@handles(Control.LIKE)
async def _like(
    call: Call, kind: str, theme: str, level: str, code: str, touch: str = "", replaces: str = ""
) -> None:
    async def work(call: Call) -> Message:
        wanted, seven = Likeness(kind, theme, Level(level), code), (await call.server()).seven
        round, note = await call.play.practise_like(wanted, seven)
        return await _shown(call, round, note and call.say(f"ending.{note}"), touch)

    await call.update(work, allowed=bool(replaces) and call.on_private_message)


@handles(Control.RETRY)
async def _pressed_retry(call: Call, kind: str, code: str, touch: str = "") -> None:
    async def work(call: Call) -> Message:
        guard(await call.access.secrets(), puzzle_of(kind, code))
        left = (await misses.of(call.access, call.workers)).after(code)
        return await _retry(call, kind, code, len(left), touch)

    await call.reply(work)


@handles(Control.GIVE_UP)
async def _give_up(call: Call, ref: str, touch: str = "", wants_all: str = "") -> None:
    async def work(call: Call) -> Message:
        say, round = call.say, await call.access.own_round(ref)
        ending = await call.play.give_up(round)
        like = endings.like_button(say, ending, touch, replaces=True)
        buttons = [onward(say, View(round, call.now), touch), *like]
        if wants_all or ending.is_own:
            message = await messages.reveal(call.database, call.workers, say, round, call.now)
        else:
            message = await endings.message(call, ending, title(say, round))
            buttons += show_all_button(say, round, touch) if ending.others else []
        return message._replace(rows=[buttons])

    await call.update(work, allowed=call.on_private_message)


async def _start(
    call: Call, kind: str, difficulty: str | None, touch: str = "", note: str = ""
) -> Message:
    level, server = Level(difficulty) if difficulty else None, await call.server()
    return await _shown(call, await call.play.practise(kind, level, server.seven), note, touch)


async def _retry(call: Call, kind: str, code: str, left: int, touch: str) -> Message:
    say = call.say
    note = say.sentences(
        say("ending.missed-before"), say("ending.missed-left", count=left) if left else ""
    )
    return await _shown(call, await call.play.retry(kind, code), note, touch)


async def _shown(call: Call, round: Round, note: str, touch: str) -> Message:
    if touch and puzzle_in(round).can_be_tapped:
        return await keypad.opened(call, round, note)
    return await messages.shown_to(call, round, note)
