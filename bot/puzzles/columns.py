"""What the columns of a spreadsheet of puzzles hold, going by their names."""

import csv
import re
from operator import add

from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.reader import recognises
from bot.puzzles.registry import PUZZLES
from bot.puzzles.rows import cleaned
from solver import BadInput
from solver.normalise import excerpt, folded
from solver.text.wording import Text

A_SUM = r"\(*-?\d[\d() ]*[-+*/x×÷−][^\t|]*"

# Of the columns that could hold the whole puzzle, the first here is taken.
_OF_PUZZLES = (
    "puzzles?|問題",
    "equations?|boards?|hands?|numbers|cards|digits|tiles|数字|式",
    "problems?|questions?",
)
_NTH = r"[1-9](?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth"
_ONE = "n|x|num|number|card|digit|tile|die|dice|value|数字?|カード"
_OF_ONE_NUMBER = rf"[a-iw-z]|(?:{_ONE})_?#?[1-9a-i]|(?:{_NTH})(?:_(?:{_ONE}))?|[1-9][つ個枚]目"
_OF_TASKS = "tasks?|instructions?|rules?|ルール|条件"
_OF_TARGETS = (
    "(?:target|(?:to_)?make|goal|total|sum|result|equals|squares|triangles)(?:_number|_value)?"
    "|目標値?|合計|作る数"
)
_OF_ANSWERS = "answer|答え?"  # a hand's target, if it is one number
# A number in any other column may be part of the puzzle.
_OF_NO_PART = (
    r"^$|(?:^|_)(?:#|no|n|id|index|row|rank|page|level|difficulty|grade|rating|star|point|score|day"
    r"|date|week|month|year|round|time|second|minute|solution|solved|solvable|way|count|done|used"
    r"|lesson|class|unit|chapter|set|group|team|stage|age"
    r"|author|by|name|source|note|comment|hint|unnamed|puzzle|problem|question)s?(?:$|[_.])"
    "|番号|難|レベル|日|週|点|時間|解|作者|備考|メモ"
)
_OF_OPTIONS = "|".join({*TASK_FIELDS, *(r.name for kind in PUZZLES.values() for r in kind.rules)})
_CHOICES = {str(c) for kind in PUZZLES.values() for rule in kind.rules for c in rule.choices or ()}
_SWITCHES = {"yes": "1", "y": "1", "no": "0", "n": "0"}
_TITLE = re.compile(r"(?:[^\W\d]|#)[^=+\d]{0,40}\d{0,2}[^=+\d]{0,9}|[1-9][^\W\d][^=+\d]{0,20}|")
_SUMMARY = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average|mean|合計|小計|総計|計|平均):?")


