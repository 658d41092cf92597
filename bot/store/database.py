"""Opening SQLite or PostgreSQL, and transactions that mean the same on both."""

import asyncio
import copy
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, delete, event, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine

from bot.settings import SetupError
from bot.store.address import read_address
from bot.store.batches import Batches, Item, Result
from bot.store.models import Base, Note

Key = TypeVar("Key", bound=Hashable)
Arguments = TypeVarTuple("Arguments")

_LOCK_SECONDS = 5
_OLDEST_SQLITE = 3, 24  # for ON CONFLICT. Never use RETURNING, which RHEL 9 and Debian 11 lack.
_CONNECTIONS = 10  # never pinged, as the scheduler's ticks go round them and find a dead one
_FOR_AN_OWNER, _FOR_ITS_BATCHES = 2, 3


class Database:
    def __init__(self, address: str) -> None:
        url, arguments = read_address(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = Path(url.database or "") if self.is_sqlite else None
        self.name = str(self.file or f"PostgreSQL {url.host or 'localhost'}/{url.database}")
        if self.is_sqlite and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise SetupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Tenstick needs 3.24: "
                "use a newer Python, or PostgreSQL in DATABASE_URL."
            )
        try:
            self.engine = create_async_engine(
                url,
                connect_args={"timeout": _LOCK_SECONDS, **arguments},
                pool_size=_CONNECTIONS,
                max_overflow=0,
                hide_parameters=True,
            )
        except ImportError:
            raise SetupError(
                "PostgreSQL needs asyncpg: install Tenstick's [postgres] extra."
            ) from None
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
        self._sessions = async_sessionmaker(self.engine, expire_on_commit=False)
        # SQLite has one writer; queueing here is fair, where its own waiting is not.
        self._writer: AbstractAsyncContextManager[Any] = (
            asyncio.Lock() if self.is_sqlite else nullcontext()
        )
        self._share: AbstractAsyncContextManager[Any] = nullcontext()
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._batches, self._is_for_batch = Batches(), False
        self._owner: Hashable = None

    def share(self, owner: Hashable) -> "Database":
        """The same database, for an owner whose crowd must leave connections for others."""
        view = copy.copy(self)
        view._owner = owner
        view._share = self._shares.setdefault(owner, asyncio.Semaphore(_FOR_AN_OWNER))
        return view

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        async with self._turn(), self._sessions() as session:
            yield session

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A transaction. SQLite locks the whole file; on PostgreSQL, lock rows as you read them."""
        async with self._turn(), self._writer, self._sessions.begin() as session:
            if self.is_sqlite:
                await session.execute(text("BEGIN IMMEDIATE"))
            yield session

    async def batched(
        self,
        run: Callable[["Database", Key, list[Item]], Awaitable[Sequence[Result]]],
        key: Key,
        item: Item,
    ) -> Result:
        """This item's result, from one run for all the items that are waiting with this key."""
        return await self._batches.submit(
            (run, key), lambda all: run(self._for_batch(), key, all), item
        )

    async def pooled(
        self, run: Callable[["Database", list[Item]], Awaitable[Sequence[Result]]], item: Item
    ) -> Result:
        """The same, for small items from every server at once. They use nobody's share."""
        return await self._batches.submit(
            run, lambda all: run(self.share(None)._for_batch(), all), item
        )

    async def shared(
        self, read: Callable[["Database", *Arguments], Awaitable[Result]], *arguments: *Arguments
    ) -> Result:
        """A read that a crowd shares. It starts after the call, so it is never stale."""

        async def run(callers: list[None]) -> list[Result]:
            return [await read(self._for_batch(), *arguments)] * len(callers)

        return await self._batches.submit((read, arguments), run, None)

    def insert(self, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(model) if self.is_sqlite else postgresql.insert(model)

    async def sweep(self, model: type[Base], is_spent: ColumnElement[bool]) -> None:
        """Delete some rows. There is seldom any, and then no lock is needed."""
        async with self.read() as session:
            is_any = await session.scalar(select(model).where(is_spent).limit(1))
        if is_any:
            async with self.write() as session:
                await session.execute(delete(model).where(is_spent))

    async def note(self, name: str) -> str | None:
        async with self.read() as session:
            note = await session.get(Note, name)
        return note.value if note else None

    async def set_note(self, name: str, value: str) -> None:
        insert = self.insert(Note).values(name=name, value=value)
        async with self.write() as session:
            await session.execute(
                insert.on_conflict_do_update(index_elements=["name"], set_={"value": value})
            )

    @asynccontextmanager
    async def explaining(self) -> AsyncIterator[None]:
        """Turn whatever a driver raises into one sentence for the bot's owner."""
        try:
            yield
        except Exception as error:
            from_driver = type(error).__module__.startswith("asyncpg")
            if not from_driver and not isinstance(error, SQLAlchemyError | OSError):
                raise
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0] or "no reply"
            raise SetupError(
                f"Cannot use the database {self.name} ({cause}): check DATABASE_URL."
            ) from None

    async def close(self) -> None:
        await self._batches.close()
        await self.engine.dispose()

    def _for_batch(self) -> "Database":
        """A share of their own, so that answers do not queue behind their owner's other work."""
        view, key = copy.copy(self), (self._owner, "batches")
        view._share = self._shares.setdefault(key, asyncio.Semaphore(_FOR_ITS_BATCHES))
        view._is_for_batch = True
        return view

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._share:
            with nullcontext() if self._is_for_batch else self._batches.giving_way():
                yield


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions begin where `write` says so
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.close()
