"""`/play`: a private puzzle now."""

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.rounds import archive, messages
from bot.chat.ui.controls import Control
from bot.chat.ui.message import Message
from bot.puzzles.registry import KINDS, MIXED
from solver import Level


@slash("play", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def command(call: Call, kind: str = MIXED, difficulty: str | None = None) -> None:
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
        return await messages.reveal(call.database, call.workers, call.say, round, call.now)

    await call.update(work, allowed=call.on_private_message)


async def _start(call: Call, kind: str, difficulty: str | None) -> Message:
    level, server = Level(difficulty) if difficulty else None, await call.server()
    round = await call.play.practise(kind, level, server.seven)
    return await messages.shown_to(call, round)
