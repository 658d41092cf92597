"""`/today`: the three puzzles that everyone gets."""

import discord

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.rounds import endings
from bot.chat.rounds.answering import pauses
from bot.chat.runs import results
from bot.chat.runs.also_open import also_open
from bot.chat.runs.screen import screen
from bot.chat.servers.zone_menu import zone_menu
from bot.chat.ui.buttons import own_day_button, sprint_button, today_button, yesterday_button
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import COLOUR, Message, from_now, lines, small
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.schedules import admin, reminders
from bot.game.scores import day_streaks
from bot.game.scores.leaderboard import Period
from bot.game.servers import calendars, zones
from bot.game.servers.calendars import Calendar
from bot.play import run_text
from bot.play.endings import unplayed
from bot.play.runner import Runner
from bot.play.values import streak_news
from bot.puzzles.protocol import Puzzle, Reply
from solver import BadInput


@slash("today", anywhere=True)
async def command(call: Call) -> None:
    await call.reply(door)


@handles(Control.TODAY)
async def _pressed(call: Call, past: str = "", posted: str = "0", *_: str) -> None:
    await (call.reply(_answers, int(past)) if past else call.reply(door, int(posted)))


@handles(Control.DAY)
async def _chose_day(call: Call, number: str) -> None:
    is_on_cover = call.on_private_message and not call.chosen
    await call.update(open_day, int(call.chosen or number), allowed=is_on_cover)


async def door(call: Call, posted: int = 0) -> Message:
    """The player's own day, whichever day the message that they pressed was of."""
    say, calendar = call.say, await call.calendar()
    if calendar.is_guess:
        text = lines(say("today.about"), f"\n**{say('today.ask-zone')}**")
        embed = discord.Embed(title=say("today.title"), description=text, colour=COLOUR)
        return Message(rows=[[zone_menu(say, call.now, "today.pick-zone")]], embed=embed)
    number = calendar.day_at(call.now)
    await calendars.keep(call.database, call.user_id, calendar)
    notes = [await _join(call, number)]
    if posted and posted != number:
        notes.append(say("today.other-day", posted=str(posted), own=str(number)))
    played = await today.runs_of(call.database, call.user_id, range(number - 1, number + 1))
    if not any(run.number == number for run in played):
        earlier = next((run for run in played if _is_recent(call, run, calendar)), None)
        if earlier or not (played or await today.has_played(call.database, call.user_id)):
            return await _with_others(call, _cover(call, calendar, earlier, small(*notes)))
    return await _shown(call, await _run(call, calendar, number), small(*notes))


async def open_day(call: Call, number: int) -> Message:
    if (await call.calendar()).is_guess:
        return await door(call)
    run, note = await begin(call, number)
    is_for_fun = run.closes_at < call.now and not run.is_over(call.sent_ms)
    return await _shown(call, run, small(call.say("today.for-fun") if is_for_fun else note))


async def begin(call: Call, number: int) -> tuple[Run, str]:
    """That day, or with 0 the player's own; and what they are to be told of this server."""
    calendar = await call.calendar()
    own = calendar.day_at(call.now)
    if not 0 <= number <= own:
        raise BadInput("no-such-round")
    await calendars.keep(call.database, call.user_id, calendar)
    note = await _join(call, own) if number in {0, own} else ""
    return await _run(call, calendar, number or own), note


async def _join(call: Call, number: int) -> str:
    """It returns what the player is to be told."""
    if not (server_id := (await call.home()).id):
        return ""
    schedule = await admin.todays(call.database, server_id)
    if schedule and not await call.access.sees(schedule.channel_id):
        return ""
    is_new = await today.join(call.database, server_id, call.user_id, number, call.now)
    if not schedule:
        return ""
    return call.say.sentences(
        call.say("today.joined") if is_new else "", await pauses(call, [schedule])
    )


async def _run(call: Call, calendar: Calendar, number: int) -> Run:
    dealt = await today.puzzles(call.database, call.workers, number)
    fresh = today.new(number, dealt, calendar, call.now)
    home = None if fresh.is_past or not call.is_with_the_bot else call.server_id
    return await today.begin(call.database, fresh._replace(user_id=call.user_id, server_id=home))


async def _shown(call: Call, run: Run, note: str) -> Message:
    runner = Runner(call.workers, call.ledger, run)
    await runner.resume(is_reopened=True)
    message = await screen(call, runner, note)
    return message if runner.is_over or run.is_past else await _with_others(call, message)


async def _with_others(call: Call, message: Message) -> Message:
    line, others = await also_open(call)
    return message._replace(
        content=lines(message.content, small(line)), rows=[*message.rows, others]
    )


