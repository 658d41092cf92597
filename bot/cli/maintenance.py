"""`doctor`, `backup` and `restore`."""

import asyncio
from argparse import Namespace

from bot.chat.doctor import examine
from bot.settings import env_file, load_settings
from bot.store import backup as backups
from bot.text.words import Words


def doctor(options: Namespace, say: Words) -> int:
    settings = load_settings()
    print(f"ok   The settings are valid, from the environment and {env_file()}.")

    async def report() -> int:
        status = 0
        async for healthy, sentence in examine(settings):
            print("ok  " if healthy else "FIX ", sentence, flush=True)
            status = status if healthy else 2
        return status

    return asyncio.run(report())


def backup(options: Namespace, say: Words) -> int:
    rows = asyncio.run(backups.back_up(load_settings().database_url, options.file))
    print(f"Saved {rows:,} rows to {options.file}.")
    return 0


def restore(options: Namespace, say: Words) -> int:
    rows = asyncio.run(backups.restore(load_settings().database_url, options.file))
    print(f"Restored {rows:,} rows from {options.file}.")
    return 0
