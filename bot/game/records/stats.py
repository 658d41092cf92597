"""What one player has done, for their card."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from bot.clock import DAY
from bot.game.runs import runs, sprints, today
from bot.game.scores import day_streaks, ratings
from bot.game.scores.streaks import Streak
from bot.game.servers.calendars import Calendar
from bot.game.servers.zones import date_in
from bot.store.database import Database
from bot.store.models import StoredRun

WEEKS, STRONGEST = 5, 3


class Strength(NamedTuple):
    preset: str
    rating: int
    solved: int
    played: int


class Stats(NamedTuple):
    streak: Streak  # of Today
    quickest_ms: int | None  # of the days with every puzzle solved, and no hint
    sprints: dict[str, int]  # the best of each kind
    strongest: list[Strength]
    solves: dict[date, int]  # on each day, from a Monday until today

    @property
    def is_empty(self) -> bool:
        return not (self.streak.best or self.sprints or self.strongest or any(self.solves.values()))


async def of(database: Database, user_id: int, calendar: Calendar, now: int) -> Stats:
    def day_of(at: int) -> date:
        return date_in(calendar.zone, at)

    last, theirs = day_of(now), StoredRun.user_id == user_id
    shown = [last - timedelta(ago) for ago in range(7 * (WEEKS - 1) + last.weekday(), -1, -1)]
    since = now - (WEEKS * 7 + 2) * DAY
    history = await ratings.history(database, user_id, now)
    days = await today.runs_of(database, user_id)
    lately = theirs, StoredRun.closes_at > since, StoredRun.number.is_(None)
    played = days + await runs.find(database, *lately, most=None)
    solves = [leg.progress.solved_at for run in played for leg in run.legs]
    solves += [each.solved_at for past in history.values() for each in past if each.play_id]
    clean = (run for run in days if run.in_time.score == len(run.legs) and not run.hints)
    counts = Counter(day_of(at) for at in solves if at and at > since)
    strengths = (
        Strength(preset, round(past[-1].rating), sum(bool(each.won) for each in past), len(past))
        for preset, past in history.items()
    )
    return Stats(
        await day_streaks.streak(database, user_id, calendar, calendar.day_at(now)),
        min(filter(None, (run.shown_ms for run in clean)), default=None),
        await sprints.bests(database, user_id),
        sorted(strengths, key=lambda strength: -strength.rating)[:STRONGEST],
        {day: counts[day] for day in shown},
    )
