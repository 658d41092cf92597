"""Opening a round at each of a schedule's times."""

import logging
from collections.abc import Sequence
from datetime import date

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import DAY
from bot.errors import Busy
from bot.game import modes
from bot.game.rounds import posts
from bot.game.runs import day_scores, today
from bot.game.schedules import admin, dealer, queues, reminders
from bot.game.schedules.admin import timing_of
from bot.game.schedules.levels import level_on
from bot.game.schedules.timing import Occurrence
from bot.game.scores import weeks
from bot.game.servers import servers
from bot.game.servers.servers import Shards
from bot.game.servers.zones import date_in
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import Post, Round, Schedule, Server, State
from bot.workers.pool import Workers
from solver import BadInput

log = logging.getLogger(__name__)

_BATCH = 100


async def open_due(database: Database, shards: Shards, now: int) -> int:
    """Open the rounds of a batch of due schedules, and return how many schedules moved on."""
    is_due = Schedule.next_at <= now, Schedule.next_puzzle.is_not(None)
    # Equal puzzles get neighbouring rounds, so that their pictures are drawn once.
    in_turn = Schedule.next_at, Schedule.next_puzzle
    due = select(Schedule.id).where(*is_due, shards.hold(Schedule.server_id)).order_by(*in_turn)
    async with database.read() as session:
        ids = list(await session.scalars(due.limit(_BATCH)))
    if not ids:
        return 0
    moved, opened = 0, []
    async with database.write() as session:
        # Before their schedules, which is the order in which an admin's edit locks them.
        recapped = (
            select(Schedule.server_id)
            .join(Server)
            .where(Schedule.id.in_(ids), Schedule.next_at < Server.recapped_until)
        )
        early = select(Server).where(Server.id.in_(recapped)).order_by(Server.id)
        wound_up = {s.id: s for s in await session.scalars(early.with_for_update(key_share=True))}
        # Another process, or an admin, may have got there first.
        locked = select(Schedule).where(Schedule.id.in_(ids), *is_due).order_by(*in_turn)
        for schedule in await session.scalars(locked.with_for_update(skip_locked=True)):
            try:
                occurrence = _latest(schedule, now)
            except Exception:  # such as a zone that tzdata lacks: it must not stop the others
                log.exception("Cannot work out the time of schedule %s", schedule.id)
                continue
            moved += 1
            if _needs_another_deal(schedule, occurrence.day):
                schedule.move_to(*occurrence)
            elif round := _advance(schedule, occurrence, occurrence.at, now):
                opened.append((round, schedule))
                if not schedule.is_today and (server := wound_up.get(schedule.server_id)):
                    weeks.make_room(server, round.opens_at)
        await _save(session, opened)
    return moved


async def post_now(
    database: Database, workers: Workers, held: Schedule, seven: int, now: int
) -> Schedule:
    """Open the next occurrence early."""
    if held.state != State.ACTIVE or not held.next_day or not held.next_at:
        raise BadInput("schedule-paused")
    if held.is_today:
        return await _post_today(database, workers, held, now)
    if held.last_at and held.last_at > now:
        raise BadInput("already-early")
    if not admin.can_show_next(held):
        await dealer.deal_alone(database, workers, held, seven, now)
    async with database.write() as session:
        weeks.make_room(await servers.lock(database, session, held.server_id), now)
        schedule = await admin.locked(session, held)
        if (schedule.next_at, schedule.kind) != (held.next_at, held.kind):
            raise BadInput("already-early")
        if not admin.can_show_next(schedule):
            raise Busy("busy")
        await admin.close_with_next(session, schedule, now, now)
        round = _advance(schedule, _latest(schedule, now), now, now)
        await _save(session, [(round, schedule)] if round else [])
    return schedule


