"""A schedule's post of Today: the day's first puzzle, and a card of the last day's results."""

from collections.abc import Awaitable, Callable
from itertools import groupby

import discord

from bot.chat.rounds.messages import medal, way_in
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import CLOSED_COLOUR, COLOUR, Message, lines, name_of
from bot.drawing.files import Picture
from bot.game.runs import day_results, today
from bot.game.runs.day_results import Finisher, Morning
from bot.game.scores.leaderboard import Period
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.view import View, puzzle_in, title
from bot.puzzles import days
from bot.store.database import Database

_MEDALS = 3


def post(say: Words, view: View, morning: Morning, content: str, picture: Picture) -> Message:
    round, puzzle = view.round, puzzle_in(view.round)
    embed = discord.Embed(
        title=f"{title(say, round)} · {say.date(days.date_of(round.number), 'MMMEd')}",
        description=lines(f"**{puzzle.bare(say)}**", puzzle.task(say), say("today.two-more")),
        colour=COLOUR,
    )
    played = "today.played" if morning.players else "today.unplayed"
    embed.set_footer(text=say(played, count=morning.players))
    answers = _of_last_day(say, view, morning, "button.yesterday")
    buttons = [
        way_in(say, view),
        *([button(answers, Control.TODAY.id(morning.number))] if morning.number else []),
        button(say("button.leaderboard"), Control.LEADERBOARD.id(0, Period.WEEK, 0, "t")),
    ]
    finishers = [each for each in morning.best if each.runs[0].at]
    card = _card(say, view, morning, finishers) if finishers else None
    return Message(content, [buttons], picture, puzzle.alt(say), embed, puzzle.art, card)


async def of_insiders(
    database: Database, view: View, can_see: Callable[[int], Awaitable[bool]]
) -> Morning:
    """The bot is not told who leaves a server, so it asks after any who played elsewhere."""
    server_id = view.round.server_id or 0
    morning = await day_results.morning(database, view.round, view.now)
    away = (player.id for _, player, (run,) in morning.best if run.server_id != server_id)
    if not (gone := [user_id for user_id in away if not await can_see(user_id)]):
        return morning
    for user_id in gone:
        await today.withdraw(database, server_id, user_id)
    return await day_results.morning(database, view.round, view.now)


def _card(say: Words, view: View, morning: Morning, finishers: list[Finisher]) -> discord.Embed:
    """A line for each result, with everybody who got it."""

    def result(finisher: Finisher) -> tuple[int, str]:
        (run,) = finisher.runs
        marks = run_text.marks(run)
        return finisher.place if run.score else _MEDALS + 1, f"{marks} **{run.tally.points}**"

    in_order = sorted(finishers, key=lambda finisher: (finisher.place, result(finisher)))
    text = []
    for (place, shown), same in groupby(in_order, result):
        names = say("list.comma").join(name_of(finisher.player) for finisher in same)
        text.append(" ".join([shown, medal(place) if place <= _MEDALS else "·", names]))
    if morning.others:
        text.append(say("recap.others", count=morning.others))
    if morning.streak > 1:
        text.append(f"\n{say('today.group-streak', count=morning.streak)}")
    name = _of_last_day(say, view, morning, "today.results")
    return discord.Embed(title=name, description=lines(*text), colour=CLOSED_COLOUR)


def _of_last_day(say: Words, view: View, morning: Morning, key: str) -> str:
    """After days off, it is not yesterday."""
    is_yesterday = morning.number == view.round.number - 1
    return say(key) if is_yesterday else say(f"{key}-of", number=str(morning.number))
