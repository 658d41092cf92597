"""The post that sums up a week."""

import discord

from bot.chat.rounds.messages import marker, medal
from bot.chat.scores.leaderboard import standing_text
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import COLOUR, Message, day, lines, name_of
from bot.clock import DAY
from bot.drawing.files import still
from bot.drawing.recap import recap_scene
from bot.game.scores.recaps import Recap
from bot.i18n.words import Words
from bot.play.view import puzzle_in, title
from bot.puzzles import days
from bot.store.models import Purpose, Round
from bot.workers.pool import Lane, Workers

_DRAWN = 3  # as many as the picture has room for


async def post(workers: Workers, say: Words, last: Round, week: Recap, role_note: str) -> Message:
    winners = [
        f"{medal(standing.place)} **{name_of(standing.player)}** · {standing_text(say, standing)}"
        for standing in week.named
    ]
    if week.unnamed_winners:
        winners.append(say("recap.more-winners", count=week.unnamed_winners))
    elif others := week.players - len(winners):
        winners.append(say("recap.others", count=others))
    facts = []
    if week.streaks:
        held = (say("recap.streak", name=name_of(player), count=n) for player, n in week.streaks)
        facts.append(say("recap.streaks", streaks=say("list.comma").join(held)))
    if hardest := week.hardest:
        shown, count = puzzle_in(hardest).title(say), hardest.solvers
        solvers = say("round.solvers", count=count) if count else say("recap.unsolved")
        facts.append(say("recap.hardest", round=title(say, hardest), puzzle=shown, solvers=solvers))
    if hard := week.hardest_day:
        name, tried = say("run.today", number=str(hard.number)), days.PUZZLES * hard.players
        weekday = say.date(days.date_of(hard.number), "EEEE")
        facts.append(
            say("recap.hardest-day", round=name, weekday=weekday, solved=hard.solved, of=tried)
        )
    if rare := week.rarest:
        answer = puzzle_in(rare.round).answer_text(say, rare.idea)
        found = say("recap.found", count=rare.finders)
        if rare.finders == 1:
            found = say("recap.only", name=name_of(rare.first))
        facts.append(say("recap.rarest", answer=answer, round=title(say, rare.round), found=found))
    facts.append(role_note if week.named else "")
    # Midday, which is the same date for nearly every reader.
    dates = say(
        "recap.dates", first=day(week.week.start + DAY // 2), last=day(week.week.stop - DAY // 2)
    )
    text = lines(dates, *winners or [say("recap.nobody")]) + "\n\n" + lines(*facts)
    best = tuple((standing.place, standing.tally.points) for standing in week.named[:_DRAWN])
    buttons = [
        button(say("button.all-time"), marker(last, Purpose.RECAP)),
        button(say("button.archive"), Control.ARCHIVE.id(0)),
    ]
    embed = discord.Embed(title=say("recap.title"), description=text, colour=COLOUR)
    embed.set_footer(text=say("recap.legend"))
    picture = await workers.run(Lane.STEADY, still, recap_scene, best, tuple(week.solvers))
    return Message("", [buttons], picture, say("alt.recap"), embed)
