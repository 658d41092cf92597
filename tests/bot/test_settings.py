import dataclasses
import os
import re
import stat
import subprocess
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.today import day_zone
from bot.settings import SetupError, env_file, load_settings, save_token

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=a.b-c",
        'DISCORD_TOKEN="a.b-c"',
        "export DISCORD_TOKEN='Bot a.b-c'",
        "DISCORD_TOKEN = Bot a.b-c # mine",
        "discord_token=“a.b-c”",
    ],
)
def test_a_settings_file_works_however_it_was_saved(line, encoding):
    env_file().write_bytes(
        f"{line}\r\n\r\n# shards\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 2-3\r\n".encode(encoding)
    )
    settings = load_settings()
    assert (settings.token, settings.shard_ids) == ("a.b-c", (0, 2, 3))
    assert "a.b-c" not in repr(settings)


def test_the_environment_wins_and_an_empty_value_is_none(monkeypatch):
    env_file().write_text("DISCORD_TOKEN=file\nHEALTH_PORT=\nLOG_LEVEL=debug\n")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    monkeypatch.setenv("LOG_LEVEL", "")
    settings = load_settings()
    assert (settings.token, settings.health_port, settings.log_level) == ("environment", None, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHARD_COUNT=many", "SHARD_COUNT must be"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("HEALTH_PORT=99999", "HEALTH_PORT"),
        ("DISCORD_TOKEN=se cret", "copy it again"),
        ("\n\nsecret.token", "Line 3"),
    ],
)
def test_a_bad_setting_is_one_sentence_without_the_secret(text, cause):
    env_file().write_text(text)
    with pytest.raises(SetupError, match=cause) as error:
        load_settings()
    assert "cret" not in str(error.value).replace(str(env_file()), "")


def test_the_example_lists_every_setting_and_loads():
    example = (ROOT / ".env.example").read_text()
    env_file().write_text(example)
    settings = *dataclasses.fields(load_settings()), day_zone()
    assert len(re.findall(r"^#?\w+=$", example, re.MULTILINE)) == len(settings)


def test_a_saved_token_keeps_the_rest_and_is_for_its_owner_alone():
    env_file().write_text("DISCORD_TOKEN=\nLOG_LEVEL=ERROR\n", encoding="utf-16")
    save_token("fresh")
    assert (load_settings().token, load_settings().log_level) == ("fresh", 40)
    assert os.name == "nt" or stat.S_IMODE(env_file().stat().st_mode) == 0o600


@pytest.mark.parametrize("status", [0, 5])
def test_on_windows_a_token_is_written_only_to_a_file_that_was_made_private(status, monkeypatch):
    def icacls(command, **_):
        seen.append((Path(command[1]).read_text(), command[2:]))
        return subprocess.CompletedProcess(command, status)

    seen = []
    monkeypatch.setattr("bot.settings.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "run", icacls)
    monkeypatch.setattr("getpass.getuser", lambda: "host")
    with pytest.raises(SetupError, match="private") if status else nullcontext():
        save_token("fresh")
    assert seen == [("", ["/inheritance:r", "/grant:r", "host:F"])]
    assert load_settings().token == (None if status else "fresh")


@pytest.mark.parametrize("name", [".env", ".env.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_saving_a_token_changes_neither_the_database_nor_the_rest_of_the_file(
    name, encoding, tmp_path, monkeypatch
):
    monkeypatch.delenv("DATABASE_URL")
    rest = "# 部室のパソコン\nDATABASE_URL=sqlite:///C:/表計算/パズル.db\n"
    (tmp_path / name).write_text(rest, encoding)
    assert save_token("fresh") == tmp_path / name
    settings = load_settings()
    assert (settings.token, settings.database_url) == ("fresh", "sqlite:///C:/表計算/パズル.db")
    assert (tmp_path / name).read_text(encoding) == f"DISCORD_TOKEN=fresh\n{rest}"


@pytest.mark.parametrize("given", ["DATABASE_URL=", (ROOT / ".env.example").read_text()])
def test_the_systemd_unit_keeps_its_database_whatever_the_file_leaves_empty(given, monkeypatch):
    monkeypatch.delenv("DATABASE_URL")
    unit = (ROOT / "deploy/tenstick.service").read_text()
    # As systemd does it: the file's lines override the unit's.
    for name, value in re.findall(r"^(?:Environment=)?([A-Z_]+)=(.*)$", unit + given, re.MULTILINE):
        monkeypatch.setenv(name, value)
    assert load_settings().database_url == "sqlite:////var/lib/tenstick/tenstick.db"


def test_a_name_in_a_shift_jis_path_is_read_beside_a_long_token(monkeypatch):
    monkeypatch.delenv("DATABASE_URL")
    url = "sqlite:///C:/Users/田中/t.db"
    env_file().write_bytes(f"DISCORD_TOKEN={'aB3.' * 18}\r\nDATABASE_URL={url}\r\n".encode("cp932"))
    assert load_settings().database_url == url
