"""Databases as hosts really provide them."""

import asyncio
import sqlite3

import pytest
from sqlalchemy import event

from bot.game.servers import members
from bot.settings import SetupError
from bot.store.schema import opened
from tests.bot.clock import DAY
from tests.bot.game.fakes import SERVER, Game
from tests.certificates import self_signed
from tests.postgres import find_pooler


async def play_three_days(database):
    game = Game(database)
    await game.add()
    for _ in range(3):
        await game.wait(DAY)
        await asyncio.gather(*(game.solve(user_id) for user_id in range(1, 21)))
    points = await asyncio.gather(*(members.points_of(database, SERVER, n) for n in range(1, 21)))
    assert (len(game.courier.rounds()), points) == (3, [60] * 20)


async def test_the_game_runs_behind_a_transaction_pooler(postgres, postgres_url):
    if not find_pooler():
        pytest.skip("PgBouncer is not installed")
    with postgres.pooler() as port:
        async with opened(postgres_url.replace(f":{postgres.port}/", f":{port}/")) as database:
            await play_three_days(database)


async def test_a_root_certificate_in_the_url_is_the_one_that_is_trusted(
    postgres, postgres_url, tmp_path
):
    async def connect(root):
        async with opened(f"{postgres_url}?sslmode=verify-full&sslrootcert={root}") as database:
            return await database.note("none")

    assert await connect(postgres.certificate) is None
    for root, cause in (
        (self_signed(tmp_path, "other")[0], "certificate verify failed"),
        ("system", "certificate verify failed"),
        (tmp_path / "lost.crt", "check sslrootcert"),
    ):
        with pytest.raises(SetupError, match=cause):
            await connect(root)


async def test_the_game_runs_on_an_sqlite_without_returning(sqlite_url, monkeypatch):
    monkeypatch.setattr("aiosqlite.sqlite_version_info", (3, 31, 1))
    async with opened(sqlite_url) as database:

        @event.listens_for(database.engine.sync_engine, "before_cursor_execute")
        def refuse(connection, cursor, statement, *_):
            assert "RETURNING" not in statement

        await play_three_days(database)


async def test_an_sqlite_that_is_too_old_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(SetupError, match=r"needs 3\.24"):
        async with opened(sqlite_url):
            pass
