"""A preset is a puzzle with some of its fields settled."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from random import Random

from bot.drawing.scene import Graphic
from bot.puzzles.fields import ON, Fields
from bot.puzzles.protocol import Puzzle
from solver import BadInput, Level

_BETWEEN_TRICKS = 9  # deals, before one comes again


class Preset:
    def __init__(self, puzzle: type[Puzzle], **fields: str) -> None:
        self.puzzle, self.settled = puzzle, Fields(fields)
        if ignored := sorted(fields.keys() - puzzle.preset_fields):
            raise ValueError(f"the dealer of {puzzle.name} does not honour {', '.join(ignored)}")
        puzzle.deal(Level.EASY, Random(), self.settled, ())  # refuses bad values, and deals nothing

    def read(self, typed: str, fields: Fields) -> Puzzle:
        return self.puzzle.read(typed, self._with(fields))

    def deal(
        self,
        level: Level,
        seed: int | None,
        fields: Fields,
        avoid: Container[str] = (),
        after: Iterable[Puzzle] = (),
    ) -> Iterator[Puzzle]:
        """`after` are those of this preset that its players had before, the latest first."""
        return _spaced(self.puzzle.deal(level, Random(seed), self._with(fields), avoid), after)

    def fit(self, puzzle: Puzzle) -> int:
        """How closely it holds the puzzle; below 0 if it does not."""
        holds = type(puzzle) is self.puzzle and self.settled.items() <= puzzle.settings.items()
        return len(self.settled) if holds else -1

    def emblem(self) -> tuple[Graphic, ...]:
        return self.puzzle.emblem(self.settled)

    def _with(self, fields: Fields) -> Fields:
        for name, settled in self.settled.items():
            given = fields.word(name)
            if given not in {"", settled} and not (settled in ON and given in ON):
                raise BadInput("settled-by-preset", name=name, value=settled)
        return Fields(fields | self.settled)


def _spaced(puzzles: Iterable[Puzzle], earlier: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """A trick is a surprise only while it is rare."""
    recent = deque(islice(earlier, _BETWEEN_TRICKS), _BETWEEN_TRICKS)
    for puzzle in puzzles:
        if not (tricks := puzzle.tricks) or all(tricks.isdisjoint(p.tricks) for p in recent):
            recent.appendleft(puzzle)
            yield puzzle
