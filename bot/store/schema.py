"""Bringing a database to this release's format."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text
from sqlalchemy.exc import OperationalError

from bot.settings import SetupError
from bot.store.database import Database
from bot.store.progress import showing_progress

_MIGRATION_LOCK = 0x7E57_1C4B  # any number, so long as every process uses it


@asynccontextmanager
async def opened(address: str, version: str | None = None) -> AsyncIterator[Database]:
    """The database, created or migrated if need be, to the newest format unless one is named."""
    database = Database(address)
    try:
        async with database.explaining():
            if database.file and not version:
                _make_writable(database.file)
            await _migrate(database, version or newest_format())
        yield database
    finally:
        await database.close()


async def stored_format(address: str) -> str | None:
    """Without creating or migrating anything."""
    database = Database(address)
    try:
        async with database.explaining():
            return (
                None if database.file and not database.file.exists() else await _format_of(database)
            )
    finally:
        await database.close()


async def _format_of(database: Database) -> str | None:
    """The format's version, or None for an empty database. One from a newer release is refused."""
    async with database.engine.connect() as connection:
        version = await connection.run_sync(
            lambda c: MigrationContext.configure(c).get_current_revision()
        )
    if version and version not in {script.revision for script in _scripts().walk_revisions()}:
        raise SetupError(
            f"The database {database.name} is from a newer Tenstick (format {version}), "
            "so it was left untouched: upgrade Tenstick."
        )
    return version


def newest_format() -> str:
    (head,) = _scripts().get_heads()
    return head


def _make_writable(file: Path) -> None:
    """Or say why it is not. One that root makes in a service's folder is given to the service."""
    made = [path for path in (file, *file.parents) if not os.path.lexists(path)]
    file.parent.mkdir(parents=True, exist_ok=True)
    if made and sys.platform != "win32" and os.geteuid() == 0:
        file.touch()
        owner = made[-1].parent.stat()
        for path in made:
            os.lchown(path, owner.st_uid, owner.st_gid)
    for path in file.parent, *(Path(f"{file}{end}") for end in ("", "-wal", "-shm")):
        if path.exists() and not os.access(path, os.W_OK):
            raise SetupError(
                f"Cannot write {path}: give it to the user that runs Tenstick, with chown."
            )


async def _migrate(database: Database, version: str) -> None:
    if (stored := await _format_of(database)) != version:
        progress = showing_progress(database, int(stored or 0), int(version))
        # Processes that start together queue here; the later ones find nothing left to do.
        async with progress, database.write() as session:
            if not database.is_sqlite:
                await session.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
                if stored:
                    # A restored dump has no statistics, and a step planned without may take hours.
                    await session.execute(text("ANALYZE schedules, rounds, posts, plays, answers"))
            await (await session.connection()).run_sync(_upgrade, version)
    if database.is_sqlite:
        await _use_wal(database)


async def _use_wal(database: Database, tries: int = 50) -> None:
    """So that readers never wait. SQLite does not queue this switch behind another process."""
    try:
        async with database.read() as session:
            await session.execute(text("PRAGMA journal_mode = WAL"))
    except OperationalError:
        if not tries:
            raise
        await asyncio.sleep(0.1)
        await _use_wal(database, tries - 1)


def _upgrade(connection: Connection, version: str) -> None:
    command.upgrade(_config(connection), version)


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config(None))


def _config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
