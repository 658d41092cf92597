"""The message of a run that is over."""

from functools import partial

import discord

from bot.chat import illustrations
from bot.chat.announcements import sprint_button
from bot.chat.call import Call
from bot.chat.controls import Control, Item, button
from bot.chat.message import COLOUR, Message, from_now, heading, lines
from bot.chat.runs import cards
from bot.chat.sending import undoing
from bot.game.runs import bouts, today
from bot.game.runs.run import Run
from bot.game.standings import Period
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.runner import Answered, Runner
from bot.play.values import streak_news
from solver import BadInput


async def ending(call: Call, runner: Runner, said: str) -> Message:
    say, missed, run = call.say, await runner.missed(), runner.run
    answers = [
        f"{letter}{each.puzzle.question(say)}\n⇒ **{run_text.answer_line(say, each)}**"
        for letter, each in zip(letters(missed), missed, strict=True)
    ]
    if run.number:
        message = await _of_a_day(call, run, said, answers)
    elif run.bout_id:
        message = await _of_a_bout(call, run, said, answers)
    else:
        message = _of_a_sprint(call, run, answers)
    return await illustrated(call, message, missed)


async def illustrated(call: Call, message: Message, puzzles: list[Answered]) -> Message:
    return await illustrations.with_answers(call.workers, call.say, message, _simplest(puzzles))


def letters(puzzles: list[Answered]) -> list[str]:
    return illustrations.letters(_simplest(puzzles))


def _simplest(puzzles: list[Answered]) -> list[illustrations.Answer]:
    return [(each.puzzle, next(iter(each.shortlist.answers), None)) for each in puzzles]


def bests_button(call: Call, run: Run) -> list[Item]:
    bests = button(call.say("button.bests"), Control.BESTS.id(0, run.kind, 0))
    return [bests] if call.is_with_the_bot else []


def yesterday_button(say: Words, number: int) -> list[Item]:
    return [button(say("button.yesterday"), Control.TODAY.id(number - 1))] if number > 1 else []


async def _of_a_day(call: Call, run: Run, said: str, missed: list[str]) -> Message:
    """Its text is the result alone, so that Copy Text gets nothing else."""
    say, number = call.say, run.number or 0
    next_at = today.ends_at(number, call.services.day_zone)
    streak = await today.streak(call.database, call.user_id, number)
    text = lines(
        said,
        *(run_text.leg_line(say, run, at) for at in range(len(run.legs))),
        *_titled(say("run.missed"), missed),
        *streak_news(say, streak),
        say("today.next", when=from_now(next_at)) if next_at > call.now else say("today.newer"),
    )
    here = button(say("button.server-today"), Control.STANDINGS.id(0, Period.TODAY, 0, "t"))
    return Message(
        run_text.to_paste(say, run, streak, call.services.public_url),
        [
            [_share_button(say, run), *([here] if call.is_with_the_bot else [])],
            [*yesterday_button(say, number), sprint_button(say)],
        ],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )


def _of_a_sprint(call: Call, run: Run, missed: list[str]) -> Message:
    say = call.say
    text = lines(
        heading(say("run.time-up", count=run.score)),
        run_text.best_line(say, run),
        *_titled(say("run.missed"), missed),
    )
    again = button(say("button.sprint-again"), Control.SPRINT.id(run.kind), main=True)
    return Message(
        rows=[[again, _share_button(say, run), *bests_button(call, run)]],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )


async def _of_a_bout(call: Call, run: Run, said: str, missed: list[str]) -> Message:
    if not (bout := await bouts.get(call.database, run.bout_id or 0)):
        raise BadInput("run-gone")
    say, standing = call.say, await bouts.standing(call.database, bout, call.sent_ms)
    if standing.is_decided:
        verdict = cards.outcome(say, standing)
    else:
        rest = "duel.lapsed" if standing.has_lapsed(call.now) else "duel.waiting"
        verdict = [say("duel.yours", time=cards.time_of(say, run)), say(rest)]
    text = lines(said, *verdict, *_titled(say("run.missed"), missed))
    return Message(text, delivered=partial(_tell, call, standing))


async def _tell(call: Call, standing: bouts.Standing, _: int) -> None:
    """The chat gets the result from whoever finishes last, since the bot may not be in it."""
    set_told = partial(bouts.set_told, call.database, standing.bout)
    if standing.is_decided and call.has_audience and await set_told(True):
        async with undoing(set_told, False):
            await call.announce(await cards.card(call, standing))


def _share_button(say: Words, run: Run) -> Item:
    return button(say("button.share"), Control.RUN.id("share", run.ref), main=bool(run.number))


def _titled(title: str, texts: list[str]) -> list[str]:
    return [f"\n**{title}**", *texts[:-1], f"{texts[-1]}\n"] if texts else []
