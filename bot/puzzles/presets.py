"""A preset is a puzzle with some of its fields settled."""

from collections.abc import Container, Iterator
from random import Random

from bot.drawing.scene import Figure
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from solver import BadInput, Level


class Preset:
    def __init__(self, puzzle: type[Puzzle], **fields: str) -> None:
        self.puzzle, self._fields = puzzle, Fields(fields)

    def read(self, typed: str, fields: Fields) -> Puzzle:
        return self.puzzle.read(typed, self._with(fields))

    def deal(
        self, level: Level, seed: int | None, fields: Fields, avoid: Container[str] = ()
    ) -> Iterator[Puzzle]:
        return self.puzzle.deal(level, Random(seed), self._with(fields), avoid)

    def deal_exactly(
        self, count: int, level: Level, seed: int | None, fields: Fields
    ) -> Iterator[Puzzle]:
        """Or all that there are, and then a refusal."""
        puzzles = self.deal(level, seed, fields)
        for so_far in range(count):
            if not (puzzle := next(puzzles, None)):
                raise BadInput("pool-used-up" if so_far else "pool-empty", count=so_far)
            yield puzzle

    def emblem(self) -> tuple[Figure, ...]:
        return self.puzzle.emblem(self._fields)

    def _with(self, fields: Fields) -> Fields:
        for name, settled in self._fields.items():
            if fields.text(name).strip().lower() not in {"", settled}:
                raise BadInput("settled-by-preset", name=name, value=settled)
        return Fields(fields | self._fields)
