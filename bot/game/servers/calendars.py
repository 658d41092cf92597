"""Each player's own days. A day goes by its number, and turns at midnight in their zone."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, time
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import HOUR
from bot.game.servers.zones import date_in, zone
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import Outage, Schedule, State, StoredCalendar, StoredRun
from solver import BadInput

FAIR_LOSS_SECONDS = 600  # of a day or a round. If an outage takes more, missing it is excused.
REMINDER_SECONDS = 2 * HOUR  # before the end of a day or a round

_GRACE_SECONDS = HOUR  # after midnight, to finish what was begun before it
_EARLIEST, _LATEST = "UTC+14", "UTC-12"
_STORED = "zone", "first_day", "excused", "hides_clock"


class Calendar(NamedTuple):
    zone: str
    first_day: int = 0  # in this zone. A player's day never goes back, so it may mean a wait.
    excused: Iterable[int] = ()  # days before that one, whose missing ends no streak
    hides_clock: bool = False
    is_stored: bool = False
    is_guess: bool = False  # nothing tells their zone, so they have yet to be asked

    def day_at(self, now: int) -> int:
        if (number := number_at(now, self.zone)) < 1:
            raise BadInput("before-day-one", first=days.FIRST_DAY)
        return max(number, min(self.first_day, live(now)[-1]))  # in case the clock ran ahead

    def next_reminder(self, now: int) -> int:
        today = max(number_at(now, self.zone), self.first_day)
        times = (ends_at(day, self.zone) - REMINDER_SECONDS for day in (today, today + 1))
        return next(at for at in times if at > now)

    def all_excused(self, outages: Iterable[range]) -> set[int]:
        lost = Counter[int]()
        for outage in outages:
            first, last = (number_at(at, self.zone) for at in (outage.start, outage.stop))
            for day in range(max(first, self.first_day), last + 1):
                start = max(outage.start, ends_at(day - 1, self.zone))
                lost[day] += min(outage.stop, ends_at(day, self.zone)) - start
        return {*self.excused, *(day for day in lost if lost[day] > FAIR_LOSS_SECONDS)}

    def moved_to(self, zone_name: str, outages: Iterable[range], now: int) -> "Calendar":
        """Going east, the days that are cut short or skipped are excused."""
        left = self.day_at(now)
        reached = max(number_at(now, zone_name), left)
        excused = sorted(self.all_excused(outages).union(range(left, reached)))
        return self._replace(zone=zone_name, first_day=reached, excused=excused)


def number_at(now: int, zone_name: str) -> int:
    return days.number_of(date_in(zone_name, now))


def ends_at(number: int, zone_name: str) -> int:
    return int(datetime.combine(days.date_of(number + 1), time(), zone(zone_name)).timestamp())


def scores_until(number: int, zone_name: str) -> int:
    return ends_at(number, zone_name) + _GRACE_SECONDS


def live(now: int) -> range:
    """The days that somebody, somewhere, can score in."""
    return range(max(number_at(now - _GRACE_SECONDS, _LATEST), 1), number_at(now, _EARLIEST) + 1)


def live_until(number: int) -> int:
    return scores_until(number, _LATEST)


def read(row: StoredCalendar) -> Calendar:
    return Calendar(**{name: getattr(row, name) for name in _STORED}, is_stored=True)


async def of(database: Database, user_id: int, server_id: int | None, host_zone: str) -> Calendar:
    """Until they choose, a new player has the zone of the server's schedule."""
    played = select(StoredRun.id).where(StoredRun.user_id == user_id, StoredRun.number > 0)
    here = Schedule.server_id == server_id, Schedule.state != State.REMOVED
    zones = select(Schedule.zone).where(*here).order_by(~Schedule.is_today, Schedule.id)
    async with database.read() as session:
        if row := await session.get(StoredCalendar, user_id):
            return read(row)
        if await session.scalar(played.limit(1)):
            return Calendar(host_zone)
        scheduled = await session.scalar(zones.limit(1))
    return Calendar(scheduled or host_zone, is_guess=not scheduled)


async def keep(database: Database, user_id: int, calendar: Calendar) -> None:
    if not calendar.is_stored:
        async with database.write() as session:
            await locked(database, session, user_id, calendar)


async def locked(
    database: Database, session: AsyncSession, user_id: int, calendar: Calendar
) -> StoredCalendar:
    """The player's row, which is made from `calendar` if they have none."""
    fresh = {name: getattr(calendar, name) for name in _STORED}
    insert = database.insert(StoredCalendar).values(user_id=user_id, **fresh)
    await session.execute(insert.on_conflict_do_nothing())
    return await session.get_one(StoredCalendar, user_id, with_for_update=True)


async def start_reminders(session: AsyncSession, user_id: int, now: int) -> None:
    if row := await session.get(StoredCalendar, user_id):
        row.remind_at = row.remind_at or read(row).next_reminder(now)


async def outages_since(database: Database, number: int) -> list[range]:
    """Those that may have touched that day, or a later one."""
    since = select(Outage.start, Outage.stop).where(Outage.stop > ends_at(number - 1, _EARLIEST))
    async with database.read() as session:
        return [range(start, stop) for start, stop in await session.execute(since)]
