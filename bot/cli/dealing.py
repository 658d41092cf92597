"""`deal`, `play` and `worksheet`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from bot.cli.arguments import Commands, add_count, add_language, add_options, add_output, fields_of
from bot.cli.today import day_number, day_zone
from bot.drawing.files import write
from bot.i18n.words import Words
from bot.puzzles.formats import dealt_json, dealt_line
from bot.puzzles.registry import DEAL_OPTIONS, HAND_OPTIONS, KINDS, MIXED, dealt
from bot.puzzles.worksheets import DIFFICULTIES, MAX_COUNT, USUAL_COUNT, Worksheet, new_seed
from solver import BadInput, Level

_TODAY = "today"


def add_commands(commands: Commands) -> None:
    parser = commands.add("deal", "Make new puzzles.", _deal)
    parser.add_argument("kind", choices=KINDS)
    add_count(parser, "--count", 1, "how many; 1 unless said")
    _add_dealing(parser, "medium unless said")
    add_options(parser, DEAL_OPTIONS)
    add_output(parser)

    parser = commands.add("play", "Practise in the terminal.", _play)
    parser.add_argument("kind", choices=[*KINDS, _TODAY], nargs="?", default=MIXED)
    _add_dealing(parser, "it suits your rating unless said")
    parser.add_argument("--seven", type=int, choices=[3, 4], default=4, help="sticks in a 7")
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="with `today`, a past day")
    add_language(parser)

    parser = commands.add("worksheet", "Make a sheet to print, with its answer key.", _worksheet)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("file", type=Path, metavar="FILE.pdf")
    add_count(
        parser, "--count", USUAL_COUNT, f"up to {MAX_COUNT}; {USUAL_COUNT}, one page, unless said"
    )
    _add_dealing(parser, "medium unless said", DIFFICULTIES)
    parser.add_argument("--seven", type=int, choices=[3, 4], default=4, help="sticks in a 7")
    add_options(parser, HAND_OPTIONS)
    add_language(parser)


def _add_dealing(parser: ArgumentParser, otherwise: str, levels: Iterable[str] = Level) -> None:
    parser.add_argument("--difficulty", choices=list(map(str, levels)), help=otherwise)
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed deals the same puzzles"
    )


def _deal(options: Namespace, say: Words) -> int:
    level = Level(options.difficulty or Level.MEDIUM)
    for preset, puzzle in dealt(
        options.kind, options.count, level, options.seed, fields_of(options)
    ):
        line = dealt_line(say, puzzle)
        print(json.dumps(dealt_json(preset, puzzle)) if options.json else line, flush=True)
    return 0


def _worksheet(options: Namespace, say: Words) -> int:
    if options.file.suffix.lower() != ".pdf":
        raise BadInput("not-a-pdf")
    seed = new_seed() if options.seed is None else options.seed
    difficulty = options.difficulty or Level.MEDIUM
    rules = tuple(fields_of(options).items())
    sheet = Worksheet(options.kind, difficulty, options.count, seed, options.seven, rules)
    write(options.file, sheet.pdf(sheet.deal(), say.language))
    print(say("worksheet.written", path=options.file, count=sheet.count, seed=str(seed)))
    return 0


def _play(options: Namespace, say: Words) -> int:
    from bot.cli.playing import play_today, practise  # late: solving loads no database library

    if options.kind == _TODAY:
        if options.difficulty or options.seed is not None or options.seven != 4:
            raise BadInput("same-for-all")
        play_today(say, day_number(options.date), day_zone())
        return 0
    if options.date is not None:
        raise BadInput("date-for-today")
    level = Level(options.difficulty) if options.difficulty else None
    practise(say, options.kind, level, options.seven, options.seed)
    return 0
