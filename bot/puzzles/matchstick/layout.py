"""Where each slot of a board lies."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.drawing.matches import HALF, Pose
from bot.drawing.scene import Graphic, Point, Scene, turned
from solver.sticks import Genre, Puzzle, Spot
from solver.sticks.answers import Place
from solver.sticks.board import Board
from solver.sticks.shapes import SIGNS

PITCH = 54  # from the middle of a digit to its uprights
MARGIN = 30
EQUALS_GAP = 19

SLOTS = {
    "a": Pose(0, -2 * PITCH, 0),
    "b": Pose(PITCH, -PITCH, 90),
    "c": Pose(PITCH, PITCH, 90),
    "d": Pose(0, 2 * PITCH, 180),
    "e": Pose(-PITCH, PITCH, -90),
    "f": Pose(-PITCH, -PITCH, -90),
    "g": Pose(0, 0, 180),
    "level": Pose(0, 0, 0),
    "upright": Pose(0, 0, -90),
    "upper": Pose(0, -2 * EQUALS_GAP, 180),
    "rising": Pose(0, 0, -55),
    "falling": Pose(0, 0, -125),
    "slant": Pose(-31, -29, -47),
}
_ROMAN_SLOTS = SLOTS | {
    "rising": Pose(0, 0, -66),
    "falling": Pose(0, 0, -114),
    "arm": Pose(46, 0, -66),
    "foot": Pose(56, 44, 0),
    "second": Pose(46, 0, -90),
    "third": Pose(92, 0, -90),
}


class Layout:
    """Cells in rows, each as wide as its own sticks and those of `spots` need.

    So a 1 stands close to its neighbours, unless it is to change. Long boards wrap before a sign
    that is still one in `ending`, which is what each cell is to read as.
    """

    def __init__(
        self, puzzle: Puzzle, spots: Iterable[Spot] = (), ending: Sequence[str] = ()
    ) -> None:
        self._equation, self.is_roman = puzzle.equation, puzzle.genre == Genre.ROMAN
        self.slots = _ROMAN_SLOTS if self.is_roman else SLOTS
        spacing, self.row_height = (46, 220) if self.is_roman else (60, 324)
        ends: dict[Place, list[float]] = {}
        for spot in *Board(puzzle).sticks, *spots:
            x, _, angle = self.slots[spot.slot]
            reach = abs(turned((HALF, 0), angle)[0])
            ends.setdefault(spot.place, []).extend([x - reach, x + reach])
        cells = _rows(puzzle.equation, ending or puzzle.equation, 12 if self.is_roman else 8)
        # A gap stays with the cell before it, whose number a new 1 would join.
        rows = [[p for cell in row for p in (Place(cell), Place(cell + 1, True))] for row in cells]
        rows[0].insert(0, Place(0, True))
        widths = {
            p: round(max(ends[p]) - min(ends[p])) + spacing if p in ends else 0
            for row in rows
            for p in row
        }
        self.width = max(sum(map(widths.__getitem__, row)) for row in rows) + 2 * MARGIN
        self.height = len(rows) * self.row_height + MARGIN
        self._middles: dict[Place, Point] = {}
        for number, row in enumerate(rows):
            spans = [widths[place] for place in row]
            lefts = accumulate(spans, initial=(self.width - sum(spans)) / 2)
            for place, left, span in zip(row, lefts, spans, strict=False):
                self._middles[place] = (
                    left + span / 2,
                    MARGIN / 2 + (number + 0.5) * self.row_height,
                )
        self._offsets = {place: (max(xs) + min(xs)) / 2 for place, xs in ends.items()}

    def middle(self, place: Place) -> Point:
        return self._middles[place]

    def pose(self, spot: Spot) -> Pose:
        (x, y), (dx, dy, angle) = self._middles[spot.place], self.slots[spot.slot]
        if spot.slot in {"level", "upper"} and not spot.gap and self._equation[spot.cell] == "=":
            dy += EQUALS_GAP  # so that the puzzle's own = is centred
        return Pose(round(x + dx - self._offsets.get(spot.place, dx)), y + dy, angle)

    def scene(self, graphics: list[Graphic]) -> Scene:
        return Scene(self.width, self.height, graphics)


def _rows(equation: str, ending: Sequence[str], most: int) -> list[range]:
    """Rows of about equal length. A break before the = is worth some unevenness."""
    signs = [at for at, text in enumerate(ending) if text in SIGNS and equation[at] in SIGNS]
    rows, start = [], 0
    while (left := len(equation) - start) > most:
        if not (later := [at for at in signs if at >= start + 2]):
            break
        even = start + left / math.ceil(left / most)
        fitting = [at for at in later if at <= start + most] or later[:1]
        end = min(fitting, key=lambda at: abs(at - even) - 2 * (equation[at] == "="))
        rows.append(range(start, end))
        start = end
    return [*rows, range(start, len(equation))]
