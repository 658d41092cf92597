"""`/leaderboard`."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.ui.buttons import sprint_button, today_button, yesterday_button
from bot.chat.ui.controls import Control, Item, button, menu, pager
from bot.chat.ui.message import Message, heading, lines, name_of, small
from bot.game.runs import day_results, sprints
from bot.game.runs.run import Run
from bot.game.schedules import admin
from bot.game.scores import leaderboard, streaks, weeks
from bot.game.scores.leaderboard import Period, Standing
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play import run_text
from bot.puzzles import days
from bot.puzzles.registry import KINDS, MIXED

_PAGE = 10
_LISTED = [period for period in Period if period != Period.TODAYS_WEEK]


class _Line(NamedTuple):
    place: int
    player: Player
    earned: str


@slash("leaderboard")
@app_commands.choices(period=choices("period", _LISTED))
async def command(call: Call, period: str | None = None, private: bool = False) -> None:
    async def work(call: Call) -> Message:
        own = await call.database.shared(admin.of_server, call.server_id)
        usual = Period.WEEK if own else Period.TODAYS_WEEK
        return await _leaderboard(call, Period(period or usual), 0, 0)

    await call.reply(work, private=private)


@handles(Control.LEADERBOARD)
async def _turn(call: Call, owner: str, period: str, page: str, _: str, back: str = "0") -> None:
    await call.update(_leaderboard, Period(period), int(page), int(back), allowed=call.owns(owner))


@handles(Control.BESTS)
async def _turn_bests(call: Call, owner: str, kind: str, page: str) -> None:
    await call.update(_of_sprints, call.chosen or kind, int(page), allowed=call.owns(owner))


async def _leaderboard(call: Call, period: Period, page: int, back: int) -> Message:
    if period == Period.TODAY:
        return await _of_today(call, page)
    if period == Period.TODAYS_WEEK:
        return await _of_todays_week(call, page)
    if period == Period.SPRINTS:
        return await _of_sprints(call, MIXED, page)
    return await _of_points(call, period, page, back)


async def _of_points(call: Call, period: Period, page: int, back: int) -> Message:
    server_id = call.server_id
    server, database = (await call.cached_server()).server, call.database
    say, rows = call.say, range(page * _PAGE, (page + 1) * _PAGE)
    ranked = await leaderboard.page(database, server, period, call.player, rows, call.now, back)

    def line(standing: Standing) -> _Line:
        return _Line(standing.place, standing.player, standing_text(say, standing))

    text = _listed(call, list(map(line, ranked.standings)), ranked.mine and line(ranked.mine))
    text = text or [say("leaderboard.empty")]
    if ranked.players and not ranked.mine:
        text.append(small(say("leaderboard.unplaced", name=name_of(call.player))))
    if parted_by := {reason for standing in ranked.standings for reason in standing.parted_by}:
        text.append(
            small(say("leaderboard.ties-wrong" if parted_by == {"wrong"} else "leaderboard.ties"))
        )
    if streak := (await database.shared(streaks.record, server_id, None, call.now)).running.length:
        text.append(small(say("reveal.streak", count=streak)))
    name = say(f"period.{period}")
    turning = _pager(page, ranked.players, lambda to: _leading_to(call, period, to, "n", back))
    if period in {Period.LAST_WEEK, Period.LAST_MONTH} and (
        span := leaderboard.span_of(server, period, call.now, back)
    ):
        name = (
            say("period.week-of", day=say.date(weeks.monday_of(server, span.instants.start)))
            if period == Period.LAST_WEEK
            else say.date(weeks.day_of(server, span.instants.start), "yMMMM")
        )
        turning.append(button(say("button.older"), _leading_to(call, period, 0, "o", back + 1)))
    return _framed(call, name, text, [turning], None if back else period)


def standing_text(say: Words, standing: Standing) -> str:
    """Its points and solves, and then whatever parts it from others with those points."""
    tally = standing.tally
    time = f"⏱ {say.duration(tally.took_ms)}" if tally.took_ms else say("leaderboard.no-clock")
    if tally.took_ms and tally.untimed:
        time = say("leaderboard.untimed", time=time, count=tally.untimed)
    reasons = {
        "time": time,
        "ways": say("leaderboard.ways", count=tally.ways),
        "wrong": say("leaderboard.wrong", count=tally.wrong),
    }
    earned = say("leaderboard.earned", points=tally.points, solved=tally.solved)
    return " · ".join([earned, *(reasons[reason] for reason in standing.parted_by)])


async def _of_today(call: Call, page: int) -> Message:
    say, database, server_id = call.say, call.database, call.server_id
    number = (await call.calendar()).day_at(call.now)
    is_posted = await admin.todays(database, server_id)
    finishers = await database.shared(day_results.scored, server_id, number) if is_posted else []
    has_points = bool(finishers)  # which a day off has not
    finishers = finishers or await database.shared(
        day_results.table, server_id, range(number, number + 1)
    )

    def earned(run: Run) -> str:
        facts = (
            run_text.marks(run),
            say("today.points-of", count=run.tally.points) if has_points else "",
            *_slips(say, [run]),
        )
        return " · ".join(filter(None, facts))

    ranked = [_Line(place, player, earned(run)) for place, player, (run,) in finishers]
    legend = small(
        say("today.legend"), say("leaderboard.ties-wrong" if has_points else "today.order")
    )
    turning = _pager(page, len(ranked), lambda to: _leading_to(call, Period.TODAY, to, "n"))
    week = button(say("period.todays-week"), _leading_to(call, Period.TODAYS_WEEK, 0, "w"))
    onward = [today_button(say, "button.play"), *yesterday_button(say, number)]
    return _framed(
        call,
        say("run.today", number=str(number)),
        [*_page_of(call, ranked, page), legend] if ranked else [say("today.nobody")],
        [[*onward, *([] if is_posted else [week]), *turning]],
        Period.TODAY,
    )


async def _of_todays_week(call: Call, page: int) -> Message:
    say, number = call.say, (await call.calendar()).day_at(call.now)
    monday = number - days.date_of(number).weekday()
    finishers = await call.database.shared(
        day_results.table, call.server_id, range(monday, monday + 7)
    )

    def earned(runs: list[Run]) -> str:
        solved = say("run.score", count=sum(run.score for run in runs))
        return " · ".join([solved, say("today.days", count=len(runs)), *_slips(say, runs)])

    ranked = [_Line(place, player, earned(runs)) for place, player, runs in finishers]
    turning = _pager(page, len(ranked), lambda to: _leading_to(call, Period.TODAYS_WEEK, to, "n"))
    text = [*_page_of(call, ranked, page), small(say("today.order"))]
    return _framed(
        call,
        say("period.todays-week"),
        text if ranked else [say("today.nobody-this-week")],
        [[today_button(say, "button.play"), *turning]],
        None,
    )


def _slips(say: Words, runs: Sequence[Run]) -> list[str]:
    hints, wrong = sum(run.hints for run in runs), sum(run.tally.wrong for run in runs)
    counts = {"run.hints": hints, "leaderboard.wrong": wrong}
    return [say(key, count=count) for key, count in counts.items() if count]


async def _of_sprints(call: Call, kind: str, page: int) -> Message:
    say = call.say
    ranked = [
        _Line(place, player, say("run.score", count=score))
        for place, player, score in await call.database.shared(
            sprints.leaderboard, call.server_id, kind
        )
    ]
    turning = _pager(page, len(ranked), lambda to: Control.BESTS.id(call.user_id, kind, to))
    others = [(say(f"kind.{other}"), other) for other in KINDS if other != kind]
    return _framed(
        call,
        say("run.sprint", kind=run_text.kind_name(say, kind)),
        _page_of(call, ranked, page) or [say("run.no-bests")],
        [
            [sprint_button(say, kind, "button.play"), *turning],
            [menu(say("run.other-kinds"), Control.BESTS.id(call.user_id, "", 0), others)],
        ],
        Period.SPRINTS,
    )


def _page_of(call: Call, ranked: Sequence[_Line], page: int) -> list[str]:
    mine = next((line for line in ranked if line.player.id == call.user_id), None)
    return _listed(call, ranked[max(page, 0) * _PAGE :][:_PAGE], mine)


def _listed(call: Call, shown: Sequence[_Line], mine: _Line | None) -> list[str]:
    def text(line: _Line) -> str:
        name = name_of(line.player)
        return call.say("leaderboard.line", place=line.place, name=name, earned=line.earned)

    return [*map(text, shown), *(["⋯", text(mine)] if mine and mine not in shown else [])]


def _pager(page: int, players: int, id_of: Callable[[int], str]) -> list[Item]:
    return pager(page, math.ceil(players / _PAGE), id_of(page - 1), id_of(page + 1))


def _leading_to(call: Call, period: Period, page: int, label: str, back: int = 0) -> str:
    return Control.LEADERBOARD.id(call.user_id, period, page, label, back)


def _framed(
    call: Call, name: str, text: list[str], rows: list[list[Item]], shown: Period | None
) -> Message:
    periods = [
        button(call.say(f"period.{p}"), _leading_to(call, p, 0, "p"), disabled=p == shown)
        for p in _LISTED
    ]
    title = heading(call.say("leaderboard.title", period=name))
    return Message(lines(title, *text), [*rows, periods])
