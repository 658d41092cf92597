import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from bot.settings import SetupError
from bot.store.database import Database
from bot.store.models import Base
from bot.store.schema import newest_format, opened, stored_format
from tests.bot import history
from tests.bot.clock import MIDWEEK


async def test_the_migrations_make_exactly_the_models(database):
    async with database.engine.connect() as connection:
        assert (
            await connection.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c), Base.metadata)
            )
            == []
        )


async def test_processes_that_start_together_migrate_once(database_url):
    async def start():
        async with opened(database_url):
            return await stored_format(database_url)

    assert await asyncio.gather(start(), start(), start()) == [newest_format()] * 3


async def test_postgres_has_statistics_to_plan_an_upgrade_with(postgres_url):
    async with opened(postgres_url, "1") as database:
        await history.add_schedules(database, [(1, 2, "make10", "easy")], MIDWEEK)
        await history.age(database, 3, players=range(1, 3))
    async with opened(postgres_url) as database, database.read() as session:
        known = set(await session.scalars(text("SELECT tablename FROM pg_stats")))
    assert known >= {"schedules", "rounds", "posts", "plays", "answers"}


async def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    async with opened(database_url) as database, database.write() as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '999'"))
    before = database.file and database.file.read_bytes()
    with pytest.raises(SetupError, match="newer Tenstick"):
        async with opened(database_url):
            pass
    assert (database.file and database.file.read_bytes()) == before


def test_a_hosts_url_is_taken_as_it_is_handed_out_and_its_password_is_never_shown():
    database = Database(
        "postgres://me:secret@127.0.0.1:5/app?sslmode=require&channel_binding=require"
    )
    assert (database.engine.url.drivername, database.engine.url.query) == (
        "postgresql+asyncpg",
        {"ssl": "require"},
    )
    assert "secret" not in database.name


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:secret@127.0.0.1/app",
        "tenstick.db",
        "sqlite://",
        "postgresql://me:secret@127.0.0.1:1/app",
    ],
)
async def test_an_unusable_database_is_one_sentence(url):
    with pytest.raises(SetupError, match="DATABASE_URL") as error:
        async with opened(url):
            pass
    assert "secret" not in str(error.value)
