"""`doctor`, `backup` and `restore`."""

import asyncio
from argparse import Namespace
from collections.abc import AsyncIterator
from pathlib import Path

from bot.cli.arguments import Commands
from bot.cli.today import day_zone
from bot.i18n.words import Words
from bot.settings import env_file, load_settings


def add_commands(commands: Commands) -> None:
    commands.add("doctor", "Check the settings, token, database and schedules.", _doctor)
    parser = commands.add(
        "backup", "Copy the database to a file, even while the bot runs.", _backup
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser = commands.add("restore", "Load a backup into an empty database.", _restore)
    parser.add_argument("file", type=Path, metavar="FILE")


def _doctor(options: Namespace, say: Words) -> int:
    from bot.chat.doctor import examine
    from bot.web import doctor as page

    settings, _ = load_settings(), day_zone()
    print(f"ok   The settings are valid, from the environment and {env_file()}.")

    async def findings() -> AsyncIterator[tuple[bool, str]]:
        async for finding in examine(settings):
            yield finding
        if settings.public_url:
            yield await page.examine(settings)

    async def report() -> int:
        status = 0
        async for healthy, sentence in findings():
            print("ok  " if healthy else "FIX ", sentence, flush=True)
            status = status if healthy else 2
        return status

    return asyncio.run(report())


def _backup(options: Namespace, say: Words) -> int:
    from bot.store.backup import back_up

    rows = asyncio.run(back_up(load_settings().database_url, options.file))
    print(f"Saved {rows:,} rows to {options.file}.")
    return 0


def _restore(options: Namespace, say: Words) -> int:
    from bot.store.backup import restore

    rows = asyncio.run(restore(load_settings().database_url, options.file))
    print(f"Restored {rows:,} rows from {options.file}.")
    return 0
