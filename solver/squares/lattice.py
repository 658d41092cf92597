"""A lattice as data: the shapes that count on it, and its symmetries."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

Point = tuple[int, int]
Edge = tuple[Point, Point]  # the upper or left end first
Edges = frozenset[Edge]
Matrix = tuple[int, int, int, int]


class Outline(NamedTuple):
    corners: tuple[Point, ...]
    size: int
    edges: Edges


class Lattice(NamedTuple):
    cells: tuple[tuple[Point, ...], ...]  # the corners of each shape, at size 1
    symmetries: tuple[Matrix, ...]

    def outlines(self, low: Point, high: Point) -> Iterator[Outline]:
        """Of every shape that fits in the box, the smallest first."""
        xs, ys = range(low[0], high[0] + 1), range(low[1], high[1] + 1)
        for size, cell, y, x in product(range(1, max(len(xs), len(ys))), self.cells, ys, xs):
            corners = tuple((x + dx * size, y + dy * size) for dx, dy in cell)
            if all(cx in xs and cy in ys for cx, cy in corners):
                yield Outline(corners, size, perimeter(corners, size))


SQUARES = Lattice(
    cells=(((0, 0), (1, 0), (1, 1), (0, 1)),),
    symmetries=tuple(
        matrix for a, b in product((1, -1), repeat=2) for matrix in ((a, 0, 0, b), (0, a, b, 0))
    ),
)


def edge(a: Point, b: Point) -> Edge:
    return (a, b) if a < b else (b, a)


def perimeter(corners: tuple[Point, ...], size: int) -> Edges:
    points = [
        (x + (to_x - x) * step // size, y + (to_y - y) * step // size)
        for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]])
        for step in range(size)
    ]
    return frozenset(edge(a, b) for a, b in pairwise([*points, points[0]]))


def of_cells(cells: Iterable[Point]) -> Edges:
    (unit,) = SQUARES.cells
    squares = (perimeter(tuple((x + dx, y + dy) for dx, dy in unit), 1) for x, y in cells)
    return frozenset().union(*squares)


def transformed(edges: Iterable[Edge], matrix: Matrix, shift: Point = (0, 0)) -> Edges:
    a, b, c, d = matrix
    return frozenset(
        edge(*((a * x + b * y + shift[0], c * x + d * y + shift[1]) for x, y in ends))
        for ends in edges
    )


def bounds(edges: Iterable[Edge]) -> tuple[Point, Point]:
    xs, ys = zip(*(point for ends in edges for point in ends), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def to_origin(edges: Edges, matrix: Matrix = (1, 0, 0, 1)) -> tuple[Edges, Point]:
    """Transformed, then shifted to the top left; and that shift."""
    (x, y), _ = bounds(transformed(edges, matrix))
    return transformed(edges, matrix, (-x, -y)), (-x, -y)


def in_reading_order(edges: Iterable[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda ends: (ends[0][1] + ends[1][1], ends[0][0]))