class Columns:
    def __init__(self, header: str) -> None:
        self.header, self._delimiter = header, max(",;\t|", key=header.count)
        self._titles = self._cells(header.rstrip(",; \t"))
        self._names = [re.sub("[ -]", "_", folded(title).rstrip(":")) for title in self._titles]
        whole = next(filter(None, map(self._named, _OF_PUZZLES)), [])
        self._own = whole[:1] or self._named(_OF_ONE_NUMBER)
        self._hands, self._sums = 0, [0] * len(self._own)  # of the rows so far

    @property
    def holds_puzzles(self) -> bool:
        return bool(self._own) and self.is_a_header

    @property
    def is_a_header(self) -> bool:
        """Whether it is a row of names, known or not, and no hand of cards."""
        has_cards = {"j", "q", "k"} & {*self._names}
        is_row = len(self._titles) > 1 or self._own
        return bool(is_row) and all(map(_TITLE.fullmatch, self._titles)) and not has_cards

    @property
    def ignored(self) -> list[str]:
        return [self._titles[at] for at in self._unread() if self._titles[at]]

    def is_a_summary(self, row: str) -> bool:
        label = next(filter(None, self._cells(row)), "")
        return bool(_SUMMARY.fullmatch(label.lower())) and not Columns(row).is_a_header

    def add_up(self, row: str) -> bool:
        """Add its hand to the sums, and say whether it was the total of the hands above it."""
        own = [cell for at, cell in enumerate(self._cells(row)) if at in self._own]
        if not own[2:] or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in own):
            return False
        hand, sums = list(map(int, own)), self._sums
        self._hands, self._sums = self._hands + 1, list(map(add, sums, hand + [0] * len(sums)))
        return self._hands > 2 and hand == sums

    def read(self, row: str) -> tuple[str, Fields]:
        """Its puzzle, and its options."""
        if not self._own and re.search(r"\d *[,;\t] *\d", row):
            raise BadInput("unnamed-cells")
        if not self._own or len(self._names) == 1:
            return cleaned(row), Fields()
        cells = [cleaned(cell) or cell for cell in self._cells(row)]
        if any(cells[len(self._names) :]):
            raise BadInput("extra-cells")
        is_one_cell = not any(cells[1:])
        cells += [""] * len(self._names)
        own = [cells[at] for at in self._own]
        if not any(own):
            raise BadInput("no-puzzle-in-row")
        if not all(own) and not (is_one_cell and not own[0].isdigit()):
            raise BadInput("empty-cell")
        self._refuse_strays(cells)
        named = {self._names[at]: cells[at] for at in self._named(_OF_OPTIONS) if cells[at]}
        tasks = [cells[at] for at in self._named(_OF_TASKS)]
        if named.get("rules", "").lower() in _CHOICES:  # or else that column has words
            tasks.remove(named["rules"])
        else:
            named.pop("rules", None)
        text = " ".join([", ".join(filter(None, own)), *tasks]).strip()
        sums = [cells[at] for at in self._named(_OF_ANSWERS) if re.fullmatch(A_SUM, cells[at])]
        options = Fields({name: _SWITCHES.get(cell.lower(), cell) for name, cell in named.items()})
        return "|".join([text, *sums[:1]]), self._with_target(text, cells, options)

    def _refuse_strays(self, cells: list[str]) -> None:
        """Whatever would be passed over, and so might leave another puzzle."""
        for cell in (cells[at] for at in self._own if self._own[1:]):
            if cell and not Text(cell).says(r"\d|^[ajqkt]$"):
                raise BadInput("not-a-number", text=excerpt(cell))
        for at in self._unread():
            is_a_value = re.fullmatch(r"-?\d+|yes|no|true|false", cells[at].lower())
            if is_a_value and not re.search(_OF_NO_PART, self._names[at]):
                raise BadInput("unknown-column", text=self._titles[at])

    def _unread(self) -> list[int]:
        read = self._own + self._named(f"{_OF_OPTIONS}|{_OF_TASKS}|{_OF_TARGETS}|{_OF_ANSWERS}")
        return [at for at in range(len(self._names)) if at not in read]

    def _with_target(self, text: str, cells: list[str], options: Fields) -> Fields:
        """It is a hand's target, a figure's number of shapes, or a number's goal."""
        answers = [cells[at] for at in self._named(_OF_ANSWERS) if cells[at].isdecimal()]
        targets = [cells[at] for at in self._named(_OF_TARGETS)]
        targets = targets or (answers if re.search(r"\d[ ,]+\d", text) else [])
        options = options.without("target", "make", "goal")
        if len(given := set(filter(None, targets))) > 1:
            raise BadInput("two-targets", first=min(given), second=max(given))
        if not given:
            return Fields(options | {"own_target": "1"}) if targets else options
        target = given.pop()
        is_figure = any(kind.is_drawn and recognises(kind, text) for kind in PUZZLES.values())
        is_goal = target.lower() in {"largest", "smallest"}
        return Fields(options | {"goal" if is_goal else "make" if is_figure else "target": target})

    def _named(self, pattern: str) -> list[int]:
        return [at for at, name in enumerate(self._names) if re.fullmatch(pattern, name)]

    def _cells(self, row: str) -> list[str]:
        cells = next(csv.reader([row[: csv.field_size_limit()]], delimiter=self._delimiter), [])
        return [cell.strip(" \t\ufeff\x1a") for cell in cells]
