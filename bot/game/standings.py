"""Leaderboards. Dailies decide the weeks and months, and races have a table of their own."""

from bisect import bisect_left
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import BigInteger, cast, func, select

from bot.game import members, weeks
from bot.game.members import Player
from bot.store.database import Database
from bot.store.models import Member, Play, Round, Server

_POINTS = cast(func.sum(Play.points), BigInteger)

_Line = tuple[int, int, int]  # a user's id, points and solves


class Period(StrEnum):
    WEEK = "week"
    LAST_WEEK = "last-week"
    MONTH = "month"
    LAST_MONTH = "last-month"
    ALL = "all"
    RACES = "races"


class Standing(NamedTuple):
    place: int  # equal points share a place
    player: Player
    points: int
    solved: int


class Page(NamedTuple):
    standings: list[Standing]
    mine: Standing | None
    players: int


def span_of(server: Server, period: Period, now: int, back: int = 0) -> range | None:
    """`back` goes that many further into the past. None is all time."""
    back += period in {Period.LAST_WEEK, Period.LAST_MONTH}
    if period in {Period.WEEK, Period.LAST_WEEK}:
        return weeks.week_of(server, now, back)
    return (
        weeks.month_of(server, now, back) if period in {Period.MONTH, Period.LAST_MONTH} else None
    )


async def leaderboard(
    database: Database,
    server: Server,
    period: Period,
    asker: Player | None,
    rows: range,
    now: int,
    back: int = 0,
) -> Page:
    span = span_of(server, period, now, back)
    table = await database.shared(_table, server.id, span, period == Period.RACES)
    mine = next((line for line in table if asker and line[0] == asker.id), None)
    shown = table[max(rows.start, 0) : rows.stop]
    players = await members.named(
        database, server.id, [line[0] for line in filter(None, [mine, *shown])]
    )
    if asker and mine and players[asker.id] != asker:
        await members.rename(database, server.id, asker)
        players[asker.id] = asker

    def standing(user_id: int, points: int, solved: int) -> Standing:
        ahead = bisect_left(table, -points, key=lambda line: -line[1])
        return Standing(ahead + 1, players[user_id], points, solved)

    return Page([standing(*line) for line in shown], standing(*mine) if mine else None, len(table))


async def _table(
    database: Database, server_id: int, span: range | None, of_races: bool
) -> list[_Line]:
    """The most points first. All time is read from the members' totals, not added up."""
    if span is None:
        totals = (
            (Member.race_points, Member.race_solved) if of_races else (Member.points, Member.solved)
        )
        query = select(Member.user_id, *totals).where(Member.server_id == server_id, totals[0] > 0)
    else:
        query = (
            select(Play.user_id, _POINTS, func.count(Play.solved_at))
            .join(Round)
            .where(*weeks.dailies_in(server_id, span), Play.points > 0)
            .group_by(Play.user_id)
        )
    user_id, points, _ = query.selected_columns
    async with database.read() as session:
        rows = await (await session.connection()).execute(query.order_by(points.desc(), user_id))
    return [(user_id, points, solved) for user_id, points, solved in rows]
