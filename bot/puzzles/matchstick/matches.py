"""What one matchstick looks like, and where each slot of a board lies."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.drawing.scene import ACCENT, CHALK, FAINT, Figure, Point, Scene, Stroke, turned
from solver.sticks import Spot

HALF = 49  # of a stick's length
PITCH = 54  # from the middle of a digit to its uprights
CELL_WIDTH, ROW_HEIGHT, MARGIN = 168, 324, 30
_ROW_CELLS = 8  # more would be too small on a phone
_EQUALS_GAP = 19


class Pose(NamedTuple):
    x: float
    y: float
    angle: float  # the way that the head points


_SLOTS = {
    "a": Pose(0, -2 * PITCH, 0),
    "b": Pose(PITCH, -PITCH, 90),
    "c": Pose(PITCH, PITCH, 90),
    "d": Pose(0, 2 * PITCH, 180),
    "e": Pose(-PITCH, PITCH, -90),
    "f": Pose(-PITCH, -PITCH, -90),
    "g": Pose(0, 0, 180),
    "level": Pose(0, 0, 0),
    "upright": Pose(0, 0, -90),
    "upper": Pose(0, -2 * _EQUALS_GAP, 180),
    "rising": Pose(0, 0, -55),
    "falling": Pose(0, 0, -125),
}


class Layout:
    """Cells in rows, with room for the gaps that `spots` use. Long boards wrap before a sign."""

    def __init__(
        self, equation: str, spots: Iterable[Spot] = (), *, row_cells: int = _ROW_CELLS
    ) -> None:
        self._equation = equation
        gaps = {spot.cell for spot in spots if spot.gap}
        rows = [
            [
                (cell, gap)
                for cell in [*row, len(equation)][: len(row) + (row[-1] == len(equation) - 1)]
                for gap in (True, False)
                if (cell in gaps if gap else cell < len(equation))
            ]
            for row in _rows(equation, row_cells)
        ]
        self.width = max(map(len, rows)) * CELL_WIDTH + 2 * MARGIN
        self.height = len(rows) * ROW_HEIGHT + MARGIN
        self._centres = {
            place: (
                self.width / 2 + (column - (len(row) - 1) / 2) * CELL_WIDTH,
                MARGIN / 2 + (number + 0.5) * ROW_HEIGHT,
            )
            for number, row in enumerate(rows)
            for column, place in enumerate(row)
        }

    def centre(self, cell: int) -> Point:
        return self._centres[cell, False]

    def pose(self, spot: Spot) -> Pose:
        x, y = self._centres[spot.cell, spot.gap]
        dx, dy, angle = _SLOTS[spot.slot]
        if spot.gap and spot.slot in {"b", "c"}:
            dx = 0  # a new 1 stands in the middle of its gap
        if not spot.gap and self._equation[spot.cell] == "=":
            dy += _EQUALS_GAP  # so that the puzzle's own = is centred
        return Pose(x + dx, y + dy, angle)

    def scene(self, figures: list[Figure]) -> Scene:
        return Scene(self.width, self.height, figures)


def _rows(equation: str, most: int) -> list[range]:
    """Rows of about equal length. A break before the = is worth some unevenness."""
    rows, start = [], 0
    while (left := len(equation) - start) > most:
        even = start + left / math.ceil(left / most)
        signs = [at for at in range(start + 2, start + most + 1) if not equation[at].isdigit()]
        end = min(
            signs, key=lambda at: abs(at - even) - 2 * (equation[at] == "="), default=round(even)
        )
        rows.append(range(start, end))
        start = end
    return [*rows, range(start, len(equation))]


def symbol_sticks(shape: Collection[str], x: float, y: float, scale: float) -> list[Figure]:
    poses = (_SLOTS[slot] for slot in _SLOTS if slot in shape)
    return [
        stick(Pose(x + dx * scale, y + dy * scale, a))._replace(scale=scale) for dx, dy, a in poses
    ]


def stick(pose: Pose, *, lift: float = 0, marked: bool = False) -> Figure:
    """`lift` runs from 0, on the table, to 1, in the hand."""
    lift = round(lift, 1)
    return Figure(_stick(round(pose.angle), lift, marked), *pose, scale=1 + lift / 6)


@lru_cache(maxsize=256)
def _stick(angle: int, lift: float, marked: bool) -> tuple[Stroke, ...]:
    def along(start: float, end: float, offset: float = 0) -> tuple[Point, ...]:
        return (start, offset), (end, offset)

    # The light stays at the top left of the table, however the stick turns.
    dx, dy = turned((3 + 8 * lift, 4 + 12 * lift), -angle)
    lit = -1 if dy > 0 else 1
    shadow = [Stroke(along(dx - 43, dx + 43, dy), width, "#000000", 0.13) for width in (22, 17, 12)]
    halo = [Stroke(along(-44, 42), 32, ACCENT, 0.45)] if marked else []
    return (
        *shadow,
        *halo,
        Stroke(along(-HALF, 34), 13, "#c3924f", rounded=False),
        Stroke(along(-HALF + 1, 34, lit * 1.4), 10, "#ecc989", rounded=False),
        Stroke(along(-HALF + 1, 34, lit * 4.4), 2.6, "#fbe7b8", rounded=False),
        Stroke(along(-38, -9, 0.6), 0.9, "#c3924f", 0.7),
        Stroke(along(-2, 22, -1.4), 0.9, "#c3924f", 0.6),
        Stroke(along(31, 39.5), 16.5, "#9e1f18"),
        Stroke(along(36, 39.5), 19, "#9e1f18"),
        Stroke(along(32, 39.5, lit * 1.2), 14.5, "#dd3a2a"),
        Stroke(along(35, 40, lit * 4), 3.6, "#ff9d86", 0.9),
    )


def ghost(pose: Pose) -> Figure:
    """The dashed outline of a stick that has left."""
    dashes = [((x, y), (x + 9, y)) for y in (-7, 7) for x in range(-HALF + 1, HALF - 8, 17)]
    ends = [((x, -3), (x, 3)) for x in (-HALF - 2, HALF)]
    return Figure(tuple(Stroke(points, 3, CHALK, 0.8) for points in dashes + ends), *pose)


def vacancy(pose: Pose) -> Figure:
    return Figure((Stroke(((-40, 0), (40, 0)), 12, FAINT, 0.3),), *pose)