async def _post_today(database: Database, workers: Workers, held: Schedule, now: int) -> Schedule:
    """The present day, since nobody may see the next one early."""
    day = date_in(held.zone, now)
    first, *_ = await today.puzzles(database, workers, days.number_of(day))
    async with database.write() as session:
        weeks.reopen(await servers.lock(database, session, held.server_id), now)
        schedule = await admin.locked(session, held)
        if (schedule.last_day or 0) >= day.toordinal():
            raise BadInput("day-already-posted")
        if not schedule.is_today or schedule.state != State.ACTIVE:  # it was changed meanwhile
            raise Busy("busy")
        schedule.next_kind, schedule.next_puzzle, schedule.next_level, schedule.next_score = first
        await admin.close_with_next(session, schedule, now, now)
        round = _advance(schedule, Occurrence(day.toordinal(), now), now, now)
        await _save(session, [(round, schedule)] if round else [])
    return schedule


def _needs_another_deal(schedule: Schedule, day: int) -> bool:
    """After an outage, its puzzle was dealt for an earlier day."""
    if schedule.is_today:
        return day != schedule.next_day
    level = level_on(schedule, day)
    return bool(level and level != schedule.next_level)


def _latest(schedule: Schedule, now: int) -> Occurrence:
    """After an outage, only the newest of the missed occurrences counts."""
    assert schedule.next_day and schedule.next_at
    latest, timing = Occurrence(schedule.next_day, schedule.next_at), timing_of(schedule)
    while (following := timing.after(max(latest.at, now - 8 * DAY), latest.day)).at <= now:
        latest = following
    return latest


def _advance(schedule: Schedule, occurrence: Occurrence, opens_at: int, now: int) -> Round | None:
    """Move the schedule past an occurrence, and make its round unless that is already over."""
    following = timing_of(schedule).after(max(occurrence.at, now), occurrence.day)
    schedule.next_day, schedule.next_at = following
    closes_at = admin.closing(schedule, opens_at, following.at)
    if closes_at <= now:
        schedule.next_puzzle = None if schedule.is_today else schedule.next_puzzle
        return None
    schedule.last_day, schedule.last_at = occurrence
    schedule.rounds += 1
    puzzle, schedule.next_puzzle = schedule.next_puzzle, None
    daily = modes.TIMED_DAILY if schedule.clock else modes.DAILY
    return Round(
        mode=(modes.TODAY_POST if schedule.is_today else daily).stored_as,
        server_id=schedule.server_id,
        channel_id=schedule.channel_id,
        schedule_id=schedule.id,
        locale=schedule.locale,
        day=occurrence.day,
        opens_at=opens_at,
        closes_at=closes_at,
        until_next=not (schedule.open_minutes or schedule.is_today),
        kind=schedule.next_kind,
        puzzle=puzzle,
        level=schedule.next_level,
        score=schedule.next_score,
    )


async def _save(session: AsyncSession, opened: Sequence[tuple[Round, Schedule]]) -> None:
    if opened:
        todays = [round for round, schedule in opened if schedule.is_today]
        for round in todays:
            round.number = days.number_of(date.fromordinal(round.day or 0))
        await day_scores.count_solvers(session, todays)
        dailies = [(round, schedule) for round, schedule in opened if not schedule.is_today]
        fronts = await queues.fronts(session, [schedule.id for _, schedule in dailies])
        for round, schedule in dailies:
            if own := fronts.get(schedule.id):
                round.kind, round.puzzle, round.author_id = own.kind, own.puzzle, own.author_id
                round.level, round.score = own.level, own.score
                await session.delete(own)
            round.number = schedule.numbers.get(round.kind, 0) + 1
            schedule.numbers = schedule.numbers | {round.kind: round.number}
        session.add_all(round for round, _ in opened)
        await session.flush()
        rows = [
            row
            for round, schedule in opened
            for row in posts.planned(round, thread=schedule.thread)
        ]
        rows += await reminders.planned(session, [round for round, _ in dailies])
        await session.execute(insert(Post).execution_options(render_nulls=True), rows)
