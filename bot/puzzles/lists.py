"""A list with a puzzle on each line, however an editor or a spreadsheet saved it."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import read_any
from bot.puzzles.registry import PUZZLES
from solver import BadInput

MAX_LINES = 1_000

_CELL_ERROR = re.compile(r"#N/A|#[A-Z]+(?:/0)?[!?]|#{3,}(?=[,;\t])")
_FIGURE = re.compile(r"#[#./]*[./][#./]*(?:[ ,;\t]|$)|#{2,}\W.*\b(?:re)?(?:mov|add|tak)\D*\d")
_TITLE = r" *[^\W\d]\w*(?:[- ]#?\w+)? *"
_HEADER = re.compile(
    rf"(?i){_TITLE}(?:[,;\t]{_TITLE})+|(?:number|card|hand|equation|board|puzzle)s?|数字?|式|問題"
)
# What a column may be called. Of those that could hold the puzzle, the first here is taken.
_OF_PUZZLES = [
    "puzzle",
    "puzzles",
    "問題",
    "equation",
    "board",
    "hand",
    "numbers",
    "cards",
    "数字",
    "式",
    "problem",
    "question",
]
_OF_TASKS = {"task", "instruction", "instructions"}
_OF_OPTIONS = {*TASK_FIELDS, *(rule.name for kind in PUZZLES.values() for rule in kind.rules)}
_OF_NOTES = re.compile(r"|#|no\.?|id|date|day|week|level|(?:answer|solution|note)s?|日付|番号|答え")


class Line(NamedTuple):
    number: int
    text: str
    read: Puzzle | BadInput


class Listed(NamedTuple):
    lines: list[Line]
    ignored: list[str]  # the names of columns that were not read


def cleaned(line: str, may_be_figure: bool = True) -> str:
    """Without a spreadsheet's quotes and padding. Nothing, for a line that holds no puzzle."""
    text = line.removeprefix("\ufeff").strip(" \r\n\x1a")
    text = re.sub(r'"(\d),(\d{3})"', r"\1\2", text)
    # Short rows are padded with empty cells, and ="0119" or '0119 keeps a leading zero.
    text = re.sub(r"""^"?=(?=")|^"?'(?!.*')|\"""", "", text).rstrip(",; \t")
    is_kept = _CELL_ERROR.match(text) or (may_be_figure and is_figure(text))
    is_comment = text.startswith("#") and not is_kept
    return "" if is_comment or text.startswith("sep=") else text


def is_figure(row: str) -> bool:
    """Whether the # that it starts with is a square, and not the start of a comment."""
    return bool(_FIGURE.match(row))


def refuse_if_damaged(row: str) -> None:
    """Without the cell, a row would be another puzzle."""
    if error := _CELL_ERROR.search(row):
        raise BadInput("cell-error", text=error[0])
    if re.search(r"^ *[,;]|[,;] *[,;]|^\t.*\t|\S *\t *\t", row):
        raise BadInput("empty-cell")


def is_header(row: str) -> bool:
    """Of a row that is no puzzle, and comes before any: whether it names the columns."""
    return bool(_HEADER.fullmatch(row)) and not re.search(r"\d\W+\d|\b[jqk]\b", row.lower())


def read_list(text: str, given: tuple[tuple[str, str], ...]) -> Listed:
    """`given` are options for every line. It is a job for a worker."""
    rows = [(at, row) for at, row in enumerate(text.splitlines(), 1) if row.strip(',;" \t')]
    if len(rows) > MAX_LINES:
        raise BadInput("too-many-lines", limit=MAX_LINES)
    lines, columns = list[Line](), _Columns("")
    for number, row in rows:
        if row == columns.header:  # again, where two lists were joined
            continue
        line = _line(number, row, columns, Fields(given))
        if not columns.header and not _has_puzzle(lines, line) and _Columns(row).is_header:
            lines, columns = [], _Columns(row)  # whatever stood above it was a title
        elif line:
            lines.append(line)
    return Listed(lines, columns.ignored)


def _has_puzzle(earlier: Sequence[Line], line: Line | None) -> bool:
    return any(each and not isinstance(each.read, BadInput) for each in (line, *earlier))


def _line(number: int, row: str, columns: "_Columns", fields: Fields) -> Line | None:
    text = cleaned(row)
    try:
        if len(columns.names) > 1 and (text or not row.startswith("#")):
            text, options = columns.read(row)
            fields = Fields(fields | options)
            if not text:
                raise BadInput("no-puzzle-in-row")
        if not text:
            return None
        refuse_if_damaged(text)
        puzzle = read_any(text, fields)
        if puzzle.unread:  # with nobody looking at each line, it might be another puzzle
            raise BadInput("unread-in-line", words=puzzle.unread)
    except BadInput as refusal:
        return Line(number, text or cleaned(row), refusal)
    return Line(number, text, puzzle)


class _Columns:
    def __init__(self, header: str) -> None:
        self.header, self._delimiter = header, max(",;\t", key=header.count)
        self._titles = self._cells(header)
        self.names = [re.sub("[ -]", "_", title.lower()) for title in self._titles]
        if named := [self.names.index(name) for name in _OF_PUZZLES if name in self.names]:
            self._own = named[:1]
        else:  # such as a number in each
            known = _OF_OPTIONS | _OF_TASKS
            self._own = [
                at
                for at, name in enumerate(self.names)
                if name not in known and not _OF_NOTES.fullmatch(name)
            ]
        self.is_header = bool(named) or is_header(cleaned(header))

    @property
    def ignored(self) -> list[str]:
        return [
            title
            for at, (title, name) in enumerate(zip(self._titles, self.names, strict=True))
            if title and at not in self._own and name not in _OF_OPTIONS | _OF_TASKS
        ]

    def read(self, row: str) -> tuple[str, dict[str, str]]:
        """Its puzzle, and its options."""
        cells = self._cells(row)
        if any(cells[len(self.names) :]):
            raise BadInput("extra-cells")
        cells += [""] * len(self.names)
        named = {name: cell for name, cell in zip(self.names, cells, strict=False) if cell}
        puzzle = ",".join(cleaned(cells[at]) or cells[at] for at in self._own).rstrip(",")
        tasks = (cell for name, cell in named.items() if puzzle and name in _OF_TASKS)
        options = {name: cell for name, cell in named.items() if name in _OF_OPTIONS}
        return " ".join([puzzle, *tasks]), options

    def _cells(self, row: str) -> list[str]:
        cells = next(csv.reader([row[: csv.field_size_limit()]], delimiter=self._delimiter))
        return [cell.strip() for cell in cells]
