"""`/play`: a private puzzle now."""

from discord import app_commands

from bot.chat import announcements
from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.features import archive
from bot.chat.message import Message
from bot.chat.slash import choices, slash
from bot.puzzles.registry import KINDS, MIXED
from solver import Level


@slash("play", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def play(call: Call, kind: str = MIXED, difficulty: str | None = None) -> None:
    await call.reply(_start, kind, difficulty)


@handles(Control.PRACTISE)
async def _practise(call: Call, kind: str, *_: str) -> None:
    await call.reply(_start, kind, None)


@handles(Control.NEXT)
async def _next(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        last = await call.access.own_round(ref)
        if last.source_id:
            return await archive.after(call, last.source_id)
        return await _start(call, last.asked_kind or last.kind, last.asked_level)

    await call.update(work, allowed=call.on_private_message)


@handles(Control.GIVE_UP)
async def _give_up(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        round = await call.access.own_round(ref)
        await call.play.give_up(round)
        return await announcements.reveal(call.database, call.workers, call.say, round, call.now)

    await call.update(work, allowed=call.on_private_message)


async def _start(call: Call, kind: str, difficulty: str | None) -> Message:
    level, server = Level(difficulty) if difficulty else None, await call.server()
    round = await call.play.practise(kind, level, server.seven)
    return await announcements.shown_to(call, round)
