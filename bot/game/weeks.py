"""Weeks start on Monday, and months on the 1st, in the server's zone."""

from datetime import date, datetime, time, timedelta

from sqlalchemy import ColumnElement

from bot.game.modes import IS_SCHEDULED
from bot.game.schedules.timing import DAY
from bot.game.schedules.zones import zone
from bot.store.models import Round, Server

_LONGEST_ROUND = 15 * DAY  # a weekly one that was posted early


def week_of(server: Server, at: int, back: int = 0) -> range:
    today = day_of(server, at)
    monday = today - timedelta(today.weekday() + 7 * back)
    return _between(server, monday, monday + timedelta(7))


def month_of(server: Server, at: int, back: int = 0) -> range:
    today = day_of(server, at)
    first = today.year * 12 + today.month - 1 - back
    return _between(server, *(date(n // 12, n % 12 + 1, 1) for n in (first, first + 1)))


def day_of(server: Server, at: int) -> date:
    return datetime.fromtimestamp(at, zone(server.zone or "UTC")).date()


def dailies_in(server_id: int, span: range) -> tuple[ColumnElement[bool], ...]:
    """A round counts in the span in which it opened. Its end is named only to use the index."""
    return (
        Round.server_id == server_id,
        IS_SCHEDULED,
        Round.opens_at.between(span.start, span.stop - 1),
        Round.closes_at.between(span.start, span.stop + _LONGEST_ROUND),
    )


def _between(server: Server, *days: date) -> range:
    local = zone(server.zone or "UTC")
    return range(*(int(datetime.combine(day, time(), local).timestamp()) for day in days))
