"""Fuzz one parser, guided by coverage. Anything but a result or a clear refusal is a finding.

python -m bench.fuzz PARSER [libFuzzer flags, such as -max_total_time=600]
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["solver", "bot"]):
    from bot import settings
    from bot.game.schedules.reading import read_days, read_duration, read_time
    from bot.game.servers.zone_reading import read_zone
    from bot.game.servers.zones import zone
    from bot.i18n.words import Words
    from bot.play.own_puzzles import read_list
    from bot.puzzles.protocol import Puzzle
    from bot.puzzles.registry import puzzle_of
    from solver import BadInput, squares, sticks, ten, triangles

SAY = Words()
HAND, PLAIN_HAND = puzzle_of("make10", "0,1,2,3,12=10;cfnps"), puzzle_of("make10", "1,2,3,4=10;")
BOARD = puzzle_of("matchstick", "16+4=4;m2c4")
OTHERS = [
    puzzle_of("roman", "IV=III-I;m1c4"),
    puzzle_of("largest", "508;m2c4"),
    puzzle_of("squares", "2x2.fff;m3k3"),
]
# A byte from 128 up stands for one of these, so that the fuzzer meets them often.
PIECES = [
    *"×÷−ー＝（）７０、　²√≠時分半月火土日〜午後平\u200b\ufe0f٣①½",
    "sqrt",
    "neg",
    "**",
    "pm",
    "mon",
    "utc",
    "12",
    "9999",
    "to",
    "->",
    *[
        "\\frac{",
        "\\times",
        "then",
        "make",
        "from",
        "move",
        "stick",
        "night",
        "本",
        "を",
        "で",
        "夜",
        "□",
        "・",
        "【",
        "】",
        "さ",
    ],
]
PIECES += [
    "DISCORD_TOKEN=",
    "SHARD_COUNT=",
    "SHARD_IDS=",
    "HEALTH_PORT=",
    "export ",
    "\r\n",
    ";m1c4",
    "=10;",
]


def text_of(data: bytes) -> str:
    return "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)


def hand(data: bytes) -> None:
    puzzle = ten.read(text_of(data), keep_order=True)
    assert ten.Puzzle.from_code(puzzle.code) == puzzle


def board(data: bytes) -> None:
    puzzle = sticks.read(text_of(data))
    assert sticks.Puzzle.from_code(puzzle.code) == puzzle
    sticks.solve(puzzle)


def expression(data: bytes) -> None:
    for hand in HAND, PLAIN_HAND:
        hand.verdict_text(SAY, hand.check(text_of(data)))


def equation(data: bytes) -> None:
    for puzzle in BOARD, *OTHERS:
        with suppress(BadInput):
            puzzle.verdict_text(SAY, puzzle.check(text_of(data)))


def figure(data: bytes) -> None:
    shapes = triangles if len(data) % 2 else squares
    puzzle = shapes.read(text_of(data), make=2)
    assert shapes.Puzzle.from_code(puzzle.code) == puzzle


def listing(data: bytes) -> None:
    for header in "", "Puzzle,Target,Task\n":
        for line in read_list((header + text_of(data)).encode(errors="replace"), "24", ()).rows:
            if isinstance(line.read, BadInput):
                SAY.refusal(line.read)
    read_list(data, "mixed", ())


def schedule(data: bytes) -> None:
    text = text_of(data)
    with suppress(BadInput):
        assert 0 <= read_time(text)[0] < 1440
    with suppress(BadInput):
        assert 0 < read_days(text) < 128
    with suppress(BadInput):
        assert 0 < (read_duration(text) or 1) <= 7 * 1440
    zone(read_zone(text))


def taps(data: bytes) -> None:
    for puzzle in PLAIN_HAND, BOARD, *OTHERS:
        with suppress(BadInput):
            _tap(puzzle, text_of(data))


def _tap(puzzle: Puzzle, taps: str) -> None:
    puzzle.keypad(SAY, taps)
    for hint in puzzle.hints((taps, "", taps), taps).shown:
        puzzle.hint_text(SAY, hint)


def env(data: bytes) -> None:
    settings.env_file().write_bytes(text_of(data).encode() if len(data) % 4 else data)
    with suppress(settings.SetupError):
        settings.load_settings()


def main() -> None:
    parsers = hand, board, figure, expression, equation, listing, schedule, taps, env
    parser = {f.__name__: f for f in parsers}[sys.argv.pop(1)]

    def attempt(data: bytes) -> None:
        try:
            parser(data)
        except BadInput as refusal:
            SAY.refusal(refusal)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["TENSTICK_ENV_FILE"] = str(Path(folder, ".env"))
        atheris.Setup([sys.argv[0], "-max_len=220", "-timeout=20", *sys.argv[1:]], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
