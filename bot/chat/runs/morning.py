"""A schedule's post of Today: the day's first puzzle, and a card of the last day's results."""

from itertools import groupby

import discord

from bot.chat.rounds.messages import medal, way_in
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import CLOSED_COLOUR, COLOUR, Message, lines, name_of
from bot.drawing.files import Picture
from bot.game.runs import day_results
from bot.game.runs.day_results import Finisher, Morning
from bot.game.scores.leaderboard import Period
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.view import View, puzzle_in, title
from bot.puzzles import days
from bot.store.database import Database

_MEDALS = 3


async def post(
    database: Database, say: Words, view: View, content: str, picture: Picture
) -> Message:
    round, puzzle = view.round, puzzle_in(view.round)
    morning = await day_results.morning(database, round, view.now)
    embed = discord.Embed(
        title=f"{title(say, round)} · {say.date(days.date_of(round.number), 'MMMEd')}",
        description=lines(f"**{puzzle.bare(say)}**", puzzle.task(say), say("today.two-more")),
        colour=COLOUR,
    )
    played = (
        say("today.played", count=morning.players) if morning.players else say("today.unplayed")
    )
    embed.set_footer(text=played)
    buttons = [way_in(say, view)]
    if morning.number:
        buttons.append(
            button(
                _of_last_day(say, view, morning, "button.yesterday"),
                Control.TODAY.id(morning.number),
            )
        )
    buttons.append(
        button(say("button.leaderboard"), Control.LEADERBOARD.id(0, Period.WEEK, 0, "t"))
    )
    card = _card(say, view, morning) if morning.best else None
    return Message(content, [buttons], picture, puzzle.alt(say), embed, puzzle.art, card)


def _card(say: Words, view: View, morning: Morning) -> discord.Embed:
    """A line for each result, with everybody who got it."""

    def result(finisher: Finisher) -> tuple[int, str]:
        (run,) = finisher.runs
        marks = run_text.marks(run)
        return finisher.place if run.score else _MEDALS + 1, f"{marks} **{run.tally.points}**"

    in_order = sorted(morning.best, key=lambda finisher: (finisher.place, result(finisher)))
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
