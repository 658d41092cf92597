"""A backup is an SQLite file, whichever kind of database it came from or goes to."""

import shutil
import tempfile
from pathlib import Path

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncSession

from bot.settings import SetupError
from bot.store.database import Database
from bot.store.models import Base, Note
from bot.store.schema import format_of, opened

# Notes describe the processes that ran against one database, so they stay behind.
_TABLES = [table for table in Base.metadata.sorted_tables if table.name != Note.__tablename__]


async def back_up(address: str, file: Path) -> int:
    """Copy one consistent moment of the database, and return how many rows that was."""
    if file.exists():
        raise SetupError(f"{file} already exists: choose a new name for the backup.")
    if not await _holds_tenstick(address):
        raise SetupError("There is no Tenstick database to back up yet: check DATABASE_URL.")
    try:
        # Written aside and then renamed, so that half a backup never looks like a whole one.
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "backup.db")
            async with opened(address) as source, opened(f"sqlite:///{draft}") as target:
                rows = await _copy(source, target)
            draft.chmod(0o600)
            draft.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None
    return rows


async def restore(address: str, file: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated as a copy, and stays as it was.
        copy = Path(folder, "backup.db")
        try:
            shutil.copyfile(file, copy)
        except OSError as error:
            raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
        with copy.open("rb") as start:
            is_sqlite = start.read(15) == b"SQLite format 3"
        if not is_sqlite or not await _holds_tenstick(f"sqlite:///{copy}"):
            raise SetupError(f"{file} is not a backup: make one with `tenstick backup`.")
        async with opened(f"sqlite:///{copy}") as source, opened(address) as target:
            return await _copy(source, target)


async def _holds_tenstick(address: str) -> bool:
    database = Database(address)
    try:
        async with database.explaining():
            return not (database.file and not database.file.exists()) and bool(
                await format_of(database)
            )
    finally:
        await database.close()


async def _copy(source: Database, target: Database) -> int:
    rows = 0
    async with target.explaining(), source.read() as reader, target.write() as writer:
        snapshot = (
            "BEGIN" if source.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        await reader.execute(text(snapshot))
        for table in _TABLES:
            if await writer.scalar(select(func.count()).select_from(table)):
                raise SetupError(
                    f"{target.name} is not empty: point DATABASE_URL at a new database."
                )
        for table in _TABLES:
            async for batch in (await reader.stream(select(table))).mappings().partitions(5_000):
                await writer.execute(table.insert(), [dict(row) for row in batch])
                rows += len(batch)
        if not target.is_sqlite:
            await _advance_sequences(writer)
    return rows


async def _advance_sequences(session: AsyncSession) -> None:
    for table in _TABLES:
        if table.autoincrement_column is not None:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            await session.execute(select(func.setval(sequence, func.max(table.c.id))))
