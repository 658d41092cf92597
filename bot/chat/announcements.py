"""The messages of a round: its puzzle, its reveal, and a race's podium."""

import discord

from bot.chat.controls import Control, Item, button
from bot.chat.message import COLOUR, Message, lines, moment, name_of
from bot.game import races, rounds, streaks
from bot.game.scoring import POINTS
from bot.game.standings import Period
from bot.i18n.words import Words
from bot.play.service import puzzle_in
from bot.play.values import Shortlist
from bot.store.database import Database
from bot.store.models import Mode, Purpose, Round
from bot.workers.pool import Lane, Workers
from solver import Level

_MEDALS = "🥇🥈🥉"


def title(say: Words, round: Round) -> str:
    kind, level = say(f"kind.{round.kind}"), say(f"level.{round.level}")
    return say(f"round.{round.mode}", kind=kind, number=round.number, level=level)


def marker(round: Round, purpose: Purpose) -> str:
    """The id of a button that only this post has, by which it is found again after a crash."""
    if purpose == Purpose.PUZZLE:
        return Control.ANSWER.id(round.id, round.kind, round.puzzle)
    if purpose == Purpose.REVEAL:
        return Control.PRACTISE.id(round.kind, round.id)
    return Control.STANDINGS.id(0, Period.WEEK, 0, round.id)


def answer_button(say: Words, round: Round, label: str = "button.answer") -> Item:
    return button(say(label), marker(round, Purpose.PUZZLE), main=True)


def hint_button(say: Words, round: Round, custom_id: str) -> Item:
    label = "button.costly-hint" if round.mode == Mode.DAILY else "button.hint"
    return button(say(label), custom_id)


async def puzzle_embed(database: Database, say: Words, round: Round) -> discord.Embed:
    puzzle, footer = puzzle_in(round), None
    text = lines(f"**{puzzle.bare()}**", puzzle.task(say))
    if round.closes_at:
        when = moment(round.closes_at) if round.mode == Mode.DAILY else f"<t:{round.closes_at}:R>"
        text = lines(text, say("round.deadline", when=when))
    if round.mode == Mode.DAILY:
        count = round.solvers
        solved = say("round.solvers", count=count) if count else say("round.no-solvers-yet")
        footer = f"{solved} · {say('round.worth', points=POINTS[Level(round.level)])}"
    elif round.mode == Mode.RACE:
        footer = say("race.rule", number=round.number, total=await races.length(database, round))
    return discord.Embed(title=title(say, round), description=text, colour=COLOUR).set_footer(
        text=footer
    )


async def puzzle(
    database: Database, workers: Workers, say: Words, round: Round, content: str = ""
) -> Message:
    puzzle = puzzle_in(round)
    first = [answer_button(say, round), button(say("button.touch"), Control.TOUCH.id(round.id))]
    if round.mode != Mode.RACE:
        first.append(hint_button(say, round, Control.HINT.id(round.id, 0)))
    second = [
        button(say("button.give-up"), Control.GIVE_UP.id(round.id)),
        button(say("button.next"), Control.NEXT.id(round.id)),
    ]
    return Message(
        content,
        [first, second] if round.mode == Mode.PRACTICE else [first],
        await workers.run(Lane.STEADY, puzzle.picture),
        puzzle.alt(say),
        await puzzle_embed(database, say, round),
    )


async def reveal(
    database: Database,
    workers: Workers,
    say: Words,
    round: Round,
    now: int,
    link: str | None = None,
) -> Message:
    puzzle = puzzle_in(round)
    ideas = await workers.run(Lane.QUICK, puzzle.ideas)
    results = await rounds.results(database, round)
    answers = []
    # What players found comes first, tricks included.
    every = dict.fromkeys([*ideas, *results.found])
    listed, more = Shortlist.of(sorted(every, key=lambda idea: -results.found.get(idea, 0)))
    for idea in listed:
        text, count = f"**{puzzle.answer_text(idea)}**", results.found.get(idea)
        found = (
            say("reveal.you-found")
            if round.mode == Mode.PRACTICE
            else say("reveal.found-by", count=count)
        )
        answers.append(f"{text} · {found}" if count else text)
    if more:
        answers.append(say("reveal.more", count=more))
    people = []
    if round.mode != Mode.PRACTICE and not results.first:
        people.append(say("reveal.nobody"))
    elif round.mode == Mode.RACE:
        people.append(say("race.taken", name=name_of(results.first[0])))
    elif round.schedule_id:
        names = say("list.comma").join(map(name_of, results.first))
        people.append(say("reveal.solvers", count=results.solvers, names=names))
        if (streak := await streaks.streak(database, round.schedule_id, None, now)) > 1:
            people.append(say("reveal.streak", count=streak))
    asked = say("reveal.puzzle", puzzle=puzzle.shown())
    text = lines(asked, *answers) + "\n\n" + lines(*people)
    onward = (
        Control.NEXT.id(round.id) if round.mode == Mode.PRACTICE else marker(round, Purpose.REVEAL)
    )
    return Message(
        rows=[
            [
                button(
                    say("button.next" if round.mode == Mode.PRACTICE else "button.practise"), onward
                )
            ]
        ],
        picture=await workers.run(Lane.STEADY, puzzle.solution_picture),
        alt=say(f"alt.{puzzle.name}-solution"),
        embed=discord.Embed(
            title=say("reveal.title", round=title(say, round)), url=link, description=text.strip()
        ),
    )


async def podium(database: Database, say: Words, round: Round) -> Message:
    table = await races.podium(database, round)
    counts = [count for _, count in table]
    places = [
        f"{_MEDALS[place] if (place := counts.index(count)) < 3 else f'**{place + 1}.**'} "
        + say("race.place", name=name_of(player), count=count)
        for player, count in table
    ]
    embed = discord.Embed(
        title=say("race.over"), description=lines(*places) or say("race.no-winner"), colour=COLOUR
    )
    return Message(
        rows=[[button(say("button.leaderboard"), marker(round, Purpose.PODIUM))]], embed=embed
    )
