"""The room round a figure: each place for a stick and each shape there, as bits."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from solver.shapes.bits import positions
from solver.shapes.lattice import Edge, Edges, Lattice, Outline, Point, at_origin, bounds

_SLOPES, _ROW = 4, 1_000  # more than any lattice has, and wider than any table


class Table:
    """It reaches a stick beyond the figure's box on every side."""

    def __init__(self, lattice: Lattice, size: Point, phase: int) -> None:
        box = (-lattice.span, -1), (size[0] + lattice.span, size[1] + 1)
        self.lattice, self.edges = lattice, lattice.edges(*box, phase)
        self.bit = {edge: 1 << at for at, edge in enumerate(self.edges)}
        self.shapes = {self.bits(o.edges): o for o in lattice.outlines(*box, phase)}

    def bits(self, edges: Iterable[Edge]) -> int:
        return sum(map(self.bit.__getitem__, edges))

    def edges_in(self, bits: int) -> tuple[Edge, ...]:
        """In reading order. It is on the hot path, and so does not call `positions`."""
        found: tuple[Edge, ...] = ()
        while bits:
            found = (self.edges[last := bits.bit_length() - 1], *found)
            bits ^= 1 << last
        return found

    def whole(self, sticks: Edges) -> list[Outline]:
        """The shapes that these make, the smallest first."""
        return [outline for outline in self.shapes.values() if outline.edges <= sticks]

    def pieces(self, shapes: Iterable[int]) -> int:
        """How many parts a figure of these shapes has. Shapes that touch are one part."""
        parts: list[int] = []
        for points in map(self._points.__getitem__, shapes):
            apart = []
            for part in parts:
                if part & points:
                    points |= part
                else:
                    apart.append(part)
            parts = [*apart, points]
        return len(parts)

    def mirrors(self, figure: int, places: int) -> list[dict[int, int]]:
        """For each symmetry that the figure has, the bit that each place goes to, or else 0."""
        (own_shift, own), *_ = images = self._images(figure)
        wanted, bit_at = positions(places), self._bit_at.get
        return [
            {at: bit_at(numbers[at] - shift + own_shift, 0) for at in wanted}
            for numbers, (shift, image) in zip(self._numbers, images, strict=True)
            if image == own
        ]

    def standard(self, sticks: Edges) -> Edges:
        """One way round for a figure, however it is turned: one of the least tall."""
        images = [image for _, image in self._images(self.bits(sticks))]
        lowest = min(images, key=lambda image: (round(image[-1] / _SLOPES / _ROW), image))
        matrix = self.lattice.symmetries[images.index(lowest)]
        return at_origin(frozenset(self.lattice.transformed(sticks, matrix)))

    @cached_property
    def areas(self) -> dict[Outline, int]:
        """The cells inside each shape, as bits."""
        outlines = self.shapes.values()
        cells = [outline for outline in outlines if outline.size == 1]
        return {o: sum(1 << at for at, c in enumerate(cells) if _holds(o, c)) for o in outlines}

    def _images(self, figure: int) -> list[tuple[int, list[int]]]:
        """Its numbers under each symmetry, and the shift that brought them to the origin."""
        images, sticks = [], positions(figure)
        for numbers in self._numbers:
            image = sorted(map(numbers.__getitem__, sticks))
            shift = image[0] - image[0] % _SLOPES
            images.append((shift, [number - shift for number in image]))
        return images

    @cached_property
    def _numbers(self) -> list[list[int]]:
        """Each place under each symmetry, as a number in which a shift is an addition."""
        slopes = sorted(self.lattice.directions)
        return [
            [
                ((y + to_y) * _ROW + x + to_x) * _SLOPES + slopes.index((to_x - x, to_y - y))
                for (x, y), (to_x, to_y) in self.lattice.transformed(self.edges, matrix)
            ]
            for matrix in self.lattice.symmetries
        ]

    @cached_property
    def _bit_at(self) -> dict[int, int]:
        return dict(zip(self._numbers[0], self.bit.values(), strict=True))

    @cached_property
    def _points(self) -> dict[int, int]:
        """Those on each shape, as bits."""
        bit = {point: 1 << at for at, point in enumerate({*chain(*self.edges)})}
        return {s: sum({bit[p] for p in chain(*o.edges)}) for s, o in self.shapes.items()}


_table = lru_cache(maxsize=64)(Table)


def table_for(lattice: Lattice, sticks: Edges) -> Table:
    """For a figure at the origin."""
    return _table(lattice, bounds(sticks)[1], lattice.phase(min(sticks)[0]))


def _holds(outer: Outline, inner: Outline) -> bool:
    """Corners run clockwise, so the inside is on the right of every side."""
    return all(
        (to_x - x) * (point[1] - y) >= (to_y - y) * (point[0] - x)
        for (x, y), (to_x, to_y) in pairwise([*outer.corners, outer.corners[0]])
        for point in inner.corners
    )
