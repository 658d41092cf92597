"""`bot` and `web`, and the bare command that chooses between them."""

import asyncio
import getpass
import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

from bot.cli.arguments import Commands
from bot.cli.logs import start_logging
from bot.cli.today import day_zone
from bot.i18n.words import Words
from bot.settings import (
    WEB_HOST,
    WEB_PORT,
    Settings,
    SetupError,
    clean_token,
    load_settings,
    save_token,
)

_HOW_TO = """\
Tenstick has no Discord token yet. Making one takes a minute:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. No privileged intent is needed."""


def add_commands(commands: Commands) -> None:
    commands.add("bot", "Run the Discord bot.", _bot)
    parser = commands.add("web", "Serve the web page and its API.", _web)
    parser.add_argument("--host", default=WEB_HOST, metavar="H")
    parser.add_argument("--port", type=int, default=WEB_PORT, metavar="N")


def start(options: Namespace, say: Words) -> int:
    settings = load_settings()
    if token := settings.token or _ask_for_token("Enter alone serves the web page instead"):
        return _run_bot(settings, token)
    return _web(Namespace(host=WEB_HOST, port=WEB_PORT), say)


def _bot(options: Namespace, say: Words) -> int:
    settings = load_settings()
    if token := settings.token or _ask_for_token("Enter alone gives up"):
        return _run_bot(settings, token)
    raise SetupError("The bot cannot start without DISCORD_TOKEN.")


def _web(options: Namespace, say: Words) -> int:
    from bot.web.app import serve

    start_logging(logging.INFO)
    return _until_stopped(serve(options.host, options.port, day_zone()))


def _run_bot(settings: Settings, token: str) -> int:
    from bot.chat.main import run

    start_logging(settings.log_level, token)
    zone = day_zone()
    if not settings.public_url:
        return _until_stopped(run(settings, token, zone))
    from bot.web.app import serving_rounds

    return _until_stopped(run(settings, token, zone, partial(serving_rounds, settings, zone)))


def _ask_for_token(otherwise: str) -> str | None:
    print(_HOW_TO, file=sys.stderr)
    if not sys.stdin or not sys.stdin.isatty():
        print("  3. Put it in the environment or in .env, as DISCORD_TOKEN=…", file=sys.stderr)
        return None
    try:
        typed = getpass.getpass(f"  3. Paste it here; it stays hidden ({otherwise}): ").strip()
    except EOFError:
        return None
    if not typed:
        return None
    token = clean_token(typed)
    print(f"Saved to {save_token(token)}, which only you can read.", file=sys.stderr)
    return token


def _until_stopped(service: Coroutine[None, None, None]) -> int:
    async def main() -> None:
        task = asyncio.create_task(service)
        loop = asyncio.get_running_loop()

        def stop() -> None:
            if not task.cancelling():  # a second Ctrl-C must not cut the wind-down short
                task.cancel()

        for number in signal.SIGTERM, signal.SIGINT:
            try:
                loop.add_signal_handler(number, stop)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        with suppress(asyncio.CancelledError):
            await task
        logging.getLogger(__name__).info("Stopped")

    asyncio.run(main())
    return 0
