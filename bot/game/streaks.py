"""A streak counts a schedule's rounds, not days. An open, excused or own round cannot end one.

Years of rounds are compared as sets of ids. Each set comes from one index, in one row, so that a
crowd with long streaks costs little more than one with none.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, case, cast, func, select

from bot.game import freezes
from bot.game.freezes import Mark, Streak
from bot.store.database import Database
from bot.store.models import Play, Round, Schedule, State


class Record(NamedTuple):
    running: Streak  # the longest, over the server's schedules
    best: int
    missed: int  # since the first solve


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> Streak:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    return freezes.running(await database.batched(_marks, schedule_id, (user_id, now)))


async def record(database: Database, server_id: int, user_id: int | None, now: int) -> Record:
    async with database.read() as session:
        own = select(Schedule.id, Schedule.state).where(Schedule.server_id == server_id)
        schedules = (await session.execute(own)).all()
    running, best, missed = Streak(), 0, 0
    for schedule_id, state in schedules:
        marks = list(await database.batched(_marks, schedule_id, (user_id, now)))
        while marks and marks[-1] is not Mark.SOLVED:
            marks.pop()
        its = freezes.whole(marks)
        running = max(running, its) if state != State.REMOVED else running
        best, missed = max(best, its.best), missed + len(marks) - marks.count(Mark.SOLVED)
    return Record(running, best, missed)


async def _marks(
    database: Database, schedule_id: int, askers: list[tuple[int | None, int]]
) -> list[Iterator[Mark]]:
    """For each asker, what they made of each round that counts, the newest first."""
    user_ids, now = {user_id for user_id, _ in askers if user_id}, max(at for _, at in askers)
    of_rounds = select(
        _joined(Round.id),
        _joined(case(((Round.closes_at <= now) & ~Round.excused, Round.id))),
        _joined(case((Round.solvers > 0, Round.id))),
    ).where(Round.schedule_id == schedule_id)
    its = select(Schedule).where(Schedule.id == schedule_id).with_only_columns
    server_id = its(Schedule.server_id).scalar_subquery()
    of_rounds = of_rounds.add_columns(its(Schedule.freezes_after).scalar_subquery())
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
        *joined, freezes_after = (await session.execute(of_rounds)).one()
        solves = dict((await session.execute(of_players)).all()) if user_ids else {}
        authored = dict((await session.execute(of_authors)).all()) if user_ids else {}
    own, binding, by_anybody = map(_split, joined)
    newest_first, lost = sorted(own, key=int, reverse=True), dict.fromkeys(binding, Mark.LOST)
    missed = lost | {id: Mark.MISSED for id in binding if int(id) > int(freezes_after or 0)}

    def marks(user_id: int | None) -> Iterator[Mark]:
        solved = _split(solves.get(user_id)) if user_id else by_anybody
        excused, misses = _split(authored.get(user_id)), missed if user_id else lost
        return (
            Mark.SOLVED if id in solved else misses[id]
            for id in newest_first
            if id in solved or (id in misses and id not in excused)
        )

    return [marks(user_id) for user_id, _ in askers]


def _joined(ids: SQLColumnExpression[Any]) -> ColumnElement[str]:
    return func.aggregate_strings(cast(ids, Text), " ")


def _split(joined: str | None) -> set[str]:
    return set((joined or "").split())
