"""The posts that are not a round's own: the hello, a thread's first line, a reminder, a recap."""

import discord

from bot.chat.announcements import marker, medal, way_in
from bot.chat.controls import Control, button, link
from bot.chat.message import COLOUR, Message, day, from_now, inert, lines, name_of
from bot.chat.tables import merits
from bot.drawing.files import still
from bot.drawing.podium import podium_scene
from bot.game.recaps import Recap
from bot.game.schedules.timing import DAY
from bot.i18n.words import Words
from bot.play.service import puzzle_in
from bot.play.view import View, title
from bot.store.models import Purpose, Round
from bot.workers.pool import Lane, Workers

_PLACES, _NAMES = 3, 10


async def hello(workers: Workers, say: Words, round: Round) -> Message:
    puzzle = puzzle_in(round)
    text = lines(say("hello.about"), f"\n**{puzzle.title(say)}**", puzzle.task(say))
    buttons = [
        button(say("button.try-it"), Control.REPLAY.id(round.ref), main=True),
        button(say("button.today"), Control.TODAY.id()),
        button(say("button.set-up"), marker(round, Purpose.HELLO)),
    ]
    embed = discord.Embed(title=say("hello.title"), description=text, colour=COLOUR)
    return Message(
        "", [buttons], await workers.run(Lane.STEADY, puzzle.picture), puzzle.alt(say), embed
    )


def thread_opening(say: Words, view: View) -> Message:
    return Message(say("round.spoilers"), [[way_in(say, view)]])


def reminder(say: Words, round: Round, server_name: str, post_url: str) -> Message:
    when = from_now(round.closes_at or 0)
    text = say("remind.due", round=title(say, round), server=inert(server_name), when=when)
    stop = button(say("button.stop-reminders"), marker(round, Purpose.REMINDER))
    return Message(text, [[link(say("button.go-to-round"), post_url), stop]])


async def recap(workers: Workers, say: Words, last: Round, week: Recap, role_note: str) -> Message:
    placed = [standing for standing in week.standings if standing.place <= _PLACES]
    winners = [
        f"{medal(standing.place)} **{name_of(standing.player)}** · {merits(say, standing)}"
        for standing in placed[:_NAMES]
    ]
    if tied := sum(standing.place == 1 for standing in placed[_NAMES:]):
        winners.append(say("recap.more-winners", count=tied))
    elif others := week.players - len(winners):
        winners.append(say("recap.others", count=others))
    facts = []
    if week.streaks:
        held = (say("recap.streak", name=name_of(player), count=n) for player, n in week.streaks)
        facts.append(say("recap.streaks", streaks=say("list.comma").join(held)))
    hardest, shown = week.hardest, puzzle_in(week.hardest).title(say)
    solvers = (
        say("round.solvers", count=hardest.solvers) if hardest.solvers else say("recap.unsolved")
    )
    facts.append(say("recap.hardest", round=title(say, hardest), puzzle=shown, solvers=solvers))
    if rare := week.rarest:
        answer = puzzle_in(rare.round).answer_text(say, rare.idea)
        found = say("recap.found", count=rare.finders)
        if rare.finders == 1:
            found = say("recap.only", name=name_of(rare.first))
        facts.append(say("recap.rarest", answer=answer, round=title(say, rare.round), found=found))
    facts.append(role_note if placed else "")
    # Midday, which is the same date for nearly every reader.
    dates = say(
        "recap.dates", first=day(week.week.start + DAY // 2), last=day(week.week.stop - DAY // 2)
    )
    text = lines(dates, *winners or [say("recap.nobody")]) + "\n\n" + lines(*facts)
    best = tuple((standing.place, standing.tally.points) for standing in placed[:_PLACES])
    solves = tuple(round.solvers for round in week.rounds)
    buttons = [
        button(say("button.all-time"), marker(last, Purpose.RECAP)),
        button(say("button.archive"), Control.ARCHIVE.id(0)),
    ]
    embed = discord.Embed(title=say("recap.title"), description=text, colour=COLOUR)
    embed.set_footer(text=say("recap.legend"))
    picture = await workers.run(Lane.STEADY, still, podium_scene, best, solves)
    return Message("", [buttons], picture, say("alt.recap"), embed)
