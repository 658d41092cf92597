"""The reply to a hand with a range of targets."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bot.drawing.scene import Frames
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.limits import Limits
from bot.puzzles.make10 import text
from bot.puzzles.make10.reply import worked
from bot.puzzles.notation import value
from bot.puzzles.protocol import Listing, Values
from bot.workers.pool import Workers
from solver import BadInput, ten
from solver.ten.targets import simplest_ways

_RUNS_A_LINE = 40


class Reply(NamedTuple):
    puzzle: ten.Puzzle
    targets: range
    ways: dict[int, str]
    complete: bool
    difficulty: None = None

    @property
    def impossible(self) -> bool:
        return self.complete and not self.ways

    @property
    def is_solved(self) -> bool:
        return bool(self.ways)

    @property
    def code(self) -> str:
        return self.puzzle.code

    @property
    def shown(self) -> tuple[tuple[ten.Puzzle, str], ...]:
        return tuple((self.puzzle, way) for way in self.ways.values())

    def json(self) -> list[Values]:
        doubts: Values = {} if self.complete else {"complete": False}
        return [{"target": t, "solution": self.ways.get(t)} | doubts for t in self.targets]

    def art(self) -> list[str]:
        return []

    def hints(self, say: Words) -> list[str]:
        raise BadInput("one-target")

    def frames(self) -> Frames:
        raise BadInput("one-target")

    def headline(self, say: Words) -> str:
        made, wanted = len(self.ways), len(self.targets)
        key = "all" if made == wanted else "some" if self.complete else "at-least"
        return say(f"targets.{key if made or not self.complete else 'none'}", made=made, of=wanted)

    def missing(self, say: Words) -> list[str]:
        """Lines that are short enough for a message, with neighbours run together."""
        key = "targets.missing" if self.complete else "targets.not-found"
        runs = list(_runs([target for target in self.targets if target not in self.ways]))
        return [
            say(key, numbers=say("list.comma").join(runs[at : at + _RUNS_A_LINE]))
            for at in range(0, len(runs) if self.ways else 0, _RUNS_A_LINE)
        ]

    def equations(self, fields: Fields) -> list[str]:
        return [
            line
            for target, way in self.ways.items()
            for line in worked(self.puzzle, way, text.way_to(target, way), fields)
        ]

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        return Listing([self.headline(say), *self.equations(fields), *self.missing(say)], True)

    def footer(self, say: Words) -> list[str]:
        asked = text.question(say, self.puzzle, self.targets)
        return [asked, *[say("targets.cut")] * (not self.complete)]

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        return {"equations": self.equations(Fields())}


def solve(puzzle: ten.Puzzle, targets: range, limits: Limits) -> Reply:
    simplest, complete = simplest_ways(puzzle, targets, limits.for_search())
    ways = {target: str(way) for target, way in simplest.items()}
    return Reply(puzzle, targets, ways, complete)


def _runs(numbers: list[int]) -> Iterator[str]:
    for _, group in groupby(enumerate(numbers), lambda placed: placed[1] - placed[0]):
        run = [number for _, number in group]
        yield from [text.span(run[0], run[-1])] if len(run) > 2 else map(value, run)
