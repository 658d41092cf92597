"""A seeded simulation of schedules through years, held to a calendar worked out separately."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from random import Random

import pytest
from sqlalchemy import select

from bot.game.rounds import rounds
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Progress
from bot.game.runs import runs, sprints, today
from bot.game.runs.run import Leg
from bot.game.schedules import admin, queues, reminders
from bot.game.scores import leaderboard, streaks
from bot.game.scores.streaks import Event
from bot.game.servers import members, servers
from bot.game.servers.calendars import Calendar as OwnDays
from bot.game.servers.members import Player
from bot.game.servers.zones import zone
from bot.puzzles.days import date_of
from bot.store.models import DayScore
from bot.store.schema import opened
from tests.bot.clock import DAY, HOUR, MONDAY
from tests.bot.game.fakes import ADMIN, SERVER, Game, NumberingWorkers
from tests.bot.game.scores.test_streaks import one_by_one

# Each zone with a time that its clock changes skip or repeat.
TIMES = [
    ("Australia/Lord_Howe", 2 * 60 + 15),
    ("Australia/Lord_Howe", 60 + 45),
    ("Asia/Kathmandu", 9 * 60),
    ("America/Santiago", 0),
    ("America/Santiago", 23 * 60 + 30),
    ("America/New_York", 2 * 60 + 30),
    ("America/New_York", 60 + 30),
]
DAYS = [
    0b111_1111,
    0b110_0000,
    *[0b100_0000] * 6,
    0b010_0000,
    0b000_0100,
]  # clocks change at weekends


def first_moment(day, name, minute):
    """Walk along UTC until the wall clock has reached the time."""
    wall = datetime.combine(day, time(*divmod(minute, 60)))
    at = int(wall.replace(tzinfo=zone(name)).timestamp()) - 2 * HOUR
    while datetime.fromtimestamp(at, zone(name)).replace(tzinfo=None) < wall:
        at += 15 * 60
    return at


@dataclass
class Calendar:
    """What one schedule should post, as (day, when)."""

    choices: dict
    expected: list = field(default_factory=list)
    day: date = date.min
    at: int = 0

    def plan(self, after):
        last = self.expected[-1][0] if self.expected else date.min
        self.day = max(
            datetime.fromtimestamp(after, zone("UTC")).date() - timedelta(2), last + timedelta(1)
        )
        while True:
            if self.choices["days"] >> self.day.weekday() & 1:
                self.at = first_moment(self.day, self.choices["zone"], self.choices["minute"])
                if self.at > after:
                    return
            self.day += timedelta(1)

    def catch_up(self, now):
        latest = None
        while self.at <= now:
            latest = self.day, self.at
            self.plan(self.at)
        minutes = self.choices["open_minutes"]
        if latest and self.choices.get("kind") == "today":  # until an hour past its midnight
            minutes = (
                first_moment(latest[0] + timedelta(1), self.choices["zone"], 0) - latest[1]
            ) / 60 + 60
        if latest and (not minutes or now < latest[1] + 60 * minutes):
            self.expected.append((latest[0], now))


class Regular:
    """Solves most of one schedule's rounds, ten seconds after seeing each, and sprints at times."""

    ID = 5

    def __init__(self, game, schedule):
        self.game, self.schedule, self.random = game, schedule, Random(0)
        self.rounds, self.solved, self.best = {}, set(), 0

    async def play(self):
        game, now = self.game, self.game.clock()
        posts = (round for purpose, round, _ in reversed(game.courier.sent) if purpose == "puzzle")
        round = next((round for round in posts if round.schedule_id == self.schedule.id), None)
        if not round or round.id in self.rounds or round.closes_at <= now:
            return
        self.rounds[round.id] = round
        if self.random.random() < 0.9:
            timed = round.mode == "timed-daily"

            def step(held):
                held = held.seen(1000 * now - 10_000) if timed else held
                return held._replace(tries=1, solved_at=now).stopped(1000 * now)

            await game.ledger(self.ID).take(round, step)
            self.solved.add(round.id)
        if self.random.random() < 0.1:
            fresh = sprints.new("make10", 4, now)._replace(user_id=self.ID, server_id=SERVER)
            run = await sprints.begin(game.database, fresh)
            assert run.to_beat == self.best
            legs = (
                Leg(Dealt("make10", "", "easy", 0), Progress(1, solved_at=now)),
            ) * self.random.randrange(20)
            await runs.change(
                game.database, run, lambda run: run._replace(legs=legs, closes_at=now), now
            )
            self.best = max(self.best, len(legs))

    async def check(self):
        database, now = self.game.database, self.game.clock()
        own = [r.id for r in self.game.courier.rounds() if r.schedule_id == self.schedule.id]
        events = [
            Event.SOLVED if id in self.solved else Event.MISSED
            for id in own
            if id in self.solved or not (await rounds.get(database, id)).excused
        ]
        record = await streaks.record(database, SERVER, self.ID, now)
        assert (*record.running[:2], record.best) == one_by_one(events)
        server = await servers.get(database, SERVER)
        page = await leaderboard.page(database, server, leaderboard.Period.ALL, None, range(9), now)
        (tally,) = (line.tally for line in page.standings if line.player.id == self.ID)
        timed = sum(self.rounds[id].mode == "timed-daily" for id in self.solved)
        assert (tally.took_ms, tally.untimed) == (10_000 * timed, len(self.solved) - timed)
        assert (await sprints.bests(database, self.ID)).get("make10", 0) == self.best


