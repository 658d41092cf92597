"""The bot as it will live: a slow Discord, three years of history, and other servers beside it."""

import asyncio
import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import text

from bot.store.database import Database
from bot.store.schema import opened
from tests.bot import history
from tests.bot.clock import DAY, MIDWEEK
from tests.bot.history import THREE_YEARS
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

_POSTGRES_OPTIONS = "-c max_wal_size=8GB -c shared_buffers=2GB"
_QUICK = {"make10", "24", "ticket"}  # and may run out
_FEW = 40  # of the pools that never run out, since dealing three years of them takes minutes


def is_puzzle(message: dict[str, Any]) -> bool:
    return "t1:answer:" in str(message["components"])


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
        (post,) = await until(lambda: [m for m in messages[before:] if is_puzzle(m)], 120)
        return post, time.monotonic() - start


class Engine:
    """One kind of database. History takes minutes to write, so each stage gets a copy."""

    def __init__(self, name: str, stack: ExitStack) -> None:
        self.due = MIDWEEK + DAY // 2
        self._names, self._aged = map("copy{}".format, itertools.count()), set[str]()
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._postgres = None
        if name == "postgres":
            self._postgres = stack.enter_context(Postgres(_POSTGRES_OPTIONS))
            self._relay_port = free_port()
            ports = map(str, (self._relay_port, self._postgres.port))
            command = sys.executable, "-m", "bench.distant", *ports
            relay = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(relay.terminate)
            assert relay.stdout and relay.stdout.readline()

    @asynccontextmanager
    async def club(self) -> AsyncIterator[Stage]:
        """One large server, and its neighbours."""
        places = CLUB, *NEIGHBOURS
        async with self._stage(
            await self._copy("club", places, REGULARS, 1, THREE_YEARS), places
        ) as stage:
            yield stage

    @asynccontextmanager
    async def fleet(self, places: Sequence[Place], days: int) -> AsyncIterator[Stage]:
        """Many small servers. In one in ten, a player has never missed a round."""
        name = await self._copy(f"fleet{days}", places, range(1, 2), len(places) // 10, days)
        async with self._stage(name, places) as stage:
            yield stage

    async def _copy(
        self, source: str, places: Sequence[Place], players: range, played: int, days: int
    ) -> str:
        if source not in self._aged:
            await self._age(source, places, players, played, days)
            self._aged.add(source)
        name = next(self._names)
        if self._postgres:
            await self._on_postgres(f"CREATE DATABASE {name} TEMPLATE {source}")
        else:
            shutil.copy(self._folder / source, self._folder / name)
        return name

    @asynccontextmanager
    async def _stage(self, name: str, places: Sequence[Place]) -> AsyncIterator[Stage]:
        near = far = self._url(name)
        if self._postgres:
            far = near.replace(f":{self._postgres.port}/", f":{self._relay_port}/")
        async with opened(near) as database, Discord(latency=SLOW) as discord:
            discord.guilds = {server: [channel] for server, channel, _, _ in places}
            async with Bot(discord, far) as bot:
                yield Stage(discord, bot, database, self.due)
        assert not discord.violations, discord.violations[:5]
        assert "Traceback" not in bot.log, bot.log[:5_000]

    async def _age(
        self, name: str, places: Sequence[Place], players: range, played: int, days: int
    ) -> None:
        """Written in format 1, and then migrated."""
        if self._postgres:
            await self._on_postgres(f"CREATE DATABASE {name}")
        async with opened(self._url(name), "1") as database:
            await history.add_schedules(database, places, self.due)
            await history.age(database, days, players=players, schedules_played=played, pool=_pool)
        start = time.monotonic()
        async with opened(self._url(name)):
            print(f"Migrating the {name} from format 1: {time.monotonic() - start:.1f} s")
        if self._postgres:
            await self._on_postgres("VACUUM ANALYZE", name)  # as autovacuum would have

    async def _on_postgres(self, statement: str, name: str = "postgres") -> None:
        connection = await asyncpg.connect(self._url(name))
        await connection.execute(statement)
        await connection.close()

    def _url(self, name: str) -> str:
        if self._postgres:
            return f"{self._postgres.url(name)}?sslmode=disable"
        return f"sqlite:///{self._folder / name}"


def _pool(kind: str, level: str, days: int) -> list[str]:
    return history.pool(kind, level, days if kind in _QUICK else _FEW)
