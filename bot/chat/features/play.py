"""`/play`: a private puzzle now."""

from discord import app_commands

from bot.chat import announcements
from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message
from bot.chat.slash import choices, slash
from bot.game import plays, practice
from bot.game.schedules import KIND_CHOICES, MIXED
from solver import Level


@slash("play", anywhere=True)
@app_commands.choices(kind=choices("kind", KIND_CHOICES), difficulty=choices("level", Level))
async def play(call: Call, kind: str = MIXED, difficulty: str | None = None) -> None:
    await call.reply(_start(call, kind, difficulty))


@handles(Control.PRACTISE)
async def _practise(call: Call, kind: str, *_: str) -> None:
    await call.reply(_start(call, kind, None))


@handles(Control.NEXT)
async def _next(call: Call, round_id: str) -> None:
    async def work() -> Message:
        last = await call.round(round_id)
        return await _start(call, last.asked_kind or last.kind, last.asked_level)

    await call.update(work(), allowed=call.on_private_message)


@handles(Control.GIVE_UP)
async def _give_up(call: Call, round_id: str) -> None:
    async def work() -> Message:
        round = await call.round(round_id)
        await plays.give_up(call.database, round, call.player, call.now)
        return await announcements.reveal(call.database, call.workers, call.say, round, call.now)

    await call.update(work(), allowed=call.on_private_message)


async def _start(call: Call, kind: str, difficulty: str | None) -> Message:
    level, server = Level(difficulty) if difficulty else None, await call.server()
    round = await practice.start(
        call.database, call.workers, server, call.user_id, kind, level, call.now
    )
    return await announcements.puzzle(call.database, call.workers, call.say, round)
