"""`/sprint`: as many puzzles as can be solved in three minutes."""

import discord
from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.rounds import endings
from bot.chat.runs import results
from bot.chat.runs.screen import board_button, make_ready, screen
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
    await call.reply(_begin, kind, "")


@handles(Control.SPRINT)
async def _pressed(call: Call, kind: str, touch: str = "") -> None:
    await call.reply(_begin, kind, touch)


async def _begin(call: Call, kind: str, touch: str) -> Message:
    if kind not in KINDS:
        raise BadInput("bad-code")
    home = await call.home()
    fresh = sprints.new(kind, home.seven, call.now)._replace(
        user_id=call.user_id, server_id=home.id
    )
    runner = Runner(call.workers, call.ledger, await sprints.begin(call.database, fresh))
    if runner.run.has_begun:
        return await screen(call, runner, call.say("run.goes-on"))
    return _cover(call, runner, touch)


def _cover(call: Call, runner: Runner, touch: str) -> Message:
    """Before a sprint, whose first puzzles are made ready meanwhile."""
    say, run = call.say, runner.run
    text = lines(run_text.rules_line(say, run), run_text.best_line(say, run))
    start = button(
        say("button.start"), Control.LEG.id("go", run.ref, 0, *[""] * bool(touch)), main=True
    )
    return Message(
        rows=[[start, *board_button(call, run), *_bests_button(call, run)]],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
        delivered=lambda _: make_ready(call, runner),
    )


def _bests_button(call: Call, run: Run) -> list[Item]:
    bests = button(call.say("button.bests"), Control.BESTS.id(0, run.kind, 0))
    return [bests] if call.is_with_the_bot else []


@results.ends("sprint")
async def _result(call: Call, runner: Runner, _: Message, touch: str) -> Message:
    say, run = call.say, runner.run
    missed = run.missed(call.sent_ms)
    texts, drawn = results.listed(say, [await runner.ending(at) for at in missed])
    text = lines(
        heading(say("run.time-up", count=run.score)),
        run_text.best_line(say, run),
        f"\n**{say('run.missed')}**" if missed else "",
        lines(*texts).strip(),
    )
    again = button(say("button.sprint-again"), Control.SPRINT.id(run.kind, touch), main=True)
    message = Message(
        rows=[
            [again, results.share_button(say, run), *_bests_button(call, run)],
            [results.retry_button(run, at, say("button.retry-these"), touch) for at in missed[:1]],
            results.look_back(call, run),
        ],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )
    return await endings.with_sheet(call.workers, say, message, drawn)


@results.shares("sprint")
async def _shared(call: Call, run: Run) -> results.Shared:
    say, minutes = call.say, (run.rules.limit_seconds or 0) // 60
    return results.Shared(
        run_text.to_paste(say, run, None, None),
        say("run.sprint-pitch"),
        say("run.sprint-pitch-more", minutes=minutes),
        button(say("button.play"), Control.SPRINT.id(run.kind), main=True),
    )
