"""Ratings, points and leaderboards. None is stored: each is worked out from the plays."""

from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import case, func, select

from bot.game.scoring import FIRST_RATING, HINT_SHARES, POINTS, mark, rated
from bot.game.zones import zone
from bot.store.database import Database
from bot.store.models import Mode, Play, Round, Server

_WORTH = case({level.value: points for level, points in POINTS.items()}, value=Round.level)
_SHARES = func.sum(_WORTH * (HINT_SHARES - Play.hints))  # `scoring.points`, times HINT_SHARES


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class Standing(NamedTuple):
    place: int  # equal points share a place
    user_id: int
    points: int
    solved: int


class Page(NamedTuple):
    standings: list[Standing]
    mine: Standing | None
    players: int


async def history(
    database: Database, user_id: int, now: int
) -> dict[str, list[tuple[float, float]]]:
    """For each kind, the mark won in each finished round and the rating after it."""
    missed = case(((Round.mode == Mode.DAILY) & ~Round.excused, Round.closes_at))
    ended_at = func.coalesce(Play.solved_at, Play.gave_up_at, missed)
    query = (
        select(Round.kind, Round.score, Play.solved_at, Play.hints).select_from(Play).join(Round)
    )
    async with database.read() as session:
        rows = await session.execute(
            query.where(Play.user_id == user_id, ended_at <= now).order_by(ended_at, Play.id)
        )
    kinds: dict[str, list[tuple[float, float]]] = {}
    for kind, score, solved_at, hints in rows:
        past, won = kinds.setdefault(kind, []), mark(bool(solved_at), hints)
        past.append((won, rated(past[-1][1] if past else FIRST_RATING, score, won)))
    return kinds


async def rating(database: Database, user_id: int, kind: str, now: int) -> float:
    past = (await history(database, user_id, now)).get(kind)
    return past[-1][1] if past else FIRST_RATING


async def points_of(database: Database, server_id: int, user_id: int) -> int:
    mine = Play.user_id == user_id, Round.server_id == server_id, Play.solved_at.is_not(None)
    async with database.read() as session:
        return (
            int(
                await session.scalar(select(_SHARES).select_from(Play).join(Round).where(*mine))
                or 0
            )
            // HINT_SHARES
        )


async def leaderboard(
    database: Database, server: Server, period: Period, user_id: int, rows: range, now: int
) -> Page:
    """The server's daily rounds and races. Practice has no end, so it earns no points."""
    table = (
        select(
            func.rank().over(order_by=_SHARES.desc()).label("place"),
            Play.user_id,
            _SHARES.label("points"),
            func.count().label("solved"),
            func.row_number().over(order_by=(_SHARES.desc(), Play.user_id)).label("line"),
            func.count().over().label("players"),
        )
        .join(Round)
        .where(Play.server_id == server.id, Play.solved_at >= _start(period, server, now))
        .group_by(Play.user_id)
        .subquery()
    )
    wanted = (
        table.c.line.between(rows.start + 1, rows.stop)
        | (table.c.user_id == user_id)
        | (table.c.line == 1)
    )
    async with database.read() as session:
        found = (await session.execute(select(table).where(wanted).order_by(table.c.line))).all()
    lines = {
        row.line - 1: Standing(row.place, row.user_id, int(row.points) // HINT_SHARES, row.solved)
        for row in found
    }
    return Page(
        [standing for line, standing in lines.items() if line in rows],
        next((standing for standing in lines.values() if standing.user_id == user_id), None),
        found[0].players if found else 0,
    )


def _start(period: Period, server: Server, now: int) -> int:
    """Weeks start on Monday, and months on the 1st, in the server's zone."""
    if period == Period.ALL:
        return 0
    local = zone(server.zone or "UTC")
    today = datetime.fromtimestamp(now, local).date()
    first = today - timedelta(today.weekday()) if period == Period.WEEK else today.replace(day=1)
    return int(datetime.combine(first, time(), local).timestamp())
