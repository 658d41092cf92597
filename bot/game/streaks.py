"""A streak counts a schedule's rounds, not days. An open, excused or own round cannot end one.

Years of rounds are compared as sets of ids. Each set comes from one index, in one row, so that a
crowd with long streaks costs little more than one with none.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, case, cast, func, select

from bot.store.database import Database
from bot.store.models import Play, Round, Schedule, State

_MILESTONES = {3, 7, 14, 30, 50}  # and every hundred, and every year


class Record(NamedTuple):
    running: int = 0
    best: int = 0
    missed: int = 0  # since the first solve


def is_milestone(length: int) -> bool:
    return length in _MILESTONES or (length > 0 and not (length % 100 and length % 365))


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> int:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    return sum(takewhile(bool, await database.batched(_marks, schedule_id, (user_id, now))))


async def longest(database: Database, server_id: int, user_id: int | None, now: int) -> int:
    """The longest that is running, over the server's schedules."""
    return (await record(database, server_id, user_id, now)).running


async def record(database: Database, server_id: int, user_id: int | None, now: int) -> Record:
    async with database.read() as session:
        own = select(Schedule.id, Schedule.state).where(Schedule.server_id == server_id)
        schedules = (await session.execute(own)).all()
    found = Record()
    for schedule_id, state in schedules:
        marks = "".join(
            "01"[m] for m in await database.batched(_marks, schedule_id, (user_id, now))
        )
        runs = list(map(len, marks.rstrip("0").split("0")))
        running = runs[0] if state != State.REMOVED else 0
        found = Record(
            max(found.running, running), max(found.best, *runs), found.missed + len(runs) - 1
        )
    return found


async def _marks(
    database: Database, schedule_id: int, askers: list[tuple[int | None, int]]
) -> list[Iterator[bool]]:
    """For each asker, whether they solved each round that counts, the newest first."""
    user_ids, now = {user_id for user_id, _ in askers if user_id}, max(at for _, at in askers)
    of_rounds = select(
        _joined(Round.id),
        _joined(case(((Round.closes_at <= now) & ~Round.excused, Round.id))),
        _joined(case((Round.solvers > 0, Round.id))),
    ).where(Round.schedule_id == schedule_id)
    server_id = select(Schedule.server_id).where(Schedule.id == schedule_id).scalar_subquery()
    of_players = (
        select(Play.user_id, _joined(Play.round_id))
        .where(Play.user_id.in_(user_ids), Play.server_id == server_id, Play.solved_at.is_not(None))
        .group_by(Play.user_id)
    )
    of_authors = (
        select(Round.author_id, _joined(Round.id))
        .where(Round.author_id.in_(user_ids))
        .group_by(Round.author_id)
    )
    async with database.read() as session:
        own, binding, by_anybody = map(_split, (await session.execute(of_rounds)).one())
        solves = dict((await session.execute(of_players)).all()) if user_ids else {}
        authored = dict((await session.execute(of_authors)).all()) if user_ids else {}
    newest_first = sorted(own, key=int, reverse=True)

    def marks(user_id: int | None) -> Iterator[bool]:
        solved = _split(solves.get(user_id)) if user_id else by_anybody
        excused = _split(authored.get(user_id))
        return (
            id in solved
            for id in newest_first
            if id in solved or (id in binding and id not in excused)
        )

    return [marks(user_id) for user_id, _ in askers]


def _joined(ids: SQLColumnExpression[Any]) -> ColumnElement[str]:
    return func.aggregate_strings(cast(ids, Text), " ")


def _split(joined: str | None) -> set[str]:
    return set((joined or "").split())
