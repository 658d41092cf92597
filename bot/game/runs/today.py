"""Today: the same three puzzles for everyone, each on their own day."""

from collections.abc import Sequence

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.fingerprint import fingerprint
from bot.game import modes
from bot.game.rounds.dealing import Dealt
from bot.game.runs import runs
from bot.game.runs.run import Leg, Run
from bot.game.servers import calendars
from bot.game.servers.calendars import Calendar
from bot.puzzles import days
from bot.puzzles.registry import VARIETY
from bot.store.database import Database
from bot.store.models import Day, DayScore, Member, Round, StoredRun
from bot.workers.pool import Lane, Workers
from solver import BadInput

_IS_TODAY = StoredRun.number > 0


def deal(number: int) -> list[Dealt]:
    """A job for a worker."""
    graded = ((preset, puzzle.code, puzzle.grade()) for preset, puzzle in days.puzzles_of(number))
    return [Dealt(preset, code, it.level, it.score) for preset, code, it in graded if it]


async def puzzles(database: Database | None, workers: Workers, number: int) -> list[Dealt]:
    """With a database, as they were first dealt."""
    if not database:
        return await workers.urgent().run(Lane.DEALING, deal, number)
    if not (stored := await database.shared(as_stored, number)):
        fresh = database.insert(Day).values(
            number=number, puzzles=await puzzles(None, workers, number)
        )
        async with database.write() as session:
            await session.execute(fresh.on_conflict_do_nothing())
        stored = await as_stored(database, number)
    return stored


async def as_stored(database: Database, number: int) -> list[Dealt]:
    async with database.read() as session:
        day = await session.get(Day, number)
    return [Dealt(*dealt) for dealt in day.puzzles] if day else []


def new(number: int, dealt: Sequence[Dealt], calendar: Calendar, now: int) -> Run:
    """One of a past day has stopped counting before it begins."""
    is_past = number < calendar.day_at(now)
    closes_at = now - 1 if is_past else calendars.scores_until(number, calendar.zone)
    legs = tuple(map(Leg, dealt))
    return Run(modes.TODAY, VARIETY, now, closes_at, legs, number, hides_clock=calendar.hides_clock)


async def begin(database: Database, run: Run) -> Run:
    """Or the one that the player has already begun that day."""
    if not (found := await run_of(database, run.user_id, run.number)):
        left = update(StoredRun).where(
            StoredRun.user_id == alias(run.user_id), StoredRun.number == run.number
        )
        async with database.write() as session:
            await session.execute(left.values(user_id=run.user_id, server_id=run.server_id))
            await runs.add(database, session, run)
        if not (found := await run_of(database, run.user_id, run.number)):
            raise BadInput("run-gone")
    return found if run.is_past else await runs.count(database, found, run.opens_at)


async def run_of(database: Database, user_id: int, number: int | None) -> Run | None:
    theirs = StoredRun.user_id == user_id, StoredRun.number == number
    return next(iter(await runs.find(database, *theirs)), None)


async def runs_of(database: Database, user_id: int, numbers: range | None = None) -> list[Run]:
    wanted = StoredRun.number.between(numbers[0], numbers[-1]) if numbers else _IS_TODAY
    return await runs.find(database, StoredRun.user_id == user_id, wanted, most=None)


async def begun(database: Database, asked: list[tuple[int, int]]) -> list[bool]:
    """For each player and day, whether they have a run of it."""
    ids, numbers = zip(*asked, strict=True)
    theirs = StoredRun.user_id.in_({*ids, *map(alias, ids)}), StoredRun.number.in_(set(numbers))
    async with database.read() as session:
        rows = await session.execute(select(StoredRun.user_id, StoredRun.number).where(*theirs))
        held = set(map(tuple, rows))
    return [(id, number) in held or (alias(id), number) in held for id, number in asked]


async def has_played(database: Database, user_id: int) -> bool:
    return bool(await runs.find(database, StoredRun.user_id == user_id, _IS_TODAY))


