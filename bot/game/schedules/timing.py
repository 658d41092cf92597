"""When a schedule posts."""

from bisect import bisect_left
from datetime import date, datetime, time
from typing import NamedTuple

from bot.game.servers.zones import date_in, zone

EVERY_DAY = 0b111_1111


class Occurrence(NamedTuple):
    day: int
    at: int


class Timing(NamedTuple):
    minute: int
    zone: str
    days: int

    def on(self, day: int) -> int:
        """A time that the clocks repeat counts the first time; one they skip, the moment after."""
        local = zone(self.zone)
        wall = datetime.combine(date.fromordinal(day), time(*divmod(self.minute, 60)), local)
        first, second = int(wall.timestamp()), int(wall.replace(fold=1).timestamp())
        if first <= second:
            return first
        gap = range(second, first + 1)
        return gap[bisect_left(gap, True, key=lambda at: datetime.fromtimestamp(at, local) >= wall)]

    def after(self, now: int, last_day: int | None) -> Occurrence:
        """The first occurrence later than `now`, on a later day than the last that was posted."""
        today = date_in(self.zone, now).toordinal()
        day = max(today - 1, (last_day or 0) + 1)
        while not self.days >> weekday(day) & 1 or self.on(day) <= now:
            day += 1
        return Occurrence(day, self.on(day))


def weekday(day: int) -> int:
    return date.fromordinal(day).weekday()
