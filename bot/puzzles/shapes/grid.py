"""Where a lattice's sticks, numbers and shapes go in a picture."""

import math
from collections.abc import Collection, Iterable
from itertools import chain, cycle

from bot.drawing.lettering import lettering, width_of
from bot.drawing.matches import Pose
from bot.drawing.scene import CHALK, FAINT, GOLD, GROUND, INK, Graphic, Point, Scene, Stroke
from solver.shapes.checking import number_of
from solver.shapes.lattice import Edge, Lattice, Outline, bounds
from solver.shapes.puzzle import Puzzle

_MARGIN, LEAST_WIDTH = 44, 520
_INKS = GOLD, "#ff8fb1", "#9be564", "#c7a6ff", "#ffab5c", CHALK
_BRUSH = 28
_MOST_TRACED = 40  # past which the largest would only be a tangle
_NUMBER_HEIGHTS = 21, 28  # the least, and the most that fits between two places
_NUMBER_SHARE = 1 / 28  # of the picture, which is about 11 pixels on a phone


class Grid:
    def __init__(self, lattice: Lattice, edges: Collection[Edge], least_width: float = 0) -> None:
        slant = max(dx for dx, dy in lattice.directions if dy) / lattice.span
        side = 128 if slant else 116  # sticks that meet at 60° need more room
        self._steps = across, down = side / lattice.span, side * math.sqrt(1 - slant**2)
        (left, top), (right, bottom) = bounds(edges)
        self.width = round(max((right - left) * across + 2 * _MARGIN, least_width))
        self.height = round((bottom - top) * down + 2 * _MARGIN)
        self._origin = (self.width - (right + left) * across) / 2, _MARGIN - top * down

    def scene(self, graphics: Iterable[Graphic]) -> Scene:
        return Scene(self.width, self.height, list(graphics))

    def pose(self, edge: Edge) -> Pose:
        """Heads alternate, so that few meet at a corner."""
        (x, y), (to_x, to_y) = map(self._point, edge)
        (column, row), (_, to_row) = edge
        is_reversed = row % 2 if row == to_row else not column % 2
        angle = round(math.degrees(math.atan2(to_y - y, to_x - x))) - 180 * is_reversed
        return Pose((x + to_x) / 2, (y + to_y) / 2, angle)

    def rule(self, edge: Edge) -> Graphic:
        """A place as a line of the lattice, which shows on both sides of a number."""
        half = round(math.dist(*map(self._point, edge)) / 2)
        return Graphic((Stroke(((-half, 0), (half, 0)), 5, FAINT, 0.55),), *self.pose(edge))

    def numbers(
        self, puzzle: Puzzle, edges: Iterable[Edge], filled: Collection[Edge]
    ) -> list[Graphic]:
        """A stick's is on a label, and an empty place has its number alone."""
        least, most = _NUMBER_HEIGHTS
        height = round(min(max(max(self.width, self.height) * _NUMBER_SHARE, least), most))
        graphics = []
        for edge in edges:
            (x, y, _), number = self.pose(edge), str(number_of(puzzle, edge))
            ground, ink = (CHALK, GROUND) if edge in filled else (GROUND, CHALK)
            half = max(width_of(number, height) - height, 0) / 2
            label = Stroke(
                ((-half, 0), (half, 0)), height * (1.55 if edge in filled else 1.3), ground
            )
            graphics += [Graphic((label,), x, y), lettering(number, x, y, height, ink)]
        return graphics

    def traces(self, shapes: list[Outline]) -> list[Graphic]:
        """Each in a colour of its own."""
        inked = enumerate(zip(shapes[:_MOST_TRACED], cycle(_INKS)))
        return [self._trace(shape, order, ink) for order, (shape, ink) in inked]

    def _trace(self, shape: Outline, order: int, ink: str) -> Graphic:
        """Larger shapes keep closer to their sticks, so that none hides another."""
        corners = list(map(self._point, shape.corners))
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        (ax, ay), (bx, by) = corners[:2]
        radius = math.dist((x, y), ((ax + bx) / 2, (ay + by) / 2))
        inner = radius * 0.42 if shape.size == 1 else radius - 13 - 5 * (order % 3)

        def ring(reach: float) -> tuple[Point, ...]:
            points = [((cx - x) * reach / radius, (cy - y) * reach / radius) for cx, cy in corners]
            return tuple((round(px, 1), round(py, 1)) for px, py in [*points, points[0]])

        # A scene has only strokes, so the fill is rings that overlap.
        rings = (ring(reach) for reach in range(round(inner) - _BRUSH // 2, 0, -_BRUSH // 2))
        fill = Stroke(tuple(chain(*rings, [(0.0, 0.0)] * 2)), _BRUSH, ink, 0.16)
        on_paper = Stroke(ring(inner), 1.5, INK)  # thin, so that it is not taken for sticks
        return Graphic((Stroke(ring(inner), 5, ink), fill), x, y, on_paper=(on_paper,))

    def _point(self, point: tuple[int, int]) -> Point:
        (x, y), (across, down) = self._origin, self._steps
        return x + point[0] * across, y + point[1] * down
