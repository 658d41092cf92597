"""How a streak grows and is saved by freezes, and the streaks of a schedule.

Those count its rounds, not days. An open, excused or own round cannot end one.
Years of rounds are compared as sets of ids. Each set comes from one index, in one row, so that a
crowd with long streaks costs little more than one with none.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, SQLColumnExpression, Text, case, cast, func, select

from bot.store.database import Database
from bot.store.models import Play, Round, Schedule, State

SOLVES_FOR_A_FREEZE, MOST_FREEZES = 7, 2
_MILESTONES = {3, 7, 14, 30, 50}  # and every hundred, and every year


class Event(Enum):
    SOLVED = auto()
    MISSED = auto()
    LOST = auto()  # missed, where no freeze could help


class Streak(NamedTuple):
    length: int = 0
    freezes: int = 0
    in_a_row: int = 0  # solves since the last miss
    spent: int = 0  # freezes, on the latest misses; it is kept for the solve that follows them
    has_earned: bool = False  # a freeze, by the latest solve
    best: int = 0

    @property
    def is_milestone(self) -> bool:
        length = self.length
        return length in _MILESTONES or (length > 0 and not (length % 100 and length % 365))

    def after(self, event: Event, count: int = 1) -> "Streak":
        """So many of that event in a row."""
        unseen = 0 if self.in_a_row else self.spent
        if not count:
            return self
        if event is Event.SOLVED:
            length, in_a_row = self.length + count, self.in_a_row + count
            freezes, before = self._freezes_at(in_a_row), self._freezes_at(in_a_row - 1)
            spent = unseen if in_a_row == 1 else 0
            return Streak(
                length, freezes, in_a_row, spent, freezes > before, max(self.best, length)
            )
        if event is Event.MISSED and count <= self.freezes:
            return Streak(self.length, self.freezes - count, spent=unseen + count, best=self.best)
        return Streak(best=self.best)

    def _freezes_at(self, in_a_row: int) -> int:
        earned = in_a_row // SOLVES_FOR_A_FREEZE - self.in_a_row // SOLVES_FOR_A_FREEZE
        return min(self.freezes + earned, MOST_FREEZES)


def whole(newest_first: Iterable[Event]) -> Streak:
    return _folded(_stretches(newest_first))


def running(newest_first: Iterable[Event]) -> Streak:
    """It reads back only until the streak has surely ended, so its `best` may fall short."""
    stretches, misses = [], 0
    for event, count in _stretches(newest_first):
        stretches.append((event, count))
        if event is not Event.SOLVED:
            misses += count
        elif count >= SOLVES_FOR_A_FREEZE:
            misses = 0
        if misses > MOST_FREEZES:
            break
    return _folded(stretches)


def _stretches(events: Iterable[Event]) -> Iterator[tuple[Event, int]]:
    return ((event, len(list(same))) for event, same in groupby(events))


def _folded(newest_first: Iterable[tuple[Event, int]]) -> Streak:
    streak = Streak()
    for event, count in reversed(list(newest_first)):
        streak = streak.after(event, count)
    return streak


class Record(NamedTuple):
    running: Streak  # the longest, over the server's schedules
    best: int
    missed: int  # since the first solve


async def streak(database: Database, schedule_id: int, user_id: int | None, now: int) -> Streak:
    """One player's, or with no player the server's: rounds in a row that anybody solved."""
    return running(await database.batched(_events, schedule_id, (user_id, now)))


async def record(database: Database, server_id: int, user_id: int | None, now: int) -> Record:
    async with database.read() as session:
        own = select(Schedule.id, Schedule.state).where(Schedule.server_id == server_id)
        if user_id:  # their streak in Today is their own
            own = own.where(~Schedule.is_today)
        schedules = (await session.execute(own)).all()
    longest, best, missed = Streak(), 0, 0
    for schedule_id, state in schedules:
        events = list(await database.batched(_events, schedule_id, (user_id, now)))
        while events and events[-1] is not Event.SOLVED:
            events.pop()
        its = whole(events)
        longest = max(longest, its) if state != State.REMOVED else longest
        best, missed = max(best, its.best), missed + len(events) - events.count(Event.SOLVED)
    return Record(longest, best, missed)


async def _events(
    database: Database, schedule_id: int, askers: list[tuple[int | None, int]]
) -> list[Iterator[Event]]:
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
    newest_first, lost = sorted(own, key=int, reverse=True), dict.fromkeys(binding, Event.LOST)
    missed = lost | {id: Event.MISSED for id in binding if int(id) > int(freezes_after or 0)}

    def events(user_id: int | None) -> Iterator[Event]:
        solved = _split(solves.get(user_id)) if user_id else by_anybody
        excused, misses = _split(authored.get(user_id)), missed if user_id else lost
        return (
            Event.SOLVED if id in solved else misses[id]
            for id in newest_first
            if id in solved or (id in misses and id not in excused)
        )

    return [events(user_id) for user_id, _ in askers]


def _joined(ids: SQLColumnExpression[Any]) -> ColumnElement[str]:
    return func.aggregate_strings(cast(ids, Text), " ")


def _split(joined: str | None) -> set[str]:
    return set((joined or "").split())
