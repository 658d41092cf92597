"""The entry point, and the one place where a failure becomes a sentence and an exit code."""

import io
import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from bot.cli import dealing, maintenance, serving, solving, today
from bot.cli.arguments import Commands
from bot.garbage import collect_seldom
from bot.i18n.words import DEFAULT_LANGUAGE, Words
from bot.puzzles.unsure import readings_of, refusal_json
from bot.settings import SetupError
from solver import BadInput

_ABOUT = """Tenstick is three small arithmetic puzzles a day, to play with your friends on Discord,
on a web page or here. It also solves any such puzzle exactly, and prints worksheets."""
_TO_BEGIN = """To begin, try `tenstick play today`. With no command, it starts the bot, or the web
page if there is no token."""


def main(argv: Sequence[str] | None = None) -> int:
    collect_seldom()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = _parse(sys.argv[1:] if argv is None else argv)
    say = Words(options.language)
    try:
        status: int = options.run(options, say)
        sys.stdout.flush()
    except BadInput as error:
        if getattr(options, "json", False):
            print(json.dumps(refusal_json(say, error)))
        print(say.refusal(error), file=sys.stderr)
        if readings := [f"    {puzzle.as_text(say)}" for puzzle in readings_of(error)]:
            print(say("unsure.type", count=len(readings)), *readings, sep="\n", file=sys.stderr)
        return 2
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parse(argv: Sequence[str]) -> Namespace:
    parser = ArgumentParser(prog="tenstick", description=_ABOUT, epilog=_TO_BEGIN)
    parser.set_defaults(run=serving.start, language=DEFAULT_LANGUAGE)
    commands = Commands(parser)
    for module in solving, dealing, today, serving, maintenance:
        module.add_commands(commands)
    # argparse takes `-1+2=3` for a flag, unless it holds a space.
    return parser.parse_args([f" {a}" if re.match(r"-[\d(.√]|-sqrt", a) else a for a in argv])
