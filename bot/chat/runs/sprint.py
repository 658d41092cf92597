"""`/sprint`: as many puzzles as can be solved in three minutes."""

import discord
from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.runs.endings import ends, share_button, shares
from bot.chat.runs.screen import board_button, make_ready, screen
from bot.chat.ui.buttons import sprint_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import COLOUR, Message, heading, lines
from bot.game.runs import sprints
from bot.game.runs.run import Run
from bot.play import run_text
from bot.play.runner import Runner
from bot.puzzles.registry import KINDS, MIXED
from solver import BadInput


@slash("sprint", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS))
async def command(call: Call, kind: str = MIXED) -> None:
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
    return _cover(call, runner)


def _cover(call: Call, runner: Runner) -> Message:
    """Before a sprint, whose first puzzles are made ready meanwhile."""
    say, run = call.say, runner.run
    text = lines(run_text.rules_line(say, run), run_text.best_line(say, run))
    start = button(say("button.start"), Control.LEG.id("go", run.ref, 0), main=True)
    return Message(
        rows=[[start, *board_button(call, run), *_bests_button(call, run)]],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
        delivered=lambda _: make_ready(call, runner),
    )


def _bests_button(call: Call, run: Run) -> list[Item]:
    bests = button(call.say("button.bests"), Control.BESTS.id(0, run.kind, 0))
    return [bests] if call.is_with_the_bot else []


@ends("sprint")
async def _ending(call: Call, run: Run, _: str, missed: list[str]) -> Message:
    say = call.say
    text = lines(
        heading(say("run.time-up", count=run.score)),
        run_text.best_line(say, run),
        *missed,
    )
    again = button(say("button.sprint-again"), Control.SPRINT.id(run.kind), main=True)
    return Message(
        rows=[[again, share_button(say, run), *_bests_button(call, run)]],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )


@shares("sprint")
async def _shared(call: Call, run: Run) -> tuple[str, Item]:
    result = run_text.to_paste(call.say, run, None, None)
    return result, sprint_button(call.say, run.kind, "button.play")