def _is_recent(call: Call, yesterdays: Run, calendar: Calendar) -> bool:
    """Whether the player may have come back for it, and not for the new day."""
    is_just_past = call.now <= calendars.scores_until(yesterdays.number or 0, calendar.zone)
    is_unfinished = not yesterdays.is_over(call.sent_ms)
    return yesterdays.has_begun and not yesterdays.is_past and (is_just_past or is_unfinished)


def _cover(call: Call, calendar: Calendar, earlier: Run | None, note: str) -> Message:
    """For a newcomer, or for a player who has an `earlier` day to go back to."""
    say, text, back = call.say, call.say("today.about"), []
    if earlier:
        number, is_over = str(earlier.number), earlier.is_over(call.sent_ms)
        label = say("button.result-of" if is_over else "button.finish", number=number)
        back, text = [button(label, Control.DAY.id(number))], say("today.new-day")
        if not is_over:
            left = "today.left-late" if earlier.closes_at < call.now else "today.left"
            text = say.sentences(text, say(left, number=number, when=from_now(earlier.closes_at)))
    name = say("run.today", number=str(calendar.day_at(call.now)))
    embed = discord.Embed(title=name, description=text, colour=COLOUR)
    embed.set_footer(text=say("today.zone", zone=zones.shown(calendar.zone)))
    start = button(say("button.start"), Control.DAY.id(0), main=True)
    return Message(note, [[start, *back, own_day_button(say)]], embed=embed)


@results.ends("today")
async def _result(call: Call, runner: Runner, last: Message, _: str) -> Message:
    """Its text is the result alone, so that Copy Text gets nothing else."""
    say, run, calendar = call.say, runner.run, await call.calendar()
    number, crowds = run.number or 0, await call.services.server_cache.crowds(run)
    next_at = calendars.ends_at(number, calendar.zone)
    is_own_day = number >= calendar.day_at(call.now)
    streak = await day_streaks.streak(call.database, call.user_id, calendar, number)
    open_line, others = await also_open(call)
    text = lines(
        *(run_text.leg_line(say, run, at, crowds) for at in range(len(run.legs))),
        run_text.worth_line(say, run, call.now),
        *([] if run.is_past else streak_news(say, streak)),
        say("today.next", when=from_now(next_at)) if is_own_day else "",
        open_line,
    )
    first = [
        results.share_button(say, run, main=True),
        *([] if is_own_day else [today_button(say)]),
    ]
    if call.is_with_the_bot and is_own_day:
        table = Control.LEADERBOARD.id(0, Period.TODAY, 0, "t")
        first.append(button(say("button.server-today"), table))
        if not await reminders.locale_of(call.database, call.server_id, call.user_id):
            first.append(button(say("button.remind"), Control.REMIND.id()))
    past = button(say("button.past-days"), Control.PAST_DAYS.id(0))
    yesterday = yesterday_button(say, number) if is_own_day else []
    more = [*last.rows[0], sprint_button(say), own_day_button(say)]
    return last._replace(
        content=run_text.to_paste(say, run, streak, call.services.public_url),
        rows=[first, more, [*yesterday, past], others, results.look_back(call, run)],
        card=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )


@results.shares("today")
async def _shared(call: Call, run: Run) -> results.Shared:
    say, number, calendar = call.say, run.number or 0, await call.calendar()
    streak = await day_streaks.streak(call.database, call.user_id, calendar, number)
    opening = Control.DAY.id(number) if run.is_past else Control.TODAY.id("", number)
    return results.Shared(
        run_text.to_paste(say, run, streak, None),
        say("today.pitch"),
        say("today.pitch-more"),
        button(say("button.play"), opening, main=True),
        say("today.marks"),
    )


async def _answers(call: Call, number: int) -> Message:
    """Only of a day in which this player can no longer score."""
    say, calendar = call.say, await call.calendar()
    if calendar.is_guess:
        return await door(call)
    own = calendar.day_at(call.now)
    run = await today.run_of(call.database, call.user_id, number)
    is_over = bool(run and run.is_over(call.sent_ms))
    if number >= own and not is_over:
        return Message(say("today.not-over", number=str(number)), [[today_button(say)]])
    if run and not is_over and call.now <= run.closes_at:
        raise BadInput("day-unfinished")
    await today.pass_over(call.database, call.user_id, calendar, number)
    dealt = await today.puzzles(call.database, call.workers, number)
    texts, drawn = results.listed(
        say, [await unplayed(call.workers, call.ledger, d) for d in dealt]
    )
    title = say("today.answers", number=str(number))
    embed = discord.Embed(title=title, description=lines(*texts).strip(), colour=COLOUR)
    return await endings.with_sheet(call.workers, say, Message(embed=embed), drawn)


async def is_todays(call: Call, puzzle: Puzzle, reply: Reply) -> bool:
    """Whether the reply to it answers one of a live day's."""
    for secret in await call.services.server_cache.todays(call.workers, call.now):
        if puzzle.gives_away(secret) or await secret.is_answered_in(call.workers, reply):
            return True
    return False
