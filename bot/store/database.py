"""Opening SQLite or PostgreSQL, and transactions that mean the same on both."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine

from bot.settings import SetupError
from bot.store.models import Base, Note

_LOCK_SECONDS = 5


class Database:
    def __init__(self, address: str) -> None:
        url = _url(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = Path(url.database or "") if self.is_sqlite else None
        self.name = str(self.file or f"PostgreSQL {url.host or 'localhost'}/{url.database}")
        try:
            self.engine = create_async_engine(
                url,
                connect_args={"timeout": _LOCK_SECONDS},
                pool_pre_ping=not self.is_sqlite,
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

    def read(self) -> AsyncSession:
        return self._sessions()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A transaction. SQLite locks the whole file; on PostgreSQL, lock rows as you read them."""
        async with self._writer, self._sessions.begin() as session:
            if self.is_sqlite:
                await session.execute(text("BEGIN IMMEDIATE"))
            yield session

    def insert(self, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(model) if self.is_sqlite else postgresql.insert(model)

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
        await self.engine.dispose()


def _url(address: str) -> URL:
    wrong = SetupError(
        "DATABASE_URL must be sqlite:///path/to/file or postgresql://user@host/name."
    )
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise wrong from None
    backend = url.drivername.partition("+")[0]
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return URL.create(
            "sqlite+aiosqlite", database=str(Path(url.database).expanduser().absolute())
        )
    if backend not in {"postgres", "postgresql"}:
        raise wrong
    # Hosts hand out libpq's options, of which asyncpg takes these.
    names = {"sslmode": "ssl", "ssl": "ssl", "host": "host", "port": "port"}
    query = {names[name]: value for name, value in url.query.items() if name in names}
    return url.set(drivername="postgresql+asyncpg", query=query)


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions begin where `write` says so
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.close()
