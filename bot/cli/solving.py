"""Each puzzle's solving command and its tools, and `check`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import cast

from bot.cli.arguments import Commands, add_count, add_options, add_output, fields_of
from bot.drawing.files import check_format, save
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import verdict_json
from bot.puzzles.limits import Limits
from bot.puzzles.lists import ListReader
from bot.puzzles.protocol import Puzzle, Reply, Tool
from bot.puzzles.reader import read_any
from bot.puzzles.registry import PRESETS, PUZZLES
from bot.puzzles.rows import cleaned, is_a_drawing, lines_in
from bot.puzzles.unsure import in_one_line, refusal_json
from solver import BadInput
from solver.normalise import excerpt

_SHOWN = 40  # without --all


def add_commands(commands: Commands) -> None:
    for name, puzzle in PUZZLES.items():
        parser = commands.add(name, puzzle.about, partial(_solve, puzzle))
        subject, about = puzzle.subject.name.upper(), f"{puzzle.subject.about}, or - for stdin"
        parser.add_argument("puzzle", nargs="+", metavar=subject, help=about)
        add_options(parser, puzzle.rules + puzzle.listing_options)
        parser.add_argument("--all", action="store_true", help="every solution, however many")
        add_count(parser, "--hints", None, "up to 3, in place of the answers")
        formats = ", ".join(puzzle.picture_formats)
        parser.add_argument("--picture", type=Path, metavar="FILE", help=f"one of {formats}")
        add_count(parser, "--seconds", 30, "how long to search; 30 unless said")
        add_count(parser, "--limit", 100_000, "solutions at most")
        add_count(parser, "--megabytes", 150, "roughly the most memory; 150 unless said")
        add_output(parser)

    checks = commands.add("check", "Judge an answer.", _check)
    presets = checks.add_subparsers(dest="preset", required=True)
    for name, preset in PRESETS.items():
        parser = presets.add_parser(name)
        parser.add_argument("puzzle", nargs="+", metavar="PUZZLE")
        parser.add_argument("answer", metavar="ANSWER")
        add_options(parser, preset.puzzle.rules)
        add_output(parser)

    for tool in (tool for puzzle in PUZZLES.values() for tool in puzzle.tools):
        parser = commands.add(tool.name, tool.about, partial(_use, tool))
        parser.add_argument("subject", metavar=tool.subject.name.upper(), help=tool.subject.about)
        add_options(parser, tool.options)


def _solve(kind: type[Puzzle], options: Namespace, say: Words) -> int:
    limits, fields = Limits(options.seconds, options.limit, options.megabytes), fields_of(options)

    def read(typed: str, fields: Fields) -> Puzzle:
        """A program that asks for JSON expects the shape of the command that it ran."""
        return kind.read(typed, fields) if options.json else read_any(typed, fields, kind)

    def answer(puzzle: Puzzle) -> Iterable[str]:
        if options.picture:
            check_format(options.picture, puzzle.picture_formats)
        reply = puzzle.solve(limits)
        if options.picture:
            unsolved = puzzle.numbered_illustration() or puzzle
            frames = [(unsolved.scene(), 0)] if options.hints else reply.frames()
            save(options.picture, frames, puzzle.question(say))
        if not options.json:
            return _lines(reply, options, say)
        found = reply.json()
        return map(json.dumps, found if isinstance(found, list) else [found])

    typed = " ".join(options.puzzle)
    if typed == "-":
        lines: Iterable[str] = lines_in(cast(BufferedReader, sys.stdin.buffer))
        is_one = False
        if kind.is_drawn:
            lines = list(filter(cleaned, lines))
            is_one = is_a_drawing(lines) or bool(options.picture and not lines[1:])
        if options.picture and not is_one:
            raise BadInput("one-picture")
        if not is_one:
            return _answer_list(ListReader(read, fields), lines, answer, options.json, say)
        typed = "\n".join(lines)
    _print(answer(read(typed, fields)), end="")
    return 0


def _check(options: Namespace, say: Words) -> int:
    puzzle = PRESETS[options.preset].read(" ".join(options.puzzle), fields_of(options))
    reply = verdict_json(say, puzzle, verdict := puzzle.check(options.answer))
    print(json.dumps(reply) if options.json else reply["message"])
    return 0 if verdict.correct else 1


def _use(tool: Tool, options: Namespace, say: Words) -> int:
    _print(tool.run(options.subject, fields_of(options), say), end="")
    return 0


def _lines(reply: Reply, options: Namespace, say: Words) -> Iterator[str]:
    yield from reply.art()
    if options.hints and (ladder := reply.hints(say)):
        yield from [*ladder[: options.hints], *reply.footer(say)]
        return
    listing = reply.listing(say, fields_of(options), None if options.all else _SHOWN)
    yield from listing.lines
    yield from reply.footer(say)
    if not reply.complete:
        yield say("terminal.limits")
    if not listing.is_whole:
        yield say("terminal.all" if reply.complete else "terminal.rest")


def _answer_list(
    reader: ListReader,
    lines: Iterable[str],
    answer: Callable[[Puzzle], Iterable[str]],
    as_json: bool,
    say: Words,
) -> int:
    status = 0
    for _, text, read in reader.rows(lines):
        try:
            if isinstance(read, BadInput):
                raise read
            _print(answer(read), end="" if as_json else "\n")
        except BadInput as refusal:
            status = 2
            print(f"{excerpt(text, 40)!r}: {in_one_line(say, refusal)}", file=sys.stderr)
            if as_json:
                print(json.dumps(refusal_json(say, refusal)), flush=True)
    if reader.skipped:
        numbers = ", ".join(map(str, sorted(reader.skipped)))
        print(say("queue.skipped", numbers=numbers), file=sys.stderr)
    if reader.ignored:
        print(say("queue.ignored", columns=say.quoted(reader.ignored)), file=sys.stderr)
    return status


def _print(lines: Iterable[str], end: str) -> None:
    """One by one, since a long list would take more memory than its search did."""
    for line in lines:
        print(line)
    print(end=end, flush=True)
