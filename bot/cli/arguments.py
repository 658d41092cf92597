"""What the commands' flags share."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import Any

from bot.i18n.words import DEFAULT_LANGUAGE, LANGUAGES, Words
from bot.puzzles.fields import Fields, Option, Takes

Handler = Callable[[Namespace, Words], int]


class Commands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(self, name: str, about: str, run: Handler) -> ArgumentParser:
        parser = self._parsers.add_parser(name, help=about, description=about)
        parser.set_defaults(run=run)
        return parser


def add_options(parser: ArgumentParser, options: Iterable[Option]) -> None:
    """A puzzle's options, as flags that `fields_of` reads back."""
    names = []
    for name, about, takes, shape, choices in options:
        how: dict[str, Any] = {"metavar": shape, "choices": choices}
        if takes == Takes.NOTHING:
            how = {"action": "store_const", "const": 1}
        elif takes == Takes.NUMBER:
            how["type"] = int
        elif takes == Takes.LIST:
            how["action"] = "append"
        parser.add_argument(f"--{name.replace('_', '-')}", help=about, **how)
        names.append(name)
    parser.set_defaults(fields=names)


def fields_of(options: Namespace) -> Fields:
    given = {name: getattr(options, name) for name in options.fields}
    return Fields(
        (name, ",".join(value) if isinstance(value, list) else str(value))
        for name, value in given.items()
        if value is not None
    )


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    add_language(parser)


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default=DEFAULT_LANGUAGE)


def add_count(parser: ArgumentParser, flag: str, default: int | None, about: str) -> None:
    parser.add_argument(flag, type=_positive, default=default, metavar="N", help=about)


def _positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"{typed.strip()!r} is not a whole number above 0")
    return int(typed)
