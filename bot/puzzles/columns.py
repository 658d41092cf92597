"""What the columns of a spreadsheet of puzzles hold, going by their names."""

import csv
import re

from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.reader import kind_of
from bot.puzzles.registry import PUZZLES
from bot.puzzles.rows import cleaned
from solver import BadInput

# Of the columns that could hold the whole puzzle, the first here is taken.
_OF_PUZZLES = "puzzles?|問題", "equations?|boards?|hands?|numbers|cards|数字|式", "problem|question"
_OF_ONE_NUMBER = r"[a-i]|(?:n|num|number|card|digit|tile|数字?)_?[1-9a-i]|first|second|third|fourth"
_OF_TASKS = {"task", "instruction", "instructions"}
_OF_OPTIONS = {*TASK_FIELDS, *(rule.name for kind in PUZZLES.values() for rule in kind.rules)}
_LIKE_TARGET = {"make", "goal", "total", "目標"}
_SWITCHES = {"yes": "1", "y": "1", "no": "0", "n": "0"}


class Columns:
    def __init__(self, header: str) -> None:
        self.header, self._delimiter = header, max(",;\t", key=header.count)
        self._titles = self._cells(header.rstrip(",; \t"))
        self._names = [re.sub("[ -]", "_", title.lower()) for title in self._titles]
        whole = next(filter(None, map(self._named, _OF_PUZZLES)), [])
        self._own = whole[:1] or self._named(_OF_ONE_NUMBER)

    @property
    def holds_puzzles(self) -> bool:
        return bool(self._own)

    @property
    def ignored(self) -> list[str]:
        used = _OF_OPTIONS | _OF_TASKS | _LIKE_TARGET
        return [
            title
            for at, (title, name) in enumerate(zip(self._titles, self._names, strict=True))
            if title and at not in self._own and name not in used
        ]

    def read(self, row: str) -> tuple[str, Fields]:
        """Its puzzle, and its options."""
        if len(self._names) == 1:
            return cleaned(row), Fields()
        cells = self._cells(row)
        if any(cells[len(self._names) :]):
            raise BadInput("extra-cells")
        cells += [""] * len(self._names)
        if not (
            puzzle := ",".join(cleaned(cells[at]) or cells[at] for at in self._own).rstrip(",")
        ):
            raise BadInput("no-puzzle-in-row")
        named = {name: cell for name, cell in zip(self._names, cells, strict=False) if cell}
        text = " ".join([puzzle, *(cell for name, cell in named.items() if name in _OF_TASKS)])
        is_figure, options = kind_of(text, Fields(), None).is_drawn, Fields()
        for name, cell in named.items():
            if name in _LIKE_TARGET and cell[0].isdigit():
                options["make" if is_figure else "target"] = cell
            elif name in _OF_OPTIONS:
                options[name] = _SWITCHES.get(cell.lower(), cell)
        return text, options

    def _named(self, pattern: str) -> list[int]:
        return [at for at, name in enumerate(self._names) if re.fullmatch(pattern, name)]

    def _cells(self, row: str) -> list[str]:
        cells = next(csv.reader([row[: csv.field_size_limit()]], delimiter=self._delimiter))
        return [cell.strip() for cell in cells]
