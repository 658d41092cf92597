"""The messages of a round: its puzzle, its reveal, and a race's podium."""

from functools import partial

import discord

from bot.chat.calls.call import Call
from bot.chat.calls.services import Services
from bot.chat.rounds import endings
from bot.chat.ui.buttons import decline_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import CLOSED_COLOUR, COLOUR, Message, from_now, lines, moment, name_of
from bot.drawing.files import Picture
from bot.game.rounds import races, rounds
from bot.game.rounds.progress import Progress
from bot.game.rounds.rounds import Results
from bot.game.scores import streaks
from bot.game.scores.leaderboard import Period
from bot.game.servers import members
from bot.i18n.words import Words
from bot.play.endings import ending_of
from bot.play.values import Shortlist
from bot.play.view import View, puzzle_in, title
from bot.store.database import Database
from bot.store.models import Purpose, Round
from bot.workers.pool import Lane, Workers

_MEDALS, _SCORES_SHOWN = "🥇🥈🥉", 5


def marker(round: Round, purpose: Purpose) -> str:
    """The id of a button that only this post has, by which it is found again after a crash."""
    view, answer = View(round, round.opens_at), _answer_id(round)
    if view.is_todays_post:
        answer = Control.TODAY.id("", round.number, round.ref)
    elif view.has_stopwatch:
        answer = Control.BEGIN.id(round.ref, "post")
    return {
        Purpose.HELLO: Control.SET_UP.id(round.ref),
        Purpose.PUZZLE: answer,
        Purpose.THREAD: answer,
        Purpose.REMINDER: Control.STOP_REMINDERS.id(round.server_id, round.ref),
        Purpose.REVEAL: Control.PRACTISE.id(round.kind, round.ref),
        Purpose.PODIUM: Control.LEADERBOARD.id(0, Period.WEEK, 0, round.ref),
        Purpose.RECAP: Control.LEADERBOARD.id(0, Period.ALL, 0, round.ref),
    }[purpose]


def medal(place: int) -> str:
    return _MEDALS[place - 1] if place <= len(_MEDALS) else f"**{place}.**"


def answer_button(
    say: Words, round: Round, label: str = "button.answer", *, main: bool = True
) -> Item:
    return button(say(label), _answer_id(round), main=main)


def way_in(say: Words, view: View) -> Item:
    """For a message that a whole channel reads."""
    label = "button.start" if view.is_covered else "button.answer"
    label = "button.play" if view.is_todays_post else label
    return button(say(label), marker(view.round, Purpose.PUZZLE), main=True)


def _answer_id(round: Round) -> str:
    return Control.ANSWER.id(round.ref, round.kind, round.puzzle)


def hint_button(say: Words, view: View, custom_id: str, *, disabled: bool = False) -> Item:
    return button(say(view.hint_label), custom_id, disabled=disabled)


