"""`today`, and the setting that says when it turns over."""

import json
import re
from argparse import Namespace
from contextlib import suppress
from datetime import date

from bot.cli.arguments import Commands, add_output
from bot.clock import milliseconds
from bot.game.servers.zones import date_in
from bot.i18n.words import Words
from bot.puzzles import days
from bot.puzzles.formats import dealt_json, dealt_line
from bot.settings import SetupError, given_values
from solver import BadInput
from solver.normalise import excerpt, plain


def add_commands(commands: Commands) -> None:
    about = "Print the day's three puzzles. `play today` plays them against the clock."
    parser = commands.add("today", about, _today)
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="a past day")
    add_output(parser)


def day_zone() -> str:
    if not (typed := given_values().get("DAY_TIMEZONE")):
        return "UTC"
    from bot.game.servers.zone_reading import read_zone  # late, since it is slow to load

    try:
        return read_zone(typed)
    except BadInput as error:
        raise SetupError(f"DAY_TIMEZONE: {Words().refusal(error)}") from None


def day_number(typed: str | None) -> int:
    """Of a date that has begun, or with none, of today."""
    today = date_in(day_zone(), milliseconds() // 1000)
    day = today if typed is None else _read_date(typed)
    if day > today:
        raise BadInput("day-not-begun", day=day, today=today)
    if (number := days.number_of(day)) < 1:
        raise BadInput("before-day-one", first=days.FIRST_DAY)
    return number


def _today(options: Namespace, say: Words) -> int:
    for preset, puzzle in days.puzzles_of(number := day_number(options.date)):
        if options.json:
            print(json.dumps(dealt_json(preset, puzzle) | {"day": number}))
        else:
            print(dealt_line(say, puzzle))
    return 0


def _read_date(typed: str) -> date:
    if parts := re.fullmatch(r"(\d{4}) ?\D ?(\d\d?) ?\D ?(\d\d?)日?", plain(typed)):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    raise BadInput("bad-date", text=excerpt(typed))
