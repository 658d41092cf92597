"""The bot as it will live: a slow Discord, three years of history, and other servers beside it."""

import asyncio
import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import text

from bot.store.database import Database
from bot.store.schema import opened
from tests.bot import history
from tests.bot.clock import DAY, HOUR
from tests.ports import free_port
from tests.postgres import Postgres
from tests.standin.people import Person
from tests.standin.process import Bot, until
from tests.standin.server import CHANNEL, GUILD, SLOW, Discord

Place = tuple[int, int, str, str]  # a schedule's server, channel, kind and level

REGULARS = range(1_000, 2_525)  # who gave the club's million answers
CLUB: Place = GUILD, CHANNEL, "make10", "medium"
NEIGHBOURS: list[Place] = [(GUILD + n, 1_000 + n, "make10", "medium") for n in range(1, 25)]
STRANGERS = itertools.count(10_000)  # a new person each time, so that nobody meets the cooldown

_FEW = 40  # of the pools that never run out, since dealing three years of them takes minutes


@dataclass
class Stage:
    discord: Discord
    bot: Bot
    database: Database
    due: int  # when every schedule next posts

    def somebody(self, place: Place = CLUB, **traits: Any) -> Person:
        return Person(self.discord, next(STRANGERS), guild=place[0], channel=place[1], **traits)

    async def sql(self, statement: str) -> list[Any]:
        async with self.database.write() as session:
            result = await session.execute(text(statement))
            return list(result) if statement.startswith("SELECT") else []

    async def start(self) -> None:
        """Until each schedule has its next puzzle, as it has for all but a moment of each day."""
        await self.bot.start()
        while await self.sql("SELECT 1 FROM schedules WHERE next_puzzle IS NULL LIMIT 1"):
            await asyncio.sleep(1)

    async def post_now(self, place: Place) -> tuple[dict[str, Any], float]:
        """The post, and the seconds from asking for it."""
        messages = self.discord.channels[place[1]]
        before, start = len(messages), time.monotonic()
        await self.somebody(place, admin=True).command("schedule post-now")
        (post,) = await until(
            lambda: [m for m in messages[before:] if "Answers" not in m["embeds"][0]["title"]], 120
        )
        return post, time.monotonic() - start


@asynccontextmanager
async def staged(
    engine: str,
    places: Sequence[Place] = (CLUB, *NEIGHBOURS),
    players: range = REGULARS,
    **ageing: int,
) -> AsyncIterator[Stage]:
    due = (int(time.time()) + DAY // 2) // HOUR * HOUR
    with _database(engine) as (near, far):
        await _fill(near, places, due, players, ageing)
        async with opened(near) as database, Discord(latency=SLOW) as discord:
            discord.guilds = {server: [channel] for server, channel, _, _ in places}
            async with Bot(discord, far) as bot:
                yield Stage(discord, bot, database, due)
    assert not discord.violations, discord.violations[:5]
    assert "Traceback" not in bot.log, bot.log[:5_000]


async def _fill(
    url: str, places: Sequence[Place], due: int, players: range, ageing: dict[str, int]
) -> None:
    def pool(kind: str, level: str, days: int) -> list[str]:
        return history.pool(kind, level, _FEW if kind == "matchstick" and level != "easy" else days)

    async with opened(url, "1") as database:
        await history.add_schedules(database, places, due)
        await history.age(database, history.THREE_YEARS, players=players, pool=pool, **ageing)
    async with opened(url) as database, database.write() as session:
        if not database.is_sqlite:
            await session.execute(text("ANALYZE"))  # as autovacuum would have


@contextmanager
def _database(engine: str) -> Iterator[tuple[str, str]]:
    """Its address for the benchmark, and for the bot."""
    if engine == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield (url := f"sqlite:///{Path(folder, 'tenstick.db')}"), url
        return
    with Postgres("-c max_wal_size=8GB -c shared_buffers=2GB") as postgres:
        port, url = free_port(), postgres.url("postgres") + "?sslmode=disable"
        command = sys.executable, "-m", "bench.distant", str(port), str(postgres.port)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
            assert relay.stdout and relay.stdout.readline()
            try:
                yield url, url.replace(f":{postgres.port}/", f":{port}/")
            finally:
                relay.terminate()
