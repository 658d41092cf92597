"""Turning a schedule's occurrences into rounds."""

import asyncio
import logging
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import jobs, posts, schedules
from bot.game.jobs import Dealt
from bot.game.schedules import CLIMBING, MIXED, timing_of
from bot.game.servers import Shards
from bot.game.timing import DAY, Occurrence, weekday
from bot.store.database import Database
from bot.store.models import Mode, Post, Round, Schedule, Server, State
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level
from solver.kinds import KINDS

log = logging.getLogger(__name__)

_BATCH = 100


class _Plan(NamedTuple):
    schedule: Schedule
    seven: int
    occurrence: Occurrence


def kind_for(kind: str, earlier_rounds: int) -> str:
    return list(KINDS)[earlier_rounds % len(KINDS)] if kind == MIXED else kind


async def open_due(database: Database, workers: Workers, shards: Shards, now: int) -> int:
    """Open the rounds of a batch of due schedules, and return how many schedules moved on."""
    due = (
        select(Schedule, Server.seven)
        .join(Server)
        .where(Schedule.next_at <= now, shards.hold(Schedule.server_id))
    )
    async with database.read() as session:
        rows = (await session.execute(due.order_by(Schedule.next_at).limit(_BATCH))).all()
    # A server's schedules take turns, so that each sees what the one before it dealt.
    turns = {schedule.server_id: (schedule, seven) for schedule, seven in reversed(rows)}
    plans = {s.id: plan for s, seven in turns.values() if (plan := _plan(s, seven, now))}
    dealt = await _deal(database, workers, list(plans.values()), now) if plans else {}
    if not dealt:
        return 0
    async with database.write() as session:
        locked = select(Schedule).where(Schedule.id.in_(dealt)).order_by(Schedule.id)
        opened = []
        for schedule in await session.scalars(locked.with_for_update()):
            as_read, _, occurrence = plans[schedule.id]
            if schedule.next_at != as_read.next_at:  # another process got here first, or an admin
                continue
            if round := _advance(schedule, occurrence, dealt[schedule.id], occurrence.at, now):
                opened.append((round, schedule))
        await _save(session, opened)
    return len(dealt)


async def post_now(
    database: Database, workers: Workers, held: Schedule, seven: int, now: int
) -> Schedule:
    """Open the next occurrence early."""
    if held.state != State.ACTIVE or not held.next_day or not held.next_at:
        raise BadInput("schedule-paused")
    if held.last_at and held.last_at > now:
        raise BadInput("already-early")
    plan = _Plan(held, seven, _latest(held, now))
    if not (dealt := await _deal(database, workers, [plan], now)):
        raise BadInput("busy")
    async with schedules.changing(database, held) as (session, schedule):
        if schedule.next_at != held.next_at:
            raise BadInput("already-early")
        await schedules.close_with_next(session, schedule, now, now)
        round = _advance(schedule, plan.occurrence, dealt[held.id], now, now)
        await _save(session, [(round, schedule)] if round else [])
    return schedule


def _plan(schedule: Schedule, seven: int, now: int) -> _Plan | None:
    try:
        return _Plan(schedule, seven, _latest(schedule, now))
    except Exception:  # such as a zone that tzdata lacks: it must not stop the other schedules
        log.exception("Cannot work out the time of schedule %s", schedule.id)
        return None


def _latest(schedule: Schedule, now: int) -> Occurrence:
    """After an outage, only the newest of the missed occurrences counts."""
    assert schedule.next_day and schedule.next_at
    latest, timing = Occurrence(schedule.next_day, schedule.next_at), timing_of(schedule)
    while (following := timing.after(max(latest.at, now - 8 * DAY), latest.day)).at <= now:
        latest = following
    return latest


def _advance(
    schedule: Schedule, occurrence: Occurrence, dealt: Dealt, opens_at: int, now: int
) -> Round | None:
    """Move the schedule past an occurrence, and make its round unless that is already over."""
    following = timing_of(schedule).after(max(occurrence.at, now), occurrence.day)
    schedule.next_day, schedule.next_at = following
    closes_at = opens_at + 60 * schedule.open_minutes if schedule.open_minutes else following.at
    if closes_at <= now:
        return None
    schedule.last_day, schedule.last_at = occurrence
    schedule.rounds += 1
    return Round(
        mode=Mode.DAILY,
        server_id=schedule.server_id,
        channel_id=schedule.channel_id,
        schedule_id=schedule.id,
        day=occurrence.day,
        number=schedule.rounds,
        opens_at=opens_at,
        closes_at=closes_at,
        until_next=not schedule.open_minutes,
        **dealt._asdict(),
    )


async def _save(session: AsyncSession, opened: Sequence[tuple[Round, Schedule]]) -> None:
    if opened:
        session.add_all(round for round, _ in opened)
        await session.flush()
        rows = [
            row
            for round, schedule in opened
            for row in posts.planned(round, thread=schedule.thread)
        ]
        await session.execute(insert(Post).execution_options(render_nulls=True), rows)


async def _deal(
    database: Database, workers: Workers, plans: list[_Plan], now: int
) -> dict[int, Dealt]:
    """By schedule: a puzzle that is new to its channel, and not open elsewhere in its server."""

    async def deal(plan: _Plan, seen: tuple[str, ...] = ()) -> Dealt | None:
        schedule, seven, (day, at) = plan
        climbing = schedule.difficulty == CLIMBING
        level = list(Level)[weekday(day) // 2] if climbing else Level(schedule.difficulty)
        kind = kind_for(schedule.kind, schedule.rounds)
        try:
            # Seeded by the instant: servers that post together share one deal and its pictures.
            return await workers.run(Lane.STEADY, jobs.deal, kind, level, at, seven, seen)
        except Exception:
            log.exception("Could not deal for schedule %s; will try again", schedule.id)
            return None

    drawn = zip(plans, await asyncio.gather(*map(deal, plans)), strict=True)
    firsts = [(plan, dealt) for plan, dealt in drawn if dealt]
    puzzles = {dealt.puzzle for _, dealt in firsts}
    had = Round.channel_id.in_([plan.schedule.channel_id for plan in plans])
    running = Round.server_id.in_([plan.schedule.server_id for plan in plans]) & (
        Round.closes_at > now
    )
    async with database.read() as session:
        clashing = select(Round.server_id, Round.puzzle).where(
            had | running, Round.puzzle.in_(puzzles)
        )
        clashes = {(server_id, puzzle) for server_id, puzzle in await session.execute(clashing)}
    result = {}
    for plan, first in firsts:
        schedule = plan.schedule
        if (schedule.server_id, first.puzzle) not in clashes:
            result[schedule.id] = first
        elif fresh := await deal(
            plan, await seen_in(database, schedule.server_id, schedule.channel_id, now)
        ):
            result[schedule.id] = fresh
    return result


async def seen_in(database: Database, server_id: int, channel_id: int, now: int) -> tuple[str, ...]:
    """What a channel has had, oldest first, and what its server is still playing."""
    running = (Round.server_id == server_id) & (Round.closes_at > now)
    seen = select(Round.puzzle).where((Round.channel_id == channel_id) | running)
    async with database.read() as session:
        return tuple(await session.scalars(seen.order_by(Round.id)))
