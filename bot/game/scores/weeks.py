"""Weeks start on Monday, and months on the 1st, in the server's zone.

A recap fixes where its week ends, so each round is in one week whatever the zone does later.
"""

from datetime import date, datetime, time, timedelta

from sqlalchemy import ColumnElement

from bot.clock import DAY
from bot.game import modes
from bot.game.modes import IS_SCHEDULED, Series
from bot.game.servers.zones import date_in, zone
from bot.puzzles import days
from bot.store.models import Round, Server

_WEEK = timedelta(7)
_LONGEST_ROUND = 15 * DAY  # a weekly one that was posted early


def week_of(server: Server, at: int, back: int = 0) -> range:
    monday = monday_of(server, at) - back * _WEEK
    return range(_start(server, monday), _start(server, monday + _WEEK))


def monday_of(server: Server, at: int) -> date:
    """Of the week that holds this instant."""
    today = day_of(server, at)
    monday = today - timedelta(today.weekday()) + _WEEK
    while at < _start(server, monday):
        monday -= _WEEK
    return monday


def start_of(server: Server, number: int) -> int:
    """Of the week that a day of Today counts in. That goes by its date, wherever it is played."""
    day = days.date_of(number)
    return _start(server, day - timedelta(day.weekday()))


def counted_at(server: Server, round: Round) -> int:
    """An instant of the week that the round counts in."""
    is_todays = modes.of(round).series is Series.TODAY
    return start_of(server, round.number) if is_todays else round.opens_at


def days_of_week(server: Server, week: range) -> range:
    """Their numbers."""
    monday = days.number_of(monday_of(server, week.start))
    return range(monday, monday + 7)


def days_of_month(server: Server, month: range) -> range:
    return range(*(days.number_of(day_of(server, at)) for at in (month.start, month.stop)))


def end_recaps_at(server: Server, at: int) -> None:
    """Every week before the one that starts at this instant is wound up."""
    server.week_starts = server.week_starts | {str(monday_of(server, at)): at}
    server.recapped_until = at


def make_room(server: Server, opens_at: int) -> None:
    """A round that opens after its week was wound up starts the next week early."""
    if server.recapped_until and opens_at < server.recapped_until:
        monday = monday_of(server, server.recapped_until)
        server.week_starts = server.week_starts | {str(monday): opens_at}
        server.recapped_until = opens_at


def reopen(server: Server, now: int) -> None:
    """Today is to be posted in a week that was wound up early, so that is wound up again."""
    if (server.recapped_until or 0) > now:
        server.recapped_until, server.recap_at = week_of(server, now).start, now


def forget_after(server: Server, now: int) -> None:
    """Weeks were wound up by a clock that ran ahead."""
    server.week_starts = {monday: at for monday, at in server.week_starts.items() if at <= now}
    server.recapped_until, server.recap_at = None, now


def month_of(server: Server, at: int, back: int = 0) -> range:
    today = day_of(server, at)
    first = today.year * 12 + today.month - 1 - back
    return range(*(midnight(server, date(n // 12, n % 12 + 1, 1)) for n in (first, first + 1)))


def day_of(server: Server, at: int) -> date:
    return date_in(server.zone or "UTC", at)


def midnight(server: Server, day: date) -> int:
    return int(datetime.combine(day, time(), zone(server.zone or "UTC")).timestamp())


def dailies_in(server_id: int, span: range) -> tuple[ColumnElement[bool], ...]:
    """A round counts in the span in which it opened. Its end is named only to use the index."""
    return (
        Round.server_id == server_id,
        IS_SCHEDULED,
        Round.opens_at.between(span.start, span.stop - 1),
        Round.closes_at.between(span.start, span.stop + _LONGEST_ROUND),
    )


def _start(server: Server, monday: date) -> int:
    return server.week_starts.get(str(monday)) or midnight(server, monday)
