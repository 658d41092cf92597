"""The game's surroundings, without Discord or worker processes."""

import asyncio
from collections import defaultdict

from bot.game.challenges import duels
from bot.game.delivery.heartbeat import BEAT_SECONDS
from bot.game.delivery.scheduler import Scheduler
from bot.game.rounds import rounds
from bot.game.rounds.dealing import Dealt
from bot.game.runs import sprints, today
from bot.game.schedules import admin
from bot.game.servers import calendars, members, servers
from bot.game.servers.calendars import Calendar
from bot.game.servers.members import Player
from bot.game.servers.servers import Shards
from bot.play.ledgers import DatabaseLedger
from bot.play.runner import Runner
from bot.play.service import PlayService
from bot.play.values import Typed
from bot.play.view import puzzle_in
from bot.store.models import Duel
from tests.bot.clock import Clock

SERVER, ADMIN, CHANNEL = 1 << 22, 7, 100


class InlineWorkers:
    def urgent(self):
        return self

    async def run(self, lane, job, *arguments):
        return job(*arguments)


class NumberingWorkers:
    """Deals at no cost, where a test is about time and not about puzzles."""

    def urgent(self):
        return self

    async def run(self, lane, job, *arguments):
        if job is today.deal:
            return [Dealt("make10", f"2,{at}={arguments[0]};", "easy", 0.1) for at in range(3)]
        kind, level, seed, _, seen = arguments
        number, nth = seed % 10**9, len(seen.codes)
        codes = {"make10": f"1,{nth}={number};", "matchstick": f"{nth}={number};m1c4"}
        return Dealt(kind, codes[kind], level, 0.5)


class Courier:
    """Ignores nonces, so that only the game's own care can prevent a repeat."""

    def __init__(self, clock):
        self.clock, self.sent, self.warned = clock, [], []
        self.news_channels, self.published = set(), set()
        self.history = defaultdict(list)
        self.has_access, self.is_up = False, True
        self.clock_error = 0  # seconds by which the host's clock is ahead of Discord's
        self.before = self.after = None  # coroutine functions that may fail or hang

    async def send(self, claimed):
        await asyncio.sleep(0)
        if self.before:
            await self.before(claimed)
        self.sent.append((claimed.post.purpose, claimed.round, self.clock()))
        self.history[claimed.nonce].append(message_id := len(self.sent))
        if self.after:
            await self.after(claimed)
        return None if claimed.post.purpose in {"count", "roles"} else message_id

    async def find(self, claimed):
        return next(iter(self.history[claimed.nonce]), None)

    def is_public(self, claimed):
        return True

    def will_publish(self, claimed):
        return claimed.post.channel_id in self.news_channels

    async def publish(self, claimed):
        self.published.add(claimed.post.message_id)

    async def warn(self, schedule):
        self.warned.append(schedule.fault)

    async def can_post(self, schedule):
        return self.has_access

    async def time(self):
        return self.clock() - self.clock_error if self.is_up else None

    def rounds(self, purpose="puzzle"):
        return [round for sent, round, _ in self.sent if sent == purpose]


class Game:
    def __init__(self, database, workers=None):
        self.database, self.workers, self.clock = database, workers or InlineWorkers(), Clock()
        self.courier = Courier(self.clock)
        self.restart()

    def new_scheduler(self, database=None, shards=None):
        return Scheduler(
            database or self.database, self.workers, self.courier, shards or Shards(), self.clock
        )

    def restart(self):
        self.scheduler = self.new_scheduler()

    async def add(self, server=SERVER, **choices):
        defaults = {"channel_id": CHANNEL, "kind": "make10", "minute": 60}
        defaults |= {} if choices.get("kind") == "today" else {"difficulty": "easy"}
        return await admin.add(self.database, server, ADMIN, defaults | choices, self.clock())

    async def wait(self, seconds):
        self.clock.now += seconds
        await self.scheduler.settle()

    async def live(self, seconds):
        """Wait with the heartbeat going."""
        for _ in range(seconds // BEAT_SECONDS):
            self.clock.now += BEAT_SECONDS
            await self.scheduler.maintain()
        await self.wait(seconds % BEAT_SECONDS)

    async def open_round(self):
        (round,) = await rounds.open_in(self.database, SERVER, self.clock())
        return round

    def ledger(self, user_id):
        return DatabaseLedger(self.database, Player(user_id), SERVER, self.clock(), self.clock.ms())

    def play(self, user_id):
        return PlayService(self.workers, self.ledger(user_id))

    async def solve_leg(self, run, seconds=2):
        """The next one, so long after seeing it."""
        await (runner := Runner(self.workers, self.ledger(run.user_id), run)).stock(ahead=0)
        await runner.see(at := run.at, self.clock.ms())
        self.clock.now += seconds
        runner.ledger, round = self.ledger(run.user_id), runner.run.round(at)
        await runner.play(at).answer(round, Typed(puzzle_in(round).ideas()[0]))
        return runner.run

    async def begin_day(self, user_id, zone="UTC", server=SERVER):
        """As `/today` does in the server, for a player who has that zone unless they have moved."""
        database, now = self.database, self.clock()
        await calendars.keep(database, user_id, Calendar(zone))
        calendar = await calendars.of(database, user_id, server, zone)
        await members.meet(database, server, Player(user_id, "name"))
        await today.join(database, server, user_id, number := calendar.day_at(now), now)
        dealt = await today.puzzles(database, self.workers, number)
        fresh = today.new(number, dealt, calendar, now)._replace(user_id=user_id, server_id=server)
        return await today.begin(database, fresh)

    async def every_run(self, user_id, rival_id):
        """Solve a puzzle of Today, of a sprint, and of a duel that the rival also solves."""
        database, now, theirs = (
            self.database,
            self.clock(),
            {"user_id": user_id, "server_id": SERVER},
        )
        await members.meet(database, SERVER, Player(user_id, "name"))
        await self.solve_leg(await self.begin_day(user_id))
        await self.solve_leg(
            await sprints.begin(database, sprints.new("24", 4, now)._replace(**theirs))
        )
        names = {
            "author_name": "a",
            "opponent_name": "b",
            "kind": "24",
            "level": "easy",
            "locale": "en",
        }
        duel = Duel(
            author_id=user_id, opponent_id=rival_id, opens_at=now, closes_at=now + 600, **names
        )
        await duels.propose(database, duel)
        for id in user_id, rival_id:
            where = await servers.get(database, SERVER)
            run = await duels.start(database, self.workers, duel, Player(id), where, now)
            for _ in run.legs:
                run = await self.solve_leg(run)
        return await duels.state_of(database, duel, self.clock.ms())

    async def solve(self, user_id, round=None):
        round = round or await self.open_round()
        return await self.play(user_id).answer(round, Typed(puzzle_in(round).ideas()[0]))
