"""Reading a whole list of puzzles. Nobody checks each line, so whatever is doubtful is refused."""

import re
from typing import NamedTuple

from bot.puzzles.columns import Columns
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import read_any
from bot.puzzles.rows import cleaned, refuse_if_damaged, rows_in
from solver import BadInput

MAX_LINES = 1_000

# A cell with a whole hand would be read together with a number or a date in the next.
_HAND, _NUMBER_OR_DATE = re.compile(r"\d+ +\d+ +\d"), re.compile(r"[-/.\d]+")
_THOUSANDS_OR_NOT = re.compile(r"(?<![\d.])([1-9]\d{0,2})\.000\b")


class Line(NamedTuple):
    number: int
    text: str
    read: Puzzle | BadInput


class Listed(NamedTuple):
    lines: list[Line]
    skipped: list[int]  # the numbers of comments, and of titles above the header
    ignored: list[str]  # the names of columns that were not read


def read_list(text: str, given: tuple[tuple[str, str], ...]) -> Listed:
    """`given` are options for every line. It is a job for a worker."""
    if len(rows := list(rows_in(text))) > MAX_LINES:
        raise BadInput("too-many-lines", limit=MAX_LINES)
    lines, skipped, columns = list[Line](), list[int](), None
    for number, row in rows:
        if row.startswith("sep=") or (columns and row == columns.header):  # two lists, joined
            continue
        line = _line(number, row, columns, Fields(given)) if cleaned(row) else None
        has_begun = columns or any(_is_read(each) for each in (line, *lines))
        if not has_begun and (named := Columns(row)).holds_puzzles:
            skipped += [title.number for title in lines]
            lines, columns = [], named
        elif line:
            lines.append(line)
        else:
            skipped.append(number)
    return Listed(lines, sorted(skipped), columns.ignored if columns else [])


def _is_read(line: Line | None) -> bool:
    return bool(line and not isinstance(line.read, BadInput))


def _line(number: int, row: str, columns: Columns | None, given: Fields) -> Line:
    text = cleaned(row)
    try:
        text, options = columns.read(row) if columns else (text, Fields())
        refuse_if_damaged(text)
        _refuse_if_ambiguous(text, options)
        if (puzzle := read_any(text, Fields(given | options))).unread:
            raise BadInput("unread-in-line", words=puzzle.unread)
    except BadInput as refusal:
        return Line(number, text, refusal)
    return Line(number, text, puzzle)


def _refuse_if_ambiguous(text: str, options: Fields) -> None:
    cells = [cell.strip() for cell in re.split(r"[,;\t]", text)]
    has_hand = any(map(_HAND.match, cells))
    if has_hand and any(map(_NUMBER_OR_DATE.fullmatch, cells)):
        raise BadInput("unnamed-cells")
    if number := _THOUSANDS_OR_NOT.search(" ".join([text, *options.values()])):
        raise BadInput("thousands-or-not", text=number[0], one=number[1])
