"""What an admin can do to a server's schedules."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TypedDict

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import IS_TODAYS
from bot.game.rounds import posts
from bot.game.runs import today
from bot.game.schedules.timing import EVERY_DAY, Timing
from bot.game.scores import weeks
from bot.game.servers import calendars, servers
from bot.store.database import Database
from bot.store.models import TODAY, Post, PostState, Purpose, Queued, Round, Schedule, Server, State
from solver import BadInput, Level

MAX_SCHEDULES = 10


class Choices(TypedDict, total=False):
    channel_id: int
    kind: str
    difficulty: str
    minute: int
    zone: str
    days: int
    open_minutes: int | None
    role_id: int | None
    thread: bool
    clock: bool
    locale: str


def timing_of(schedule: Schedule) -> Timing:
    return Timing(schedule.minute, schedule.zone, schedule.days)


def can_show_next(schedule: Schedule) -> bool:
    """Whether it has a puzzle dealt ahead that is its alone."""
    return bool(schedule.next_puzzle) and not schedule.next_is_shared


def closing(schedule: Schedule, opens_at: int, next_at: int) -> int:
    if schedule.is_today:
        return calendars.scores_until(calendars.number_at(opens_at, schedule.zone), schedule.zone)
    return opens_at + 60 * schedule.open_minutes if schedule.open_minutes else next_at


async def add(
    database: Database, server_id: int, admin_id: int, choices: Choices, now: int
) -> Schedule:
    async with database.write() as session:
        server = await servers.lock(database, session, server_id)
        in_order = select(Schedule.zone).where(*_live(server_id)).order_by(Schedule.id)
        if len(zones := list(await session.scalars(in_order))) >= MAX_SCHEDULES:
            raise BadInput("too-many-schedules", limit=MAX_SCHEDULES)
        if choices["kind"] == TODAY:
            await _take_up_today(session, server, None, choices, now)
        if not zones:
            server.zone = choices.get("zone", server.zone)
        server.recap_at = server.recap_at or now
        last_zone = zones[-1] if zones else server.zone or "UTC"
        defaults = Choices(difficulty=Level.MEDIUM, zone=last_zone, days=EVERY_DAY, thread=False)
        last = select(func.max(Schedule.number)).where(Schedule.server_id == server_id)
        schedule = Schedule(
            server_id=server_id,
            number=(await session.scalar(last) or 0) + 1,
            admin_id=admin_id,
            state=State.ACTIVE,
            **defaults | choices,
        )
        schedule.next_day, schedule.next_at = timing_of(schedule).after(now, None)
        session.add(schedule)
    return schedule


async def of_server(database: Database, server_id: int) -> Sequence[Schedule]:
    async with database.read() as session:
        return (
            await session.scalars(select(Schedule).where(*_live(server_id)).order_by(Schedule.id))
        ).all()


async def todays(database: Database, server_id: int) -> Schedule | None:
    """The server's schedule of Today."""
    return next((each for each in await of_server(database, server_id) if each.is_today), None)


async def everywhere(database: Database) -> Sequence[Schedule]:
    async with database.read() as session:
        live = select(Schedule).where(Schedule.state != State.REMOVED)
        return (await session.scalars(live.order_by(Schedule.server_id, Schedule.id))).all()


async def edit(
    database: Database, held: Schedule, admin_id: int, choices: Choices, now: int
) -> Schedule:
    async with database.write() as session:
        server = await servers.lock(database, session, held.server_id)
        if held.id == await session.scalar(select(func.min(Schedule.id)).where(*_live(server.id))):
            server.zone = choices.get("zone", server.zone)
        schedule = await locked(session, held)
        if choices.get("kind", schedule.kind) == TODAY:
            await _take_up_today(session, server, schedule, choices, now)
        elif schedule.is_today:  # or each of those days would be a round that everybody missed
            its_days = update(Round).where(Round.schedule_id == schedule.id, IS_TODAYS)
            await session.execute(its_days.values(excused=True))
        for name, value in choices.items():
            setattr(schedule, name, value)
        schedule.admin_id, schedule.next_puzzle = admin_id, None
        # A post that is due this moment still goes out; the new timing starts after it.
        if schedule.next_at and schedule.next_at > now:
            await _plan(session, schedule, now)
    return schedule


