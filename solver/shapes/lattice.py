"""A lattice as data: the shapes that count on it, and its symmetries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise, product
from typing import NamedTuple

Point = tuple[int, int]
Edge = tuple[Point, Point]  # the left end first, or else the upper
Edges = frozenset[Edge]
Matrix = tuple[int, int, int, int]


class Outline(NamedTuple):
    corners: tuple[Point, ...]
    size: int
    edges: Edges


@dataclass(frozen=True, eq=False)
class Lattice:
    """`y` counts rows, and `x` counts `span` to a stick.

    With a span of 2, only every other point is a corner. A figure's *phase* says which.
    """

    name: str
    span: int
    cells: dict[str, tuple[Point, ...]]  # the smallest shapes by letter, with corners clockwise
    symmetries: tuple[Matrix, ...]  # to be divided by the span; the first changes nothing

    def phase(self, point: Point) -> int:
        return sum(point) % self.span

    def cell(self, letter: str, at: Point) -> Outline:
        """`at` is the top left of its box."""
        return _outline(self.cells[letter], at, 1)

    def outlines(self, low: Point, high: Point, phase: int) -> Iterator[Outline]:
        """Of every shape that fits in the box, the smallest first."""
        for size, cell in product(range(1, high[1] - low[1] + 1), self.cells.values()):
            ys, xs = (
                range(low[1], high[1] - size + 1),
                range(low[0], high[0] - size * self.span + 1),
            )
            for y, x in product(ys, xs):
                if self.phase((x + cell[0][0] * size, y + cell[0][1] * size)) == phase:
                    yield _outline(cell, (x, y), size)

    def edges(self, low: Point, high: Point, phase: int) -> list[Edge]:
        """Every place for a stick in the box, in reading order."""
        points = set(product(range(low[0], high[0] + 1), range(low[1], high[1] + 1)))
        return in_reading_order(
            ((x, y), end)
            for (x, y), (dx, dy) in product(points, self.directions)
            if self.phase((x, y)) == phase and (end := (x + dx, y + dy)) in points
        )

    @property
    def directions(self) -> set[Point]:
        sides = (side for letter in self.cells for side in self.cell(letter, (0, 0)).edges)
        return {(to_x - x, to_y - y) for (x, y), (to_x, to_y) in sides}

    def transformed(self, edges: Iterable[Edge], matrix: Matrix) -> list[Edge]:
        """In the same order. All points are rounded alike, so the figure keeps its shape."""
        (a, b, c, d), span = matrix, self.span
        return [
            edge(*(((a * x + b * y) // span, (c * x + d * y) // span) for x, y in ends))
            for ends in edges
        ]


SQUARES = Lattice(
    name="squares",
    span=1,
    cells={"#": ((0, 0), (1, 0), (1, 1), (0, 1))},
    symmetries=tuple(
        matrix for a, b in product((1, -1), repeat=2) for matrix in ((a, 0, 0, b), (0, a, b, 0))
    ),
)
TRIANGLES = Lattice(
    name="triangles",
    span=2,
    cells={"^": ((1, 0), (2, 1), (0, 1)), "v": ((0, 0), (2, 0), (1, 1))},
    symmetries=tuple(
        (cos * flip, -3 * sin, sin * flip, cos)
        for cos, sin in ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
        for flip in (1, -1)
    ),
)


def edge(a: Point, b: Point) -> Edge:
    return (a, b) if a < b else (b, a)


def along(start: Point, end: Point, sticks: int) -> list[Edge]:
    """A straight line, cut into so many sticks."""
    (x, y), (to_x, to_y) = start, end
    points = [
        (x + (to_x - x) * step // sticks, y + (to_y - y) * step // sticks)
        for step in range(sticks + 1)
    ]
    return [edge(a, b) for a, b in pairwise(points)]


def sides_of(outlines: Iterable[Outline]) -> Edges:
    return frozenset[Edge]().union(*(outline.edges for outline in outlines))


def bounds(edges: Iterable[Edge]) -> tuple[Point, Point]:
    xs, ys = zip(*chain.from_iterable(edges), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def shifted(edges: Iterable[Edge], dx: int, dy: int) -> list[Edge]:
    return [((x + dx, y + dy), (to_x + dx, to_y + dy)) for (x, y), (to_x, to_y) in edges]


def at_origin(edges: Edges) -> Edges:
    (left, top), _ = bounds(edges)
    return frozenset(shifted(edges, -left, -top)) if left or top else edges


def in_reading_order(edges: Iterable[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda ends: (ends[0][1] + ends[1][1], ends[0][0]))


def _outline(cell: tuple[Point, ...], at: Point, size: int) -> Outline:
    corners = tuple((at[0] + x * size, at[1] + y * size) for x, y in cell)
    sides = (along(a, b, size) for a, b in pairwise([*corners, corners[0]]))
    return Outline(corners, size, frozenset[Edge]().union(*sides))