async def puzzle_embed(
    database: Database, say: Words, view: View, *, is_post: bool = False
) -> discord.Embed:
    round, is_over, notes = view.round, view.is_over, []
    puzzle = puzzle_in(round)
    text = [f"**{puzzle.bare(say)}**", puzzle.task(say)]
    if is_post and view.is_covered:
        text = [say("round.covered")]
    elif since_ms := view.running_since_ms:
        text.append(say("round.running-since", when=from_now(since_ms // 1000)))
    elif view.awaits_start:
        text.append(say("round.running"))
    if view.setter_id:
        ids = [view.setter_id, *filter(None, [round.opponent_id])]
        named = await members.named(database, round.server_id, ids)
        key = "round.for" if round.opponent_id else "round.by"
        text.append(say(key, author=name_of(named[ids[0]]), name=name_of(named[ids[-1]])))
    if is_over:
        text.append(say("round.closed"))
    elif round.closes_at:
        when = from_now(round.closes_at) if view.counts_down else moment(round.closes_at)
        text.append(say("round.deadline", when=when))
    if view.is_raced:
        notes.append(
            say("race.rule", number=round.number, total=await races.length(database, round))
        )
        text.append("" if is_over else await _score(database, say, round))
    elif not view.is_private:
        nobody = "reveal.nobody" if is_over else "round.no-solvers-yet"
        notes.append(say("round.solvers", count=round.solvers) if round.solvers else say(nobody))
        if not is_over:
            worth = view.worth
            notes.append(say("round.worth", points=worth) if worth else say("round.worthless"))
    colour = CLOSED_COLOUR if is_over else COLOUR
    embed = discord.Embed(title=title(say, round), description=lines(*text), colour=colour)
    return embed.set_footer(text=" · ".join(notes) or None)


def controls(say: Words, view: View, has_board: bool) -> list[list[Item]]:
    round = view.round
    declining = [decline_button(say, decline=True)] if view.is_direct_challenge else []
    if view.is_over:
        # The first keeps its id, by which the post is found again.
        closed = button(say("button.closed"), marker(round, Purpose.PUZZLE), disabled=True)
        return [[closed, button(say("button.replay"), Control.REPLAY.id(round.ref))], declining]
    first, second = [answer_button(say, round)], []
    if puzzle_in(round).can_be_tapped:
        first.append(button(say("button.touch"), Control.TOUCH.id(round.ref)))
    if has_board:
        second.append(button(say("button.board"), Control.BOARD.id(round.ref)))
    if view.has_hints:
        first.append(hint_button(say, view, Control.HINT.id(round.ref, 0)))
    if view.is_raced:
        second.append(button(say("button.stop-race"), Control.RACE.id("stop", round.ref)))
    if view.may_give_up:
        second.append(button(say("button.give-up"), Control.GIVE_UP.id(round.ref)))
    if view.is_private:
        second.append(button(say("button.next"), Control.NEXT.id(round.ref)))
    return [first, second + declining]


async def post(
    services: Services, say: Words, view: View, content: str, picture: Picture | None
) -> Message:
    """A round's own post. One with a clock has no picture, even once it has closed."""
    puzzle = puzzle_in(view.round)
    embed = await puzzle_embed(services.database, say, view, is_post=True)
    rows = (
        [[way_in(say, view)]] if view.is_covered else controls(say, view, bool(services.public_url))
    )
    if view.has_stopwatch:
        return Message(content, rows, embed=embed)
    return Message(content, rows, picture, puzzle.alt(say), embed, puzzle.art)


def about_spoilers(say: Words, round: Round) -> str:
    return say("today.spoilers" if View(round, 0).is_todays_post else "round.spoilers")


def thread_opening(say: Words, view: View) -> Message:
    return Message(about_spoilers(say, view.round), [[way_in(say, view)]])


async def shown_to(
    call: Call, round: Round, content: str = "", progress: Progress | None = None
) -> Message:
    say, puzzle = call.say, puzzle_in(round)
    view = View(round, call.services.clock(), progress or Progress())
    call.note_shown(round.ref)
    return Message(
        content,
        controls(say, view, bool(call.services.public_url)),
        await call.workers.run(Lane.STEADY, puzzle.picture),
        puzzle.alt(say),
        await puzzle_embed(call.database, say, view),
        puzzle.art,
        delivered=partial(call.play.see, view),
    )


async def _score(database: Database, say: Words, round: Round) -> str:
    leaders = (await races.podium(database, round))[:_SCORES_SHOWN]
    scores = " · ".join(f"{name_of(racer.player)} {racer.taken}" for racer in leaders)
    return scores and say("race.score", scores=scores)


def _people(say: Words, view: View, results: Results) -> list[str]:
    if view.is_private:
        return []
    if not results.first:
        return [say("reveal.nobody")]
    times = [(name_of(player), say.duration(took_ms)) for player, took_ms in results.fastest]
    if view.is_raced:
        taken = say("race.taken", name=name_of(results.first[0]))
        return [f"{taken} ⏱ {times[0][1]}" if times else taken]
    if not times:
        names = say("list.comma").join(map(name_of, results.first))
        return [say("reveal.solvers", count=results.solvers, names=names)]
    fastest = (f"{medal(at)} {name} · {time}" for at, (name, time) in enumerate(times, 1))
    return [say("reveal.fastest", count=results.solvers), *fastest]


async def reveal(
    database: Database,
    workers: Workers,
    say: Words,
    round: Round,
    now: int,
    link: str | None = None,
) -> Message:
    puzzle, view = puzzle_in(round), View(round, now)
    results = await rounds.results(database, round)
    ending = await ending_of(workers, round.kind, round.puzzle)
    answers: list[str] = []
    # What players found comes first, tricks included.
    simplest = [right.answer for right in ending.drawn]
    every = dict.fromkeys([*simplest, *ending.others, *results.found])
    listed, _ = Shortlist.of(sorted(every, key=lambda idea: -results.found.get(idea, 0)))
    for at, idea in enumerate(listed):
        text, count = endings.bold(puzzle.answer_text(say, idea)), results.found.get(idea)
        text = endings.lettered(at, text) if puzzle.is_drawn and listed[1:] else text
        found = say("reveal.you-found") if view.is_private else say("reveal.found-by", count=count)
        if count or not answers or not puzzle.is_drawn:  # the picture has the others
            answers.append(f"{text} · {found}" if count else text)
    if more := len(every) - len(answers):
        answers.append(say("reveal.more", count=more))
    if ending.trick and ending.trick.answer in every:
        ending = ending._replace(trick=None)
    people = _people(say, view, results)
    if view.is_raced:
        people.append(await _score(database, say, round))
    elif (
        round.schedule_id
        and results.first
        and (streak := (await streaks.streak(database, round.schedule_id, None, now)).length) > 1
    ):
        people.append(say("reveal.streak", count=streak))
    asked = puzzle.task(say) if puzzle.is_drawn else say("reveal.puzzle", puzzle=puzzle.title(say))
    parts = lines(asked, *answers), lines(*ending.lesson_lines(say, endings.bold)), lines(*people)
    practise = button(say("button.practise"), marker(round, Purpose.REVEAL))
    heading = say("reveal.title", round=title(say, round))
    embed = discord.Embed(title=heading, url=link, description="\n\n".join(filter(None, parts)))
    message = Message(rows=[[practise, *endings.like_button(say, ending)]], embed=embed)
    drawn = [(puzzle, idea) for idea in (listed if puzzle.is_drawn else simplest)]
    return await endings.with_answers(workers, say, message, drawn)


async def podium(database: Database, say: Words, view: View) -> Message:
    round = view.round
    places = [
        f"{medal(place)} {say('race.place', name=name_of(player), count=taken)}"
        + (f" · {say.duration(took_ms)}" if took_ms else "")
        for place, player, taken, took_ms in await races.podium(database, round)
    ]
    embed = discord.Embed(
        title=say("race.over"), description=lines(*places) or say("race.no-winner"), colour=COLOUR
    )
    if places and view.is_unranked:
        embed.set_footer(text=say("race.unranked"))
    leaderboards = [
        button(say("button.races"), Control.LEADERBOARD.id(0, Period.RACES, 0, round.ref)),
        button(say("button.leaderboard"), marker(round, Purpose.PODIUM)),
    ]
    return Message(rows=[leaderboards], embed=embed)
