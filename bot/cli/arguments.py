"""The commands and their flags."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from bot.text.words import DEFAULT_LANGUAGE, LANGUAGES
from solver import Level
from solver.kinds import KINDS
from solver.sticks import Rules

Parser = argparse.ArgumentParser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    # argparse takes `-1+2=3` for a flag, unless it holds a space.
    return _parser().parse_args([f" {a}" if re.match(r"-[\d(.√]|-sqrt", a) else a for a in argv])


def _parser() -> Parser:
    parser = Parser(prog="tenstick", description="Make-10 and matchstick puzzles.")
    parser.set_defaults(run="serving:start", language=DEFAULT_LANGUAGE)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, about: str, *groups: Callable[[Parser], None]) -> Parser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        for add_flags in groups:
            add_flags(sub)
        return sub

    sub = command(
        "make10", "solving:make10", "Find every way to make 10.", _hand_rules, _search, _output
    )
    sub.add_argument("puzzle", nargs="+", metavar="NUMBERS", help="such as 7 7 8 9, or - for stdin")
    sub.add_argument("--all", action="store_true", help="every solution, not one for each idea")
    sub.add_argument("--steps", action="store_true", help="show each step")
    sub.add_argument("--tree", action="store_true", help="show each tree")
    sub.add_argument("--rpn", action="store_true", help="show reverse Polish")

    about = "Find every answer to a matchstick puzzle."
    sub = command("matchstick", "solving:matchstick", about, _board_rules, _search, _output)
    sub.add_argument("puzzle", nargs="+", metavar="EQUATION", help="such as 6+4=4, or - for stdin")

    sub.add_argument("--all", action="store_true", help="every answer, however many")

    kinds = command("check", "solving:check", "Judge an answer.").add_subparsers(
        dest="kind", required=True
    )
    for kind, rules in ("make10", _hand_rules), ("matchstick", _board_rules):
        sub = kinds.add_parser(kind)
        sub.add_argument("puzzle", nargs="+", metavar="PUZZLE")
        sub.add_argument("answer", metavar="ANSWER")
        rules(sub)
        _output(sub)

    sub = command("deal", "dealing:deal", "Make new puzzles.", _dealing, _output)
    sub.add_argument("kind", choices=KINDS)
    sub.add_argument("--count", type=_positive, default=1, metavar="N")
    sub.add_argument("--target", metavar="N", help="for make10; 10 unless said")

    about = "List every matchstick question of a shape, with its answers."
    sub = command("questions", "dealing:questions", about, _board_rules)
    sub.add_argument(
        "shape", help="such as x±y=z or xx+-yy=zz: each letter, repeated or not, is any digit"
    )
    sub.add_argument("--format", choices=["csv", "jsonl"], default="csv")

    sub = command("crib", "dealing:crib", "Draw what one stick does to each symbol.", _seven)
    sub.add_argument("picture", type=Path, metavar="FILE", help="a .png or .svg")

    sub = command("play", "playing:play", "Practise in the terminal.", _dealing, _language)
    sub.add_argument("kind", choices=KINDS, nargs="?")

    command("bot", "serving:bot", "Run the Discord bot.")
    sub = command("web", "serving:web", "Serve the web page and its API.")
    sub.add_argument("--host", default="127.0.0.1", metavar="H")
    sub.add_argument("--port", type=int, default=8010, metavar="N")
    command("doctor", "maintenance:doctor", "Check the settings, token, database and schedules.")
    sub = command(
        "backup", "maintenance:backup", "Copy the database to a file, even while the bot runs."
    )
    sub.add_argument("file", type=Path, metavar="FILE")
    sub = command("restore", "maintenance:restore", "Load a backup into an empty database.")
    sub.add_argument("file", type=Path, metavar="FILE")
    return parser


def _hand_rules(parser: Parser) -> None:
    parser.add_argument("--target", metavar="N", help="10 unless said")
    parser.add_argument("--keep-order", action="store_true", help="keep the numbers as written")
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="concat,neg,pow,sqrt,fact",
        help="house rules; powers and roots stop at 10^12, and factorials at 12!",
    )
    parser.add_argument("--countdown", action="store_true", help="any subset, whole positive steps")


def _board_rules(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--moves", type=int, metavar="N", help="sticks to move; 1 unless said")
    action.add_argument("--add", type=int, metavar="N", help="sticks to add")
    action.add_argument("--remove", type=int, metavar="N", help="sticks to remove")
    parser.add_argument("--rules", choices=[rules.value for rules in Rules], default="classic")
    _seven(parser)


def _seven(parser: Parser) -> None:
    parser.add_argument("--seven", type=int, choices=[3, 4], default=4, help="sticks in a 7")


def _search(parser: Parser) -> None:
    parser.add_argument(
        "--hints", type=_positive, metavar="N", help="up to 3, in place of the answers"
    )
    parser.add_argument(
        "--picture", type=Path, metavar="FILE", help="a .png, .svg or, of sticks, .gif"
    )
    parser.add_argument(
        "--seconds",
        type=_positive,
        default=30,
        metavar="N",
        help="how long to search; 30 unless said",
    )
    parser.add_argument(
        "--limit", type=_positive, default=100_000, metavar="N", help="solutions at most"
    )
    parser.add_argument(
        "--megabytes",
        type=_positive,
        default=150,
        metavar="N",
        help="roughly how much memory a search may take; 150 unless said",
    )


def _dealing(parser: Parser) -> None:
    parser.add_argument("--difficulty", choices=[level.value for level in Level])
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed deals the same puzzles"
    )
    _seven(parser)


def _output(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    _language(parser)


def _language(parser: Parser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default=DEFAULT_LANGUAGE)


def _positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"{typed.strip()!r} is not a whole number above 0")
    return int(typed)