async def pause(database: Database, held: Schedule) -> Schedule:
    async with changing(database, held) as (_, schedule):
        # With no fault, it waits for an admin and does not resume by itself.
        schedule.state, schedule.fault, schedule.next_at = State.PAUSED, None, None
    return schedule


async def resume(database: Database, held: Schedule, now: int, *, mended: bool = False) -> Schedule:
    """With `mended`, only if it is still a fault that has it paused, and not an admin."""
    async with changing(database, held) as (session, schedule):
        if schedule.state == State.PAUSED and (schedule.fault or not mended):
            schedule.state, schedule.fault = State.ACTIVE, None
            await _release_posts(session, schedule, now)
            await _plan(session, schedule, now)
    return schedule


async def remove(database: Database, held: Schedule) -> Schedule:
    """An open round still runs to its end."""
    async with changing(database, held) as (session, schedule):
        schedule.state, schedule.next_at, schedule.admin_id = State.REMOVED, None, None
        schedule.next_puzzle = None
        await session.execute(delete(Queued).where(Queued.schedule_id == schedule.id))
    return schedule


@asynccontextmanager
async def changing(
    database: Database, held: Schedule
) -> AsyncIterator[tuple[AsyncSession, Schedule]]:
    async with database.write() as session:
        yield session, await locked(session, held)


async def close_with_next(session: AsyncSession, schedule: Schedule, at: int, now: int) -> None:
    """The next post has moved, and so does the end of a round that waits for it."""
    latest = Round.schedule_id == schedule.id, Round.day == schedule.last_day
    round = await session.scalar(select(Round).where(*latest, Round.until_next).with_for_update())
    if round and round.closes_at and now < round.closes_at != at:
        round.excused = round.excused or at < round.closes_at  # players were promised longer
        await posts.close_at(session, round, at)
        await posts.recount(session, round, now)


async def locked(session: AsyncSession, held: Schedule) -> Schedule:
    schedule = await session.get(Schedule, held.id, with_for_update=True)
    if schedule is None or schedule.state == State.REMOVED:
        raise BadInput("no-such-schedule")
    return schedule


async def _take_up_today(
    session: AsyncSession, server: Server, schedule: Schedule | None, choices: Choices, now: int
) -> None:
    """Refuse what Today has no use for."""
    unfit = {"difficulty": "difficulty", "open_minutes": "open_for", "clock": "clock"}
    for choice, option in unfit.items():
        if choices.get(choice):
            raise BadInput(f"today-has-no-{option}")
    if not (schedule and schedule.is_today):
        posting = select(Schedule.number).where(*_live(server.id), Schedule.is_today)
        if number := await session.scalar(posting):
            raise BadInput("today-already-posted", id=str(number))
        channel_id = choices.get("channel_id", schedule.channel_id if schedule else 0)
        await today.start_afresh(session, server.id, channel_id)
    weeks.reopen(server, now)


async def _plan(session: AsyncSession, schedule: Schedule, now: int) -> None:
    occurrence = timing_of(schedule).after(now, schedule.last_day)
    schedule.move_to(*occurrence)
    await close_with_next(session, schedule, occurrence.at, now)


async def _release_posts(session: AsyncSession, schedule: Schedule, now: int) -> None:
    """What a fault held back goes out now, in the schedule's present channel."""
    its_own = select(Post, Round).join(Round).where(Round.schedule_id == schedule.id)
    held = its_own.where(Post.state == PostState.HELD)
    for post, round in (await session.execute(held)).all():
        post.held = False
        post.due_at = max(round.closes_at or now, now) if post.purpose == Purpose.REVEAL else now
        await posts.redirect(session, post, schedule.channel_id)
        if post.purpose == Purpose.PUZZLE:
            thread = Post.round_id == round.id, Post.purpose == Purpose.THREAD
            await session.execute(update(Post).where(*thread).values(due_at=now))


def _live(server_id: int) -> tuple[ColumnElement[bool], ...]:
    return Schedule.server_id == server_id, Schedule.state != State.REMOVED