class Traveller:
    """Solves a puzzle of Today whenever it is posted, in whatever zone its schedule has."""

    ID = 6

    def __init__(self, game, schedule, calendar):
        self.game, self.server, self.calendar = game, schedule.server_id, calendar
        self.seen, self.numbers = 0, set()

    async def play(self):
        game, now, name = self.game, self.game.clock(), self.calendar.choices["zone"]
        fresh, self.seen = game.courier.sent[self.seen :], len(game.courier.sent)
        posts = (round for purpose, round, _ in fresh if purpose == "puzzle")
        if any((round.mode, round.server_id) == ("today-post", self.server) for round in posts):
            await today.move(game.database, self.ID, OwnDays(name), name, now)
            run = await game.begin_day(self.ID, server=self.server)

            def step(run):
                return run.after(0, lambda _: Progress(1, solved_at=now), 1000 * now)

            self.numbers.add((await runs.change(game.database, run, step, now)).number)

    async def check(self):
        database = self.game.database
        async with database.read() as session:
            scored = list(
                await session.scalars(select(DayScore.number).where(DayScore.points == 20))
            )
        assert set(scored) <= self.numbers and len(scored) > 0.9 * len(self.numbers)
        assert await members.points_of(database, self.server, self.ID) == 20 * len(scored)


def random_choices(random, is_today):
    name, minute = random.choice(TIMES)
    if is_today:
        days = random.choice(DAYS)
        return {"kind": "today", "zone": name, "minute": minute, "days": days, "open_minutes": None}
    return {
        "zone": name,
        "minute": minute,
        "days": random.choice(DAYS),
        "open_minutes": random.choice([None, None, 180]),
        "clock": minute % 60 == 30,
    }


async def simulate(database, count, days):
    random, game, calendars = Random(count), Game(database, NumberingWorkers()), {}
    for n in range(count):
        calendar = Calendar(random_choices(random, is_today=n % 4 == 1))
        calendar.plan(MONDAY)
        calendars[await game.add(SERVER + n // 2, channel_id=n, **calendar.choices)] = calendar
    outages = edits = 0
    queued, first = set(), next(iter(calendars))
    await reminders.start(database, first.server_id, Player(ADMIN), "en", MONDAY)
    regular, traveller = Regular(game, first), Traveller(game, *list(calendars.items())[1])
    game.courier.news_channels = {0, 1, 2}
    while game.clock.now < MONDAY + days * DAY:
        game.clock.now = min(calendar.at for calendar in calendars.values())
        if random.random() < 0.01:
            game.clock.now += random.choice([HOUR, 5 * HOUR, 2 * DAY, 9 * DAY])
            game.restart()
            outages += 1
        await game.scheduler.settle()
        for calendar in calendars.values():
            calendar.catch_up(game.clock())
        await regular.play()
        await traveller.play()
        if random.random() < 0.1:
            schedule, calendar = random.choice(list(calendars.items()))
            calendar.choices = random_choices(random, schedule.is_today)
            calendar.plan(game.clock())
            await admin.edit(database, schedule, ADMIN, calendar.choices, game.clock())
            edits += 1
            if not schedule.is_today and len(await queues.of(database, schedule)) < 2:
                queued.add(code := f"1,1={edits};")
                await queues.add(database, schedule, [Dealt("make10", code, "easy", 0)], 9)
    assert outages and edits

    posted = {schedule.id: [] for schedule in calendars}
    for purpose, round, at in game.courier.sent:
        if purpose == "puzzle":
            posted[round.schedule_id].append((date.fromordinal(round.day), at))
    for schedule, calendar in calendars.items():
        assert posted[schedule.id] == calendar.expected
        assert len({day for day, _ in calendar.expected}) == len(calendar.expected)

    for schedule in calendars:
        await admin.pause(database, schedule)
    await game.wait(30 * DAY)
    assert Counter(round.id for round in game.courier.rounds("reveal")) == Counter(
        round.id for round in game.courier.rounds() if round.mode != "today-post"
    )
    todays = [round for round in game.courier.rounds() if round.mode == "today-post"]
    assert todays and all(
        round.puzzle == f"2,0={round.number};" and date_of(round.number).toordinal() == round.day
        for round in todays
    )
    assert all(
        at >= round.closes_at for purpose, round, at in game.courier.sent if purpose == "reveal"
    )
    await check_the_rest(game, calendars, queued)
    await regular.check()
    await traveller.check()
    return len(game.courier.rounds())


async def check_the_rest(game, schedules, queued):
    """Queues, reminders, recaps and publishing."""
    sent, database = game.courier.sent, game.database
    left = [q.puzzle for schedule in schedules for q in await queues.of(database, schedule)]
    assert sorted(left + [r.puzzle for r in game.courier.rounds() if r.author_id]) == sorted(queued)
    reminded = [(round, at) for purpose, round, at in sent if purpose == "reminder"]
    assert len({round.id for round, _ in reminded}) == len(reminded)
    assert all(round.closes_at - 2 * HOUR <= at < round.closes_at for round, at in reminded)
    news = {
        at
        for at, (purpose, round, _) in enumerate(sent, 1)
        if purpose in {"puzzle", "reveal", "recap"} and round.channel_id < 3
    }
    assert game.courier.published == news != set()
    recaps = game.courier.rounds("recap")
    assert len({round.id for round in recaps}) == len(recaps) > len(game.courier.rounds()) / 4
    assert all(at >= round.closes_at for purpose, round, at in sent if purpose == "recap")


@pytest.mark.long
async def test_schedules_over_two_years_miss_no_post_and_double_none(sqlite_url, pytestconfig):
    count = pytestconfig.getoption("schedules")
    async with opened(sqlite_url) as database:
        assert await simulate(database, count, 730) > 100 * count  # each is at least weekly


async def test_a_season_with_clock_changes_on_postgres(postgres_url):
    async with opened(postgres_url) as database:
        assert await simulate(database, 14, 100) > 200
