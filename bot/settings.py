"""Typed settings, from the environment or from `.env`. `.env.example` lists them all."""

import errno
import getpass
import io
import logging
import os
import re
import subprocess
import sys
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv.parser import parse_stream

from bot.encoding import encoding_of

WEB_HOST, WEB_PORT = "127.0.0.1", 8010

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class SetupError(Exception):
    """Something that the bot's owner must put right, said in one sentence."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    health_host: str = "127.0.0.1"
    health_port: int | None = None
    public_url: str | None = None
    web_host: str = WEB_HOST
    web_port: int = WEB_PORT
    log_level: int = logging.INFO


def sqlite_address(file: Path) -> str:
    """An address is read as a URL, in which these two would mean something else."""
    return f"sqlite:///{file.absolute()}".replace("%", "%25").replace("?", "%3F")


def env_file() -> Path:
    """The file that is read, and so also the one that a token is saved in."""
    path = Path(os.environ.get("TENSTICK_ENV_FILE") or ".env")
    notepad = path.with_name(path.name + ".txt")  # what Notepad makes of "save as .env"
    return notepad if notepad.exists() and not path.exists() else path


def given_values() -> dict[str, str]:
    """The environment wins over the file, and an empty value counts as none."""
    given = _read(env_file()) | {name: value for name, value in os.environ.items() if value.strip()}
    return {name: text for name, value in given.items() if (text := _unquoted(value))}


def load_settings() -> Settings:
    values = given_values()
    shard_count = _whole(values, "SHARD_COUNT", 1, 10_000)
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in _LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    data = platformdirs.user_data_path("tenstick", appauthor=False)
    return Settings(
        token=clean_token(values["DISCORD_TOKEN"]) if "DISCORD_TOKEN" in values else None,
        database_url=values.get("DATABASE_URL", sqlite_address(data / "tenstick.db")),
        api_url=_url(values, "DISCORD_API_URL", r"https?://\S+/api/v10", "https://host/api/v10"),
        gateway_url=_url(values, "DISCORD_GATEWAY_URL", r"wss?://\S+", "wss://host"),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        health_host=values.get("HEALTH_HOST", "127.0.0.1"),
        health_port=_whole(values, "HEALTH_PORT", 1, 65_535),
        public_url=_public_url(values.get("PUBLIC_URL", "")),
        web_host=values.get("WEB_HOST", WEB_HOST),
        web_port=_whole(values, "WEB_PORT", 1, 65_535) or WEB_PORT,
        log_level=logging.getLevelNamesMapping()[level],
    )


def clean_token(typed: str) -> str:
    token = re.sub(r"(?i)^(DISCORD_TOKEN\s*=\s*)?[\"']?(bot\s+)?", "", _unquoted(typed))
    token = token.rstrip("\"'")
    if not re.fullmatch(r"[!-~]+", token):
        raise SetupError("DISCORD_TOKEN has a space or a stray character in it: copy it again.")
    return token


def save_token(token: str) -> Path:
    """Write the token into the settings file, which only its owner can then read."""
    path = env_file()
    old, encoding = _text_of(path)
    kept = [
        line
        for line in old.splitlines()
        if not re.match(r"(?i)\s*(export\s+)?DISCORD_TOKEN\s*=", line)
    ]
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        if sys.platform == "win32":  # where a file takes its folder's permissions instead
            owner = f"{getpass.getuser()}:F"
            only = ["icacls", str(draft), "/inheritance:r", "/grant:r", owner]
            if subprocess.run(only, capture_output=True, check=False).returncode:
                raise OSError(errno.EACCES, "it cannot be made private")
        text = "\n".join([f"DISCORD_TOKEN={token}", *kept, ""])
        draft.write_text(text, encoding, "surrogateescape")
        draft.replace(path)
    except OSError as error:
        raise SetupError(
            f"Cannot write {path} ({error.strerror}): set DISCORD_TOKEN instead."
        ) from None
    return path


def _read(path: Path) -> dict[str, str]:
    values = {}
    for binding in parse_stream(io.StringIO(_text_of(path)[0], newline=None)):
        if binding.error or (binding.key and binding.value is None):
            # The line itself may hold the token, so only its number is shown.
            text = binding.original.string
            number = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise SetupError(f"Line {number} of {path} is not NAME=value: mend or remove it.")
        if binding.key and binding.value is not None:
            values[binding.key.upper()] = binding.value
    return values


def _text_of(path: Path) -> tuple[str, str]:
    """With its encoding. Written back in that, it keeps its bytes even if the guess was wrong."""
    try:
        raw = path.read_bytes() if path.exists() else b""
        encoding = encoding_of(raw)
        return re.sub("[\ufeff\u200b\x1a]", "", raw.decode(encoding, "surrogateescape")), encoding
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"Cannot read {path} as text: save it as UTF-8.") from None


def _unquoted(value: str) -> str:
    """Hosts' dashboards and word processors leave quotes that the file's parser never sees."""
    value = value.strip()
    return value[1:-1].strip() if re.fullmatch("[\"'“‘].*[\"'”’]", value) else value


def _whole(values: dict[str, str], name: str, least: int, most: int) -> int | None:
    if name not in values:
        return None
    text = unicodedata.normalize("NFKC", values[name])
    if not re.fullmatch(r"\d{1,9}", text) or not least <= int(text) <= most:
        raise SetupError(f"{name} must be a whole number from {least} to {most}.")
    return int(text)


def _url(values: dict[str, str], name: str, pattern: str, example: str) -> str | None:
    url = values.get(name, "").rstrip("/")
    if url and not re.fullmatch(pattern, url):
        raise SetupError(f"{name} must look like {example}, or be left empty for Discord's own.")
    return url or None


def _public_url(typed: str) -> str | None:
    url = typed.rstrip("/")
    if url and not re.fullmatch(r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?", url):
        raise SetupError("PUBLIC_URL must look like https://puzzles.example.org, with no path.")
    return url or None


def _shard_ids(typed: str | None, count: int | None) -> tuple[int, ...] | None:
    if typed is None:
        return None
    if count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    wrong = SetupError(f"SHARD_IDS must list shards from 0 to {count - 1}, such as 0,1 or 0-1.")
    ids: set[int] = set()
    for word in re.split(r"[\s,;]+", unicodedata.normalize("NFKC", typed).strip("[], ")):
        span = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", word)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise wrong
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
