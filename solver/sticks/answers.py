"""An answer: its equation, which stick goes where, and the tricks that it needs."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from solver.sticks.places import Candidate, Choice
from solver.sticks.puzzle import Puzzle
from solver.sticks.shapes import Trick, upside_down


class Place(NamedTuple):
    """The puzzle's cell number `cell`, or with `gap`, the gap just before it."""

    cell: int
    gap: bool = False


class Spot(NamedTuple):
    """A slot of the puzzle's cell number `cell`, or with `gap`, of the gap just before it."""

    cell: int
    slot: str
    gap: bool = False

    @property
    def place(self) -> Place:
        return Place(self.cell, self.gap)


class Move(NamedTuple):
    """An added stick has no source, and a removed one no destination."""

    source: Spot | None
    destination: Spot | None


@dataclass(frozen=True)
class Answer:
    equation: str
    tricks: tuple[Trick, ...]
    _choice: Choice  # in the order in which it is read
    _has_gaps: bool

    @property
    def turned(self) -> bool:
        return Trick.TURNED in self.tricks

    @property
    def changes(self) -> dict[Place, Candidate]:
        """What becomes of each place that gains or loses a stick."""
        row = self._choice
        if self.turned:
            row = tuple(o._replace(text=upside_down(o.text) or "") for o in reversed(row))
        return {
            Place(at // 2, at % 2 == 0) if self._has_gaps else Place(at): candidate
            for at, candidate in enumerate(row)
            if candidate.cost
        }

    @property
    def moves(self) -> tuple[Move, ...]:
        """Paired from left to right, so that the sticks travel as little as they can."""
        sources, destinations = [], []
        for (cell, gap), candidate in self.changes.items():
            sources += [Spot(cell, slot, gap) for slot in candidate.taken]
            destinations += [Spot(cell, slot, gap) for slot in candidate.laid]
        return tuple(Move(*pair) for pair in zip_longest(sources, destinations))


def answer(puzzle: Puzzle, choice: Choice, turned: bool = False) -> Answer:
    has_gaps = len(choice) > len(puzzle.equation)
    equation = "".join([candidate.text for candidate in choice])
    tricks = [candidate.trick for candidate in choice if candidate.trick]
    if (equation[0] == "-" or "=-" in equation) and (
        turned or _has_new_leading_minus(puzzle, choice, has_gaps)
    ):
        tricks.append(Trick.LEADING_MINUS)
    if equation[0] == "+" or "=+" in equation:
        tricks.append(Trick.LEADING_PLUS)
    if equation.count("=") > 1:
        tricks.append(Trick.TWO_EQUALS)
    if turned:
        tricks.append(Trick.TURNED)
    return Answer(equation, tuple(dict.fromkeys(tricks)), choice, has_gaps)


def simplicity(found: Answer) -> tuple[int, tuple[Trick, ...]]:
    return len(found.tricks), found.tricks


def _has_new_leading_minus(puzzle: Puzzle, choice: Choice, has_gaps: bool) -> bool:
    """A minus that already led its side in the puzzle is no trick."""
    before = "="
    for place, candidate in enumerate(choice):
        cell = place // 2 if has_gaps else place
        if (
            candidate.text == "-"
            and before == "="
            and (candidate.cost or f"={puzzle.equation}"[cell] != "=")
        ):
            return True
        before = candidate.text or before
    return False
