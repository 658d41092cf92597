"""`deal` and `play`."""

import json
from argparse import ArgumentParser, Namespace

from bot.cli.arguments import Commands, add_count, add_language, add_options, add_output, fields_of
from bot.i18n.words import Words
from bot.puzzles.formats import dealt_json
from bot.puzzles.registry import DEAL_OPTIONS, KINDS, MIXED, dealt
from solver import Level


def add_commands(commands: Commands) -> None:
    parser = commands.add("deal", "Make new puzzles.", _deal)
    parser.add_argument("kind", choices=KINDS)
    add_count(parser, "--count", 1, "how many; 1 unless said")
    _add_dealing(parser, "medium unless said")
    add_options(parser, DEAL_OPTIONS)
    add_output(parser)

    parser = commands.add("play", "Practise in the terminal.", _play)
    parser.add_argument("kind", choices=KINDS, nargs="?", default=MIXED)
    _add_dealing(parser, "it suits your rating unless said")
    parser.add_argument("--seven", type=int, choices=[3, 4], default=4, help="sticks in a 7")
    add_language(parser)


def _add_dealing(parser: ArgumentParser, otherwise: str) -> None:
    parser.add_argument("--difficulty", choices=[level.value for level in Level], help=otherwise)
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed deals the same puzzles"
    )


def _deal(options: Namespace, say: Words) -> int:
    level = Level(options.difficulty or Level.MEDIUM)
    for preset, puzzle in dealt(
        options.kind, options.count, level, options.seed, fields_of(options)
    ):
        line = f"{puzzle.bare()}    {puzzle.task(say)}"
        print(json.dumps(dealt_json(preset, puzzle)) if options.json else line, flush=True)
    return 0


def _play(options: Namespace, say: Words) -> int:
    from bot.cli.playing import practise  # late, since solving loads no database library

    level = Level(options.difficulty) if options.difficulty else None
    practise(say, options.kind, level, options.seven, options.seed)
    return 0
