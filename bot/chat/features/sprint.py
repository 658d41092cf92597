"""`/sprint`: as many puzzles as can be solved in three minutes."""

from discord import app_commands

from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message
from bot.chat.runs.legs import cover, screen
from bot.chat.slash import choices, slash
from bot.game.runs import sprints
from bot.play.runner import Runner
from bot.puzzles.registry import KINDS, MIXED
from solver import BadInput


@slash("sprint", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS))
async def sprint(call: Call, kind: str = MIXED) -> None:
    await call.reply(_begin, kind)


@handles(Control.SPRINT)
async def _pressed(call: Call, kind: str) -> None:
    await call.reply(_begin, kind)


async def _begin(call: Call, kind: str) -> Message:
    if kind not in KINDS:
        raise BadInput("bad-code")
    home = await call.home()
    fresh = sprints.new(kind, home.seven, call.now)._replace(
        user_id=call.user_id, server_id=home.id
    )
    runner = Runner(call.workers, call.ledger, await sprints.begin(call.database, fresh))
    if runner.run.has_begun:
        return await screen(call, runner, call.say("run.goes-on"))
    return cover(call, runner)
