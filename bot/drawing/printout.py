"""What a worksheet holds, whether it becomes a PDF or a web page."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.drawing.scene import Scene

QUESTIONS_A_PAGE, ANSWERS_A_PAGE = 8, 12
LINES_A_CELL = 13  # of short texts, with no picture


class Cell(NamedTuple):
    number: int
    label: str
    texts: Sequence[str]
    scene: Scene | None
    alt: str
    has_blank: bool  # a line to write an answer on


class Page(NamedTuple):
    title: str
    is_key: bool
    cells: Sequence[Cell]


class Printout(NamedTuple):
    language: str
    title: str
    key_title: str
    blanks: Sequence[str]  # what a pupil fills in at the top
    marking: str  # a note at the top of the key
    recipe: str  # how to make it again
    questions: Sequence[Cell]
    answers: Sequence[Cell]

    @property
    def pages(self) -> list[Page]:
        parts = (
            (self.title, False, self.questions, QUESTIONS_A_PAGE),
            (self.key_title, True, self.answers, ANSWERS_A_PAGE),
        )
        return [
            Page(title, is_key, cells[start : start + size])
            for title, is_key, cells, size in parts
            for start in range(0, len(cells), size)
        ]
