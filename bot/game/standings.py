"""Ratings and leaderboards."""

from bisect import bisect_left
from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import BigInteger, case, cast, func, select

from bot.game import members
from bot.game.members import Player
from bot.game.schedules.zones import zone
from bot.game.scoring import FIRST_RATING, HINT_SHARES, POINTS, mark, rated
from bot.store.database import Database
from bot.store.models import Member, Mode, Play, Round, Server

_WORTH = case({level.value: points for level, points in POINTS.items()}, value=Round.level)
_POINTS = cast(func.sum(_WORTH * (HINT_SHARES - Play.hints) // HINT_SHARES), BigInteger)

_Line = tuple[int, int, int]  # a user's id, points and solves


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class Standing(NamedTuple):
    place: int  # equal points share a place
    player: Player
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


async def leaderboard(
    database: Database, server: Server, period: Period, asker: Player, rows: range, now: int
) -> Page:
    """The server's daily rounds and races. Practice has no end, so it earns no points."""
    table = await database.shared(_table, server.id, _start(period, server, now))
    mine = next((line for line in table if line[0] == asker.id), None)
    shown = table[max(rows.start, 0) : rows.stop]
    players = await members.named(database, server.id, [asker.id, *(line[0] for line in shown)])
    if mine and players[asker.id] != asker:
        await members.rename(database, server.id, asker)
    players[asker.id] = asker

    def standing(user_id: int, points: int, solved: int) -> Standing:
        ahead = bisect_left(table, -points, key=lambda line: -line[1])
        return Standing(ahead + 1, players[user_id], points, solved)

    return Page([standing(*line) for line in shown], standing(*mine) if mine else None, len(table))


async def _table(database: Database, server_id: int, since: int | None) -> list[_Line]:
    """The most points first. All time is read from the members' totals, not added up."""
    if since is None:
        query = select(Member.user_id, Member.points, Member.solved).where(
            Member.server_id == server_id, Member.solved > 0
        )
    else:
        query = (
            select(Play.user_id, _POINTS, func.count())
            .join(Round)
            .where(Play.server_id == server_id, Play.solved_at >= since)
            .group_by(Play.user_id)
        )
    user_id, points, _ = query.selected_columns
    async with database.read() as session:
        rows = await (await session.connection()).execute(query.order_by(points.desc(), user_id))
    return [(user_id, points, solved) for user_id, points, solved in rows]


def _start(period: Period, server: Server, now: int) -> int | None:
    """Weeks start on Monday, and months on the 1st, in the server's zone."""
    if period == Period.ALL:
        return None
    local = zone(server.zone or "UTC")
    today = datetime.fromtimestamp(now, local).date()
    first = today - timedelta(today.weekday()) if period == Period.WEEK else today.replace(day=1)
    return int(datetime.combine(first, time(), local).timestamp())
