"""Leaderboards. Dailies decide the weeks and months, and races have a leaderboard of their own."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from enum import StrEnum
from math import inf
from typing import NamedTuple

from sqlalchemy import BigInteger, case, cast, func, select

from bot.game.scores import weeks
from bot.game.servers import members
from bot.game.servers.members import Player, Tally
from bot.store.database import Database
from bot.store.models import DayScore, Member, Play, Round, Server

_SUMS = [
    cast(func.coalesce(total, 0), BigInteger)
    for total in (
        func.sum(Play.points),
        func.count(Play.solved_at),
        func.sum(Play.ways),
        func.sum(Play.tries) - func.count(Play.solved_at),
        func.sum(Play.took_ms),
        func.count(case(((Play.points > 0) & Play.took_ms.is_(None), 1))),
    )
]
_DAY_SUMS = [  # Today counts no ways
    cast(total, BigInteger)
    for total in (func.sum(DayScore.points), func.sum(DayScore.solved), 0, func.sum(DayScore.wrong))
]


class Period(StrEnum):
    WEEK = "week"
    LAST_WEEK = "last-week"
    MONTH = "month"
    LAST_MONTH = "last-month"
    ALL = "all"
    RACES = "races"
    TODAY = "today"  # this and the rest are in `bot.game.runs`
    SPRINTS = "sprints"
    TODAYS_WEEK = "todays-week"  # only where Today earns no points


SPANS = Period.WEEK, Period.LAST_WEEK, Period.MONTH, Period.LAST_MONTH, Period.ALL


class Span(NamedTuple):
    instants: range  # in which its dailies opened
    days: range  # of Today


class RankKey(NamedTuple):
    """What a leaderboard is sorted by, the least first."""

    points: int
    time: tuple[float, int] = inf, 0
    ways: int = 0
    wrong: int = 0

    @classmethod
    def of(cls, tally: Tally) -> "RankKey":
        """A solve with no clock is slower than any time."""
        time = (tally.untimed, tally.took_ms) if tally.took_ms else (inf, 0)
        return cls(-tally.points, time, -tally.ways, tally.wrong)


class _Line(NamedTuple):
    key: RankKey
    user_id: int
    tally: Tally


class Standing(NamedTuple):
    place: int  # shared only if nothing parts its players
    player: Player
    tally: Tally
    parted_by: list[str]  # the fields of `RankKey` that part it from others with its points


class Page(NamedTuple):
    standings: list[Standing]
    mine: Standing | None
    players: int


def span_of(server: Server, period: Period, now: int, back: int = 0) -> Span | None:
    """`back` goes that many further into the past. None is all time."""
    back += period in {Period.LAST_WEEK, Period.LAST_MONTH}
    if period in {Period.WEEK, Period.LAST_WEEK}:
        return Span(week := weeks.week_of(server, now, back), weeks.days_of_week(server, week))
    if period in {Period.MONTH, Period.LAST_MONTH}:
        return Span(month := weeks.month_of(server, now, back), weeks.days_of_month(server, month))
    return None


async def page(
    database: Database,
    server: Server,
    period: Period,
    asker: Player | None,
    rows: range,
    now: int,
    back: int = 0,
) -> Page:
    span = span_of(server, period, now, back)
    stays_tied = bool(span and span.instants.stop <= (server.tied_until or 0))
    lines = await database.shared(_lines, server.id, span, period == Period.RACES, stays_tied)
    mine = next((line for line in lines if asker and line.user_id == asker.id), None)
    shown = lines[max(rows.start, 0) : rows.stop]
    players = await members.named(
        database, server.id, [line.user_id for line in filter(None, [mine, *shown])]
    )
    if asker and mine and players[asker.id] != asker:
        await members.rename(database, server.id, asker)
        players[asker.id] = asker
    keys = [line.key for line in lines]

    def standing(line: _Line) -> Standing:
        ahead, level = bisect_left(keys, line.key), bisect_right(keys, line.key)
        neighbours = keys[max(ahead - 1, 0) : ahead] + keys[level : level + 1]
        return Standing(
            ahead + 1, players[line.user_id], line.tally, _parted_by(line.key, neighbours)
        )

    return Page(list(map(standing, shown)), standing(mine) if mine else None, len(lines))


def _parted_by(key: RankKey, neighbours: list[RankKey]) -> list[str]:
    """Every field down to the last that decides, so that a reader can follow the order."""
    deciding = (next(at for at, own in enumerate(key) if own != other[at]) for other in neighbours)
    level = [other for other in [key, *neighbours] if other.points == key.points]
    has = {"time": any(each.time[1] for each in level), "ways": any(each.ways for each in level)}
    fields = RankKey._fields[1 : max(deciding, default=0) + 1]
    return [field for field in fields if has.get(field, True)]


async def _lines(
    database: Database, server_id: int, span: Span | None, of_races: bool, stays_tied: bool
) -> list[_Line]:
    """The best first. All time is read from the members' totals, not added up."""
    if span is None:
        columns = ("race_points", "race_solved") if of_races else Tally._fields
        totals = [getattr(Member, column) for column in columns]
        queries = [
            select(Member.user_id, *totals).where(Member.server_id == server_id, totals[0] > 0)
        ]
    else:
        dailies = weeks.dailies_in(server_id, span.instants)
        days = DayScore.server_id == server_id, DayScore.number.between(span.days[0], span.days[-1])
        queries = [
            select(Play.user_id, *_SUMS).join(Round).where(*dailies).group_by(Play.user_id),
            select(DayScore.user_id, *_DAY_SUMS).where(*days).group_by(DayScore.user_id),
        ]
    tallies = defaultdict[int, Tally](Tally)
    async with database.read() as session:
        for query in queries:
            for user_id, *sums in await (await session.connection()).execute(query):
                tallies[user_id] = tallies[user_id].plus(Tally(*sums))
    return sorted(
        _Line(RankKey(-tally.points) if stays_tied else RankKey.of(tally), user_id, tally)
        for user_id, tally in tallies.items()
        if tally.points
    )
