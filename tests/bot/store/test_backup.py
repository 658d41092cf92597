import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.cli.main import main
from bot.game import members
from bot.store.models import Base
from bot.store.schema import opened, stored_format
from tests.bot.clock import DAY, MONDAY
from tests.bot.game.fakes import SERVER, Game
from tests.bot.history import add_schedules, age


@pytest.fixture
def tenstick(monkeypatch, capsys):
    async def run(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        return await asyncio.to_thread(main, list(map(str, arguments))), capsys.readouterr().err

    return run


async def contents(database):
    async with database.read() as session:
        return {
            t.name: (await session.execute(select(t).order_by(*t.primary_key))).all()
            for t in Base.metadata.sorted_tables
        }


async def test_a_backup_moves_a_game_from_sqlite_to_postgres_and_back(
    tenstick, sqlite_url, postgres_url, tmp_path
):
    async with opened(sqlite_url) as database:
        game = Game(database)
        await game.add()
        await game.wait(DAY)
        await game.solve(5)
        assert await tenstick(sqlite_url, "backup", tmp_path / "one.db") == (0, "")
        expected = await contents(database)
    assert await tenstick(postgres_url, "restore", tmp_path / "one.db") == (0, "")
    assert await tenstick(postgres_url, "backup", tmp_path / "two.db") == (0, "")
    back = f"sqlite:///{tmp_path / 'back.db'}"
    assert await tenstick(back, "restore", tmp_path / "two.db") == (0, "")
    for url in postgres_url, back:
        async with opened(url) as database:
            restored = await contents(database)
            assert [post[:5] for post in restored.pop("posts")] == [
                post[:5] for post in expected["posts"]
            ]
            assert restored == {name: rows for name, rows in expected.items() if name != "posts"}
            game = Game(database)
            await game.wait(2 * DAY)
            assert (await game.solve(5)).reward


async def test_a_backup_is_consistent_while_the_game_writes(
    tenstick, database, database_url, tmp_path
):
    game = Game(database)
    await game.add()
    await game.wait(DAY)
    backup, user_id = asyncio.create_task(tenstick(database_url, "backup", tmp_path / "live.db")), 0
    while not backup.done():
        await game.solve(user_id := user_id + 1)
    assert backup.result() == (0, "")
    with closing(sqlite3.connect(tmp_path / "live.db")) as copy:
        plays, answers = (
            copy.execute(f"SELECT count(*) FROM {table}").fetchone()
            for table in ("plays", "answers")
        )
    assert plays == answers


async def test_nothing_is_overwritten(tenstick, database, database_url, tmp_path):
    await Game(database).add()
    file, junk = tmp_path / "copy.db", tmp_path / "junk"
    junk.write_text("hello")
    await tenstick(database_url, "backup", file)
    for command, path, cause in (
        ("backup", file, "already exists"),
        ("restore", file, "not empty"),
        ("restore", junk, "not a backup"),
    ):
        status, error = await tenstick(database_url, command, path)
        assert status == 2
        assert cause in error


async def test_a_backup_before_an_upgrade_leaves_the_old_format_alone(
    tenstick, database_url, tmp_path
):
    async with opened(database_url, "1") as database:
        await add_schedules(database, [(SERVER, 1, "matchstick", "easy")], MONDAY)
        await age(database, 3, players=range(1, 2))
    assert await tenstick(database_url, "backup", tmp_path / "old.db") == (0, "")
    assert await stored_format(database_url) == "1"
    back = f"sqlite:///{tmp_path / 'back.db'}"
    assert await tenstick(back, "restore", tmp_path / "old.db") == (0, "")
    async with opened(back) as database:
        assert await members.points_of(database, SERVER, 1) == 10 + 20 + 15
