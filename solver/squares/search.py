"""Every figure that is a union of so many shapes. It knows nothing of the lattice.

A figure is a set of edges, held as bits. Each step takes a stick that no chosen shape covers yet:
either one of the shapes through it is chosen, or it is taken away and they all go with it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.budget import Budget


class Search(NamedTuple):
    start: int
    taken: int
    laid: int
    budget: Budget

    def figures(self, shapes: Sequence[int], wanted: int, barred: Sequence[int]) -> Iterator[int]:
        return self._extend(0, list(shapes), list(barred), wanted)

    def _extend(
        self, figure: int, open_: list[int], barred: list[int], wanted: int
    ) -> Iterator[int]:
        """No `barred` shape may be completed. Those that an earlier branch tried join them."""
        self.budget.spend(len(open_) + 1)
        start = self.start
        spare_laid = self.laid - (figure & ~start).bit_count()
        bare = start & ~figure
        if not wanted:
            if not spare_laid and bare.bit_count() == self.taken:
                yield figure
            return
        fresh = ~(start | figure)
        open_ = [shape for shape in open_ if (shape & fresh).bit_count() <= spare_laid]
        while len(open_) >= wanted:
            reach = 0
            for shape in open_:
                reach |= shape
            gains = sorted([(shape & bare).bit_count() for shape in open_])[-wanted:]
            lost = max((bare & ~reach).bit_count(), bare.bit_count() - sum(gains))
            if lost > self.taken or bare.bit_count() < self.taken:
                return
            # With every stick settled, only shapes of new or covered edges are left to choose.
            stick = (unsettled := bare & reach) & -unsettled
            chosen = next(shape for shape in open_ if shape & stick or not stick)
            open_ = [shape for shape in open_ if shape != chosen]
            larger = figure | chosen
            rest = [shape for shape in open_ if shape & ~larger]
            made = 1 + len(open_) - len(rest)
            if made <= wanted and all(shape & ~larger for shape in barred):
                yield from self._extend(larger, rest, barred, wanted - made)
            barred = [*barred, chosen]
