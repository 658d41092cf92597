"""A backup is an SQLite file, whichever kind of database it came from or goes to."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, Table, delete, func, select, text, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.settings import SetupError, sqlite_address
from bot.store.database import Database
from bot.store.models import Base, Note, Post, PostState
from bot.store.schema import opened, stored_format

_TABLES = Base.metadata.sorted_tables


async def back_up(address: str, file: Path) -> int:
    """Copy one consistent moment of the database, and return how many rows that was."""
    if file.exists():
        raise SetupError(f"{file} already exists: choose a new name for the backup.")
    if not (version := await stored_format(address)):
        raise SetupError("There is no Tenstick database to back up yet: check DATABASE_URL.")
    try:
        # Written aside and then renamed, so that half a backup never looks like a whole one.
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "backup.db")
            # In the format that it has: a backup before an upgrade must not migrate anything.
            async with (
                opened(address, version) as source,
                opened(sqlite_address(draft), version) as target,
            ):
                rows = await _copy(source, target, await _tables_of(target))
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
        await _require_backup(copy, file)
        async with opened(sqlite_address(copy)) as source, opened(address) as target:
            async with source.write() as session:
                # These may have gone out since the backup, so each is given a claim: the bot
                # then looks in the channel before it sends them.
                waiting = update(Post).where(Post.state == PostState.WAITING)
                await session.execute(waiting.values(claims=1, first_claimed_at=Post.due_at))
            return await _copy(source, target, _TABLES)


async def _require_backup(copy: Path, file: Path) -> None:
    """Any fault is blamed on the file that was named, and not on its copy."""
    try:
        with closing(sqlite3.connect(copy)) as connection:
            is_whole = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            # The check passes a last page that has lost only its end.
            is_whole &= (
                not copy.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]
            )
        version = is_whole and await stored_format(sqlite_address(copy))
    except sqlite3.DatabaseError as error:
        is_whole, version = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB, None
    except SetupError as error:
        raise SetupError(str(error).replace(str(copy), str(file))) from None
    if not is_whole:
        raise SetupError(f"{file} is damaged or cut short: copy it again, or use an older backup.")
    if not version:
        raise SetupError(f"{file} is not a backup: make one with `tenstick backup`.")


async def _tables_of(database: Database) -> list[Table]:
    stored = MetaData()
    async with database.engine.connect() as connection:
        await connection.run_sync(stored.reflect)
    return [table for table in stored.sorted_tables if table.name != "alembic_version"]


async def _copy(source: Database, target: Database, tables: list[Table]) -> int:
    rows = 0
    async with target.explaining(), source.read() as reader, target.write() as writer:
        snapshot = (
            "BEGIN" if source.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        await reader.execute(text(snapshot))
        await writer.execute(delete(Note))  # all that a start on the new database leaves
        for table in tables:
            if await writer.scalar(select(func.count()).select_from(table)):
                raise SetupError(
                    f"{target.name} is not empty: point DATABASE_URL at a new database."
                )
        for table in tables:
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
