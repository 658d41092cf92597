import asyncio
import re
import sqlite3
from contextlib import closing
from unittest.mock import Mock, call

import pytest
from sqlalchemy import select

from bot.cli.main import main
from bot.game.servers import members
from bot.settings import SetupError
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
        await game.every_run(5, 6)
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
            assert (await game.every_run(5, 6)).wins == {None: 2}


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


@pytest.mark.parametrize("kept", [0.01, 0.5, 0.99])
async def test_a_backup_that_was_cut_short_is_named(tenstick, migrated_url, tmp_path, kept):
    file, back = tmp_path / "copy.db", tmp_path / "back.db"
    await tenstick(migrated_url, "backup", file)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    status, error = await tenstick(f"sqlite:///{back}", "restore", file)
    assert (status, error.startswith(f"{file} is damaged"), back.exists()) == (2, True, False)


async def test_a_backup_from_a_newer_release_is_named(tenstick, migrated_url, tmp_path):
    await tenstick(migrated_url, "backup", file := tmp_path / "copy.db")
    with closing(sqlite3.connect(file)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '99'")
    _, error = await tenstick(f"sqlite:///{tmp_path / 'back.db'}", "restore", file)
    assert f"{file} is from a newer Tenstick" in error


@pytest.mark.parametrize("name", ["my%20files", "what?", "a#b c", "100%"])
async def test_a_path_is_not_read_as_a_url(tenstick, migrated_url, tmp_path, monkeypatch, name):
    (folder := tmp_path / "only" / name).mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)
    assert await tenstick(migrated_url, "backup", folder / "c.db") == (0, "")
    assert await tenstick("", "restore", folder / "c.db") == (0, "")
    assert {*folder.parent.rglob("*")} == {folder, folder / "c.db", folder / "tenstick.db"}


async def test_what_root_restores_belongs_to_the_owner_of_its_folder(
    tenstick, migrated_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    monkeypatch.setattr("os.lchown", chown := Mock())
    await tenstick(migrated_url, "backup", tmp_path / "copy.db")
    back, folder = tmp_path / "new" / "back.db", tmp_path.stat()
    assert await tenstick(f"sqlite:///{back}", "restore", tmp_path / "copy.db") == (0, "")
    assert chown.mock_calls == [call(p, folder.st_uid, folder.st_gid) for p in (back, back.parent)]


async def test_a_database_that_cannot_be_written_is_one_sentence(migrated_url, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, _: path.suffix != ".db")  # root may write any
    with pytest.raises(SetupError, match=r"Cannot write .*tenstick\.db: give it to the user"):
        async with opened(migrated_url):
            pass


async def test_only_a_slow_migration_shows_its_progress(database_url, monkeypatch, caplog):
    monkeypatch.setattr("bot.store.progress._FIRST_SECONDS", 600)
    async with opened(database_url, "1"):
        assert "Upgrad" not in caplog.text
    monkeypatch.setattr("bot.store.progress._FIRST_SECONDS", 0)
    monkeypatch.setattr("bot.store.progress._LATER_SECONDS", 0)
    async with opened(database_url):
        reached = list(map(int, re.findall(r"to format (\d+) of \d+: step \d+ ", caplog.text)))
        assert reached == sorted(reached) and {2, 3, 4} <= set(reached)
        assert "Upgraded the database" in caplog.text
