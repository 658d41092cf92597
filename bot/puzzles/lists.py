"""The one reader of lists. Nobody checks each row, so whatever is doubtful is left out."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.puzzles.columns import A_SUM, Columns
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import without_bullets
from bot.puzzles.rows import cleaned, refuse_if_damaged, rows_in
from solver import BadInput
from solver.normalise import folded

_HAND, _NUMBER_OR_DATE = re.compile(r"\d+ +\d+ +\d|\d{4}$"), re.compile(r"[-/.\d]+")
_THOUSANDS_OR_NOT = re.compile(r"(?<![\d.])([1-9]\d{0,2})\.000\b")
_STARS = re.compile(r"(?<=\d)[ \t,;]+[*★☆]{1,5}(?= *$| *[\t|,;])")
_ANSWER = re.compile(rf"(?<=[\d*★☆ ]) *(?:\t|\|)[ \t|]*({A_SUM})[ |]*$")
_OF_ANOTHER_PUZZLE = {"wrong-value", "unknown-number", "unused-number", "not-true", "too-different"}
_OF_NO_PUZZLE = {"too-few-numbers", "needs-board", "needs-figure", "no-puzzle-in-row"}
_MAY_BE_A_TITLE = re.compile(r"(?!.*(?:\d[-+*/=×÷,;\t ]+\d|=))\W*[^\W\d]{2}")
_HEADING = re.compile(
    r"(?=.{1,80}$)"
    r"(?=.*(?:\b(?:make|get|reach|target|move|add|remove)\b.*(?:\d|one|two|three|ten)|\d.*(?:作|動)"
    r"|\bonly\b.*[-+*/]|in order|no fractions))\D*(?:\d{1,3}|10+)?\D*"
)

Read = Callable[[str, Fields], Puzzle]


class Row(NamedTuple):
    number: int
    text: str
    read: Puzzle | BadInput


class ListReader:
    def __init__(self, read: Read, given: Fields) -> None:
        """`given` are options for every row."""
        self._read, self._given = read, given
        self._columns: Columns | None = None
        self._heading = ""  # such as "Make 24", which holds for the rows below it
        self.skipped = list[int]()  # the numbers of comments, titles and totals

    @property
    def ignored(self) -> list[str]:
        """The names of the columns that were not read."""
        return self._columns.ignored if self._columns and self._columns.holds_puzzles else []

    def rows(self, lines: Iterable[str]) -> Iterator[Row]:
        """Each as soon as it is known to be no title above a header."""
        titles, has_rows = list[Row](), False
        for number, line in rows_in(lines):
            if line.startswith("sep=") or (self._columns and line == self._columns.header):
                continue  # as where two lists were joined
            row, header = self._row(number, line), Columns(line)
            is_refused, columns = isinstance(row.read, BadInput), self._columns or header
            if is_refused and header.holds_puzzles:  # even #,Puzzle
                self.skipped += [title.number for title in titles]
                self._columns, titles = header, []
            elif not cleaned(line) or columns.is_a_summary(line) or columns.add_up(line):
                self.skipped.append(number)
            elif _is_a_heading(row.read, line):
                self.skipped.append(number)
                self._heading = cleaned(line)
            elif is_refused and header.is_a_header and not (has_rows or self._columns):
                self.skipped.append(number)
                self._columns = header
            elif is_refused and not has_rows and _MAY_BE_A_TITLE.match(row.text):
                titles.append(row)
            else:
                yield from [*titles, row]
                titles, has_rows = [], True
        yield from titles

    def _row(self, number: int, line: str) -> Row:
        shown = cleaned(line)
        try:
            shown, options = self._columns.read(line) if self._columns else (shown, Fields())
            shown = without_bullets(shown)
            return Row(number, shown, self._puzzle(shown, Fields(self._given | options)))
        except BadInput as refusal:
            return Row(number, shown, refusal)

    def _puzzle(self, text: str, options: Fields) -> Puzzle:
        answer = _ANSWER.search(text)
        text = _STARS.sub("", text[: answer.start()] if answer else text)
        refuse_if_damaged(text)
        if not (self._columns and self._columns.holds_puzzles):
            _refuse_unnamed_cells(text, has_target=bool(self._heading or options.text("target")))
        if number := _THOUSANDS_OR_NOT.search(" ".join([text, *options.values()])):
            raise BadInput("thousands-or-not", text=number[0], one=number[1])
        puzzle = self._read(f"{self._heading}\n{text}" if self._heading else text, options)
        if answer and _is_of_another(puzzle, answer[1]):
            raise BadInput("other-answer")
        return puzzle


def _is_a_heading(read: Puzzle | BadInput, line: str) -> bool:
    """It sets a task, and has no hand or board to set it for."""
    has_no_puzzle = isinstance(read, BadInput) and read.reason in _OF_NO_PUZZLE
    return has_no_puzzle and bool(_HEADING.fullmatch(folded(cleaned(line))))


def _refuse_unnamed_cells(text: str, *, has_target: bool) -> None:
    """A hand would be read together with a date or a target in the next cell."""
    cells = [cell.strip() for cell in re.split(r"[,;\t|]", text)]
    hands = [cell for cell in cells if _HAND.match(cell) and (" " in cell or len(cells) == 2)]
    if hands and sum(cell in hands or bool(_NUMBER_OR_DATE.fullmatch(cell)) for cell in cells) > 1:
        raise BadInput("unnamed-cells")
    if cells[4:] and not has_target and all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        *others, last = map(int, cells)
        if last > max(9, *others):
            raise BadInput("unnamed-cells")


def _is_of_another(puzzle: Puzzle, answer: str) -> bool:
    """As 8/(3-8/3) shows that 3 3 8 8 was not meant to make 10."""
    with suppress(BadInput):
        return puzzle.check(answer).reason in _OF_ANOTHER_PUZZLE
    return True
