"""A preset is a puzzle with some of its fields settled."""

from collections.abc import Container, Iterator
from random import Random

from bot.drawing.scene import Figure
from bot.puzzles.fields import ON, Fields
from bot.puzzles.protocol import Puzzle
from solver import BadInput, Level
from solver.normalise import plain


class Preset:
    def __init__(self, puzzle: type[Puzzle], **fields: str) -> None:
        self.puzzle, self._fields = puzzle, Fields(fields)

    def read(self, typed: str, fields: Fields) -> Puzzle:
        return self.puzzle.read(typed, self._with(fields))

    def deal(
        self, level: Level, seed: int | None, fields: Fields, avoid: Container[str] = ()
    ) -> Iterator[Puzzle]:
        return self.puzzle.deal(level, Random(seed), self._with(fields), avoid)

    def fit(self, puzzle: Puzzle) -> int:
        """How closely it holds the puzzle; below 0 if it does not."""
        holds = type(puzzle) is self.puzzle and self._fields.items() <= puzzle.settings.items()
        return len(self._fields) if holds else -1

    def emblem(self) -> tuple[Figure, ...]:
        return self.puzzle.emblem(self._fields)

    def _with(self, fields: Fields) -> Fields:
        for name, settled in self._fields.items():
            given = plain(fields.text(name))
            if given not in {"", settled} and not (settled in ON and given in ON):
                raise BadInput("settled-by-preset", name=name, value=settled)
        return Fields(fields | self._fields)
