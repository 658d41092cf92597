"""Who needs help: an admin's view of who has missed dailies, and of one member's results."""

import math
from collections.abc import Sequence

import discord

from bot.chat.calls.call import Call, handles
from bot.chat.ui.buttons import missing_button
from bot.chat.ui.controls import Control, menu, pager
from bot.chat.ui.message import COLOUR, Message, lines, name_of
from bot.game.records import attendance
from bot.game.records.attendance import Attendance, RoundResult
from bot.game.rounds import rounds
from bot.game.rounds.progress import Progress
from bot.game.runs.run import Run
from bot.game.servers import calendars, members
from bot.game.servers.members import Player
from bot.game.servers.zones import date_in
from bot.i18n.words import Words
from bot.play import run_text
from bot.puzzles import days
from bot.puzzles.registry import PRESETS

_PAGE = 15


@handles(Control.MISSING)
async def _turn(call: Call, page: str, is_turning: str = "") -> None:
    call.require_admin()
    await call.update(_missing, int(page), allowed=bool(is_turning) and call.on_private_message)


@handles(Control.MEMBER)
async def _picked(call: Call) -> None:
    async def work(call: Call) -> Message:
        (member,) = (await members.named(call.database, call.server_id, [user_id])).values()
        return await of_member(call, member)

    call.require_admin()
    user_id = int(call.chosen or call.user_id)
    await call.reply(work)


async def _missing(call: Call, page: int) -> Message:
    say, channels = call.say, await call.access.channels(of_dailies=True)
    records = await attendance.missing(call.database, call.server_id, channels, call.now)
    about = say("attendance.about", lately=attendance.LATELY, remembered=attendance.REMEMBERED)
    embed = discord.Embed(title=say("button.missing"), colour=COLOUR).set_footer(text=about)
    if not records:
        embed.description = say("attendance.nobody")
        return Message(embed=embed)
    pages = math.ceil(len(records) / _PAGE)
    page = min(max(page, 0), pages - 1)
    shown = list(records)[page * _PAGE : (page + 1) * _PAGE]
    players = (await members.named(call.database, call.server_id, shown)).values()
    embed.description = lines(*(_record(say, player, records[player.id]) for player in players))
    choices = [(player.name or str(player.id), player.id) for player in players]
    turning = pager(page, pages, *(Control.MISSING.id(page + by, "turn") for by in (-1, 1)))
    return Message(
        "", [[menu(say("attendance.pick"), Control.MEMBER.id(), choices)], turning], embed=embed
    )


def _record(say: Words, player: Player, record: Attendance) -> str:
    stuck, absent = record.tried - record.solved, record.rounds - record.tried
    facts = [
        f"**{name_of(player)}**",
        say("attendance.solved", solved=record.solved, of=record.rounds),
        say("attendance.stuck", count=stuck) if stuck else "",
        say("attendance.absent", count=absent) if absent else "",
    ]
    return " · ".join(filter(None, facts))


async def of_member(call: Call, member: Player) -> Message:
    """Only this server's dailies, in channels that the admin can see, and never an answer."""
    say, channels = call.say, await call.access.channels(of_dailies=True)
    found = await attendance.results(call.database, call.server_id, channels, member.id)
    embed = discord.Embed(title=say("attendance.title"), colour=COLOUR)
    zone = (await call.server()).zone or "UTC"
    latest = [_result(say, result, zone, call.now) for result in found[:_PAGE]]
    of_today = await attendance.days(call.database, call.server_id, channels, member.id)
    none = [] if of_today else [say("attendance.none")]
    embed.description = lines(f"**{name_of(member)}**", *latest or none)
    if of_today:
        shown = [_day(say, *day, call.now) for day in list(of_today.items())[: attendance.LATELY]]
        embed.add_field(name=say("period.today"), value=lines(*shown))
    if by_preset := _by_preset(say, [r for r in found if rounds.is_over(r.round, call.now)]):
        embed.add_field(name=say("attendance.by-preset"), value=by_preset)
    embed.set_footer(text=say("attendance.answers") if found else None)
    return Message(rows=[[missing_button(say)]], embed=embed)


def _result(say: Words, result: RoundResult, zone: str, now: int) -> str:
    round, play = result
    if play and play.solved_at:
        mark, state = run_text.mark(Progress(play.tries, play.hints, play.solved_at)), "solved"
    elif not rounds.is_over(round, now):
        mark, state = run_text.TO_PLAY, "open"
    else:
        mark, state = (run_text.MISSED, "unsolved") if play else ("➖", "untried")
    facts = [
        f"{mark} {say.date(date_in(zone, round.opens_at), 'MMMd')}",
        say(f"kind.{round.kind}"),
        say(f"level.{round.level}"),
        say(f"attendance.is-{state}"),
    ]
    if play:
        wrong = play.tries - bool(play.solved_at)
        facts += [
            say("leaderboard.wrong", count=wrong) if wrong else "",
            say("attendance.hints", count=play.hints) if play.hints else "",
            f"⏱ {say.duration(play.took_ms)}" if play.took_ms else "",
        ]
    return " · ".join(filter(None, facts))


def _day(say: Words, number: int, run: Run | None, now: int) -> str:
    state = "open" if number >= calendars.live(now).start else "untried"
    hints, wrong = (run.hints, run.tally.wrong) if run else (0, 0)
    marks = run_text.marks(run) if run else "⬜" * days.PUZZLES
    facts = [
        f"{marks} {say.date(days.date_of(number), 'MMMd')}",
        "" if run else say(f"attendance.is-{state}"),
        say("leaderboard.wrong", count=wrong) if wrong else "",
        say("attendance.hints", count=hints) if hints else "",
    ]
    return " · ".join(filter(None, facts))


def _by_preset(say: Words, results: Sequence[RoundResult]) -> str:
    rows = []
    for preset in PRESETS:
        if plays := [play for round, play in results if round.kind == preset]:
            solved = sum(bool(play and play.solved_at) for play in plays)
            record = say("attendance.solved", solved=solved, of=len(plays))
            rows.append(f"{say(f'kind.{preset}')} · {record}")
    return lines(*rows)
