"""A board in a player's hands: sticks in slots, whether or not they read as anything yet."""

import re
from dataclasses import dataclass
from typing import Self

from solver.results import BadInput
from solver.sticks.answers import Move, Spot
from solver.sticks.puzzle import Puzzle
from solver.sticks.shapes import SIGNS, readings, shapes, slots


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    moves: tuple[Move, ...] = ()

    @classmethod
    def from_code(cls, puzzle: Puzzle, code: str) -> Self:
        """Replay moves written by `spot_code`, source then destination, refusing illegal ones."""
        if not re.fullmatch(r"(?:[a-x][0-6][a-x][0-6]){0,40}", code):
            raise BadInput("bad-code")
        board = cls(puzzle)
        for at in range(0, len(code), 4):
            source, destination = board.spot(code[at : at + 2]), board.spot(code[at + 2 : at + 4])
            if source not in board.sticks or destination not in board.vacancies:
                raise BadInput("bad-code")
            board = cls(puzzle, (*board.moves, Move(source, destination)))
        return board

    def spot(self, code: str) -> Spot:
        try:
            cell = ord(code[0]) - ord("a")
            return Spot(cell, slots(self.puzzle.equation[cell])[int(code[1])])
        except (IndexError, ValueError):
            raise BadInput("bad-code") from None

    def spot_code(self, spot: Spot) -> str:
        slot = slots(self.puzzle.equation[spot.cell]).index(spot.slot)
        return f"{chr(ord('a') + spot.cell)}{slot}"

    @property
    def sticks(self) -> list[Spot]:
        shape = shapes(self.puzzle.seven)
        cells = enumerate(self.puzzle.equation)
        row = [Spot(cell, s) for cell, symbol in cells for s in slots(symbol) if s in shape[symbol]]
        for source, destination in self.moves:
            row = [spot for spot in row if spot != source] + ([destination] if destination else [])
        return row

    @property
    def vacancies(self) -> list[Spot]:
        """Empty slots to offer a player. Level signs and slanted ones keep to their own slots."""
        sticks = self.sticks
        return [
            Spot(cell, slot)
            for cell, symbol in enumerate(self.puzzle.equation)
            for slot in slots(symbol)
            if Spot(cell, slot) not in sticks and (slot in SIGNS["*"]) == (symbol in "*/")
        ]

    @property
    def moved(self) -> int:
        """A stick that is put back, or moved again, does not count twice."""
        return len(set(Board(self.puzzle).sticks) - set(self.sticks))

    @property
    def symbols(self) -> list[str]:
        """What each cell reads as under open rules, or `?`."""
        sticks, row = self.sticks, []
        for cell, symbol in enumerate(self.puzzle.equation):
            shape = {spot.slot for spot in sticks if spot.cell == cell and not spot.gap}
            known = readings(symbol, self.puzzle.seven)
            row.append(next((reading.text for reading in known if reading.shape == shape), "?"))
        return row

    @property
    def equation(self) -> str | None:
        """None while a cell reads as nothing known, or the `=` is gone."""
        text = "".join(self.symbols)
        return text if "=" in text and "?" not in text else None
