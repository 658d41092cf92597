"""Every way to take and lay sticks and have so many shapes. It knows nothing of the lattice.

A solution is a union of shapes. Each step takes a stick that no chosen shape covers yet: either
one of the shapes through it is chosen, or it is taken away and they all go with it.

A number about each shape, such as how many sticks it lacks, is one byte of a large integer. So one
subtraction updates every shape, and one addition compares them all. A set of shapes is the top
bits of their bytes.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from solver.budget import Budget
from solver.shapes.bits import ones, positions, shapes_through

_BYTE, _TOP = 8, 0x80

_Stick = tuple[int, int]  # its bit, and the shapes through it


def figures(
    start: int,
    taken: int,
    laid: int,
    shapes: Sequence[int],
    barred: Sequence[int],
    make: int,
    budget: Budget,
) -> Iterator[int]:
    """Those with `make` whole `shapes`, and none of `barred`."""
    # The cheapest shapes are tried first, so that a search which is cut has found the most.
    shapes = [*sorted(shapes, key=lambda shape: -(shape & ~start).bit_count()), *barred]
    each, allowed = ones(len(shapes), _BYTE), ones(len(shapes) - len(barred), _BYTE) * _TOP
    through = shapes_through(shapes, max([start, *shapes]).bit_length(), _BYTE)
    every, longest = each * _TOP, max(map(int.bit_count, shapes), default=0)
    # Added to the bytes, `over[n]` sets the top bit of each that is over n.
    over = [each * (_TOP - 1 - n) for n in range(max(longest, laid) + 1)]
    kept_in_all, some = start.bit_count() - taken, over[0]

    @lru_cache(maxsize=4_096)
    def sum_for(edges: int) -> int:
        return sum(map(through.__getitem__, positions(edges)))

    def reaches(values: int, among: int, count: int, total: int) -> bool:
        """Whether the `count` largest values could add up to `total`."""
        for threshold in over:
            if total <= 0 or not (among := among & values + threshold):
                break
            total -= count if (so_many := among.bit_count()) > count else so_many
        return total <= 0

    def extend(
        figure: int, sticks: list[_Stick], lacks: int, costs: int, unbroken: int, open_: int
    ) -> Iterator[int]:
        """A shape `lacks` the sides that the figure has not, and `costs` those that must be laid.

        Only `open_` shapes may still be made. One is broken when a stick of it is taken.
        """
        budget.spend(len(sticks) + 1)
        made, free = every & ~(lacks + some), every & ~(costs + some)
        wanted, to_lay = make - made.bit_count(), laid - (figure & ~start).bit_count()
        to_keep = kept_in_all - (figure & start).bit_count()
        open_ &= ~(costs + over[to_lay])
        while open_.bit_count() >= wanted:
            if not reaches(lacks - costs, open_, wanted, to_keep):
                return
            bare, among, fewest = [], open_, len(shapes)
            for stick in sticks:
                if not stick[0] & figure:
                    if its := stick[1] & open_:
                        bare.append(stick)
                        if (count := its.bit_count()) < fewest:
                            among, fewest = its, count
                    else:
                        unbroken &= ~stick[1]
            # A standing shape will be whole, unless one of the sticks still to take breaks it.
            sticks, to_take, standing = bare, len(bare) - to_keep, free & unbroken & ~made
            if to_take < 0 or not _can_break(sticks, to_take, standing, open_, wanted):
                return
            if to_lay and not reaches(lacks, open_, wanted, to_keep + to_lay):
                return
            is_forced = standing and not to_take
            while among:
                at = among.bit_length() - 1
                among ^= 1 << at
                new = shapes[at // _BYTE] & ~figure
                if is_forced:
                    new = sum([bit for bit, its in sticks if its & standing])
                if (kept := (new & start).bit_count()) <= to_keep:
                    less = lacks - sum_for(new)
                    more = every & ~(less + some) ^ made
                    if more & ~open_:
                        pass
                    elif (count := more.bit_count()) < wanted:
                        cheaper = costs - sum_for(new & ~start)
                        yield from extend(
                            figure | new, sticks, less, cheaper, unbroken, open_ ^ more
                        )
                    elif count == wanted and kept == to_keep and new.bit_count() == kept + to_lay:
                        yield figure | new
                if is_forced:
                    return
                open_ ^= 1 << at

    lacks = int.from_bytes(map(int.bit_count, shapes), "little")
    costs = int.from_bytes([(shape & ~start).bit_count() for shape in shapes], "little")
    sticks = [(1 << stick, through[stick] * _TOP) for stick in positions(start)]
    return extend(0, sticks, lacks, costs, every, allowed)


def _can_break(sticks: list[_Stick], count: int, standing: int, open_: int, wanted: int) -> bool:
    """Whether taking so many could break all the standing shapes that are not wanted."""
    surplus = max((standing & ~open_).bit_count(), standing.bit_count() - wanted)
    if surplus <= count or not count:
        return surplus <= count
    return sum(sorted([(its & standing).bit_count() for _, its in sticks])[-count:]) >= surplus
