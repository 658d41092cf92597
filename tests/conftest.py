import asyncio
import os
import random
import shutil
import uuid
from pathlib import Path

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from bot.garbage import collect_seldom
from bot.store.schema import opened
from tests import plans
from tests.postgres import Postgres, find_programs

_SLOW_EVERY = 8

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="a folder of public data to check against")
    parser.addoption("--schedules", type=int, default=2, help="how many the two-year test has")
    parser.addoption("--play-seed", type=int, default=0, help="for the test of random play")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("data"):
        config.hook.pytest_deselected(items=[item for item in items if "data" in item.fixturenames])
        items[:] = [item for item in items if "data" not in item.fixturenames]
    # Each worker is handed an equal run of the list, with its share of the slow tests. Those mostly
    # wait, so quick ones go between them to use the processor. None comes last, to hold up the end.
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    slow = sorted(filter(is_slow, items), key=lambda item: not item.get_closest_marker("long"))
    quick = [item for item in items if not is_slow(item)]
    items.clear()
    for at in range(workers):
        share = quick[len(quick) * at // workers : len(quick) * (at + 1) // workers]
        for turn, item in enumerate(slow[at::workers]):
            share.insert(turn * _SLOW_EVERY, item)
        items += share


def is_slow(item):
    return bool(item.get_closest_marker("long")) or item.path.parent.name == "process"


def pytest_configure(config):
    collect_seldom()
    config.addinivalue_line("markers", "long: takes twenty seconds or more")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture
def data(request):
    return request.config.getoption("data")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """Nothing that a test starts may find its developer's token or database."""
    monkeypatch.setenv("TENSTICK_ENV_FILE", str(tmp_path / ".env"))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'tenstick.db'}")
    monkeypatch.setenv("DISCORD_API_URL", "http://127.0.0.1:1/api/v10")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", "ws://127.0.0.1:1")
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # no public host is trusted, or slowly loaded
    for name in "DISCORD_TOKEN", "SHARD_COUNT", "SHARD_IDS", "HEALTH_PORT", "LOG_LEVEL":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def same_deals_each_run():
    random.seed(0)


@pytest.fixture(autouse=True)
def no_query_reads_a_growing_table_whole(empty_sqlite):
    with plans.queries() as seen:
        yield
    assert plans.whole_table_reads(seen, empty_sqlite) == {}


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("PostgreSQL's initdb and pg_ctl are not installed")
    with Postgres() as server:
        yield server


async def new_database(postgres, template="template1"):
    name = f"test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(postgres.url("postgres"))
    await connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    await connection.close()
    return name


@pytest.fixture(scope="session")
def empty_postgres(postgres):
    """Migrated once, like `empty_sqlite`."""

    async def migrate():
        async with opened(postgres.url(name := await new_database(postgres))):
            return name

    return asyncio.run(migrate())


@pytest.fixture
async def postgres_url(postgres, empty_postgres, request):
    """With no tables, unless the test takes it already opened."""
    template = empty_postgres if "database" in request.fixturenames else "template1"
    return postgres.url(await new_database(postgres, template))


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'tenstick.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    """Migrated once, since that takes longer than most tests do."""

    async def migrate():
        async with opened(f"sqlite:///{file}"):
            return file

    file = tmp_path_factory.mktemp("empty") / "tenstick.db"
    return asyncio.run(migrate())


@pytest.fixture
def migrated_url(sqlite_url, empty_sqlite):
    shutil.copy(empty_sqlite, sqlite_url.removeprefix("sqlite:///"))
    return sqlite_url


@pytest.fixture
async def database(database_url, migrated_url):
    async with opened(database_url) as database:
        yield database