async def join(database: Database, server_id: int, user_id: int, number: int, now: int) -> bool:
    """From that day on, a member's Today is named in the server. False if it already was."""
    async with database.write() as session:
        if not (member := await session.get(Member, (server_id, user_id))):
            return False
        if member.reminded_in:
            await calendars.start_reminders(session, user_id, now)
        is_new, member.joined_day = not member.joined_day, min(member.joined_day or number, number)
    return is_new


async def has_joined(database: Database, server_id: int, user_id: int) -> bool:
    async with database.read() as session:
        member = await session.get(Member, (server_id, user_id))
    return bool(member and member.joined_day)


async def withdraw(database: Database, server_id: int, user_id: int) -> None:
    """Undo a member's joining. Their points stay."""
    this = Member.server_id == server_id, Member.user_id == user_id
    async with database.write() as session:
        await session.execute(update(Member).where(*this).values(joined_day=None))


async def start_afresh(session: AsyncSession, server_id: int, channel_id: int) -> None:
    """A new schedule's channel may be private, so only those who have played there stay joined."""
    had_it = exists().where(Round.channel_id == channel_id, modes.IS_TODAYS)
    played = exists().where(DayScore.server_id == server_id, DayScore.user_id == Member.user_id)
    leaving = Member.server_id == server_id, Member.joined_day > 0, ~(had_it & played)
    # In the order in which points lock them, or the two could deadlock.
    await session.execute(
        select(Member.user_id).where(*leaving).order_by(Member.user_id).with_for_update(of=Member)
    )
    await session.execute(update(Member).where(*leaving).values(joined_day=None))


async def pass_over(database: Database, user_id: int, calendar: Calendar, number: int) -> None:
    """A newcomer has seen that day's answers, so no move to the west may give them the day."""
    if not await has_played(database, user_id):
        async with database.write() as session:
            row = await calendars.locked(database, session, user_id, calendar)
            row.first_day = max(row.first_day, number + 1)


async def move(
    database: Database, user_id: int, calendar: Calendar, zone_name: str, now: int
) -> None:
    """To another zone. Somebody who has never played has no day to keep to."""
    outages = await calendars.outages_since(database, calendar.first_day)
    is_new = not await has_played(database, user_id)
    async with database.write() as session:
        row = await calendars.locked(database, session, user_id, calendar)
        held = calendars.read(row)
        moved = held._replace(zone=zone_name) if is_new else held.moved_to(zone_name, outages, now)
        row.zone, row.first_day, row.excused = moved.zone, moved.first_day, list(moved.excused)
        row.remind_at = row.remind_at and moved.next_reminder(now)
    if (run := await run_of(database, user_id, moved.first_day)) and now <= run.closes_at:
        closes_at = calendars.scores_until(moved.first_day, zone_name)
        await runs.change(
            database, run, lambda run: run._replace(closes_at=closes_at).settled(1000 * now), now
        )


async def hide_clock(database: Database, user_id: int, calendar: Calendar, hides: bool) -> None:
    theirs = update(StoredRun).where(StoredRun.user_id == user_id, _IS_TODAY)
    async with database.write() as session:
        await session.execute(theirs.values(hides_clock=hides))
        (await calendars.locked(database, session, user_id, calendar)).hides_clock = hides


def alias(user_id: int) -> int:
    """A fingerprint, in the form of an id that nobody has."""
    return -int(fingerprint(modes.TODAY.called, user_id)[:15], 16)


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """A forgotten player's live days wait under their alias, so that none starts afresh."""
    theirs = StoredRun.user_id == user_id, StoredRun.number >= calendars.live(now).start
    lately = update(StoredRun).where(*theirs)
    await session.execute(lately.values(user_id=alias(user_id), server_id=None))


async def sweep(database: Database, now: int) -> None:
    is_over = StoredRun.number < calendars.live(now).start
    await database.sweep(StoredRun, (StoredRun.user_id < 0) & is_over)
