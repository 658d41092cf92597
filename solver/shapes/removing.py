"""Every way to remove so many sticks and leave so many shapes. It knows nothing of the lattice.

The sticks are decided in order. Removing one breaks the shapes through it, and any stick that
this leaves loose goes too. To find those at once, one integer has a field for each stick, which
holds the whole shapes through it: an addition carries into the top bit of each that is not empty.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import or_

from solver.budget import Budget
from solver.shapes.bits import ones, packed, positions, shapes_through


def figures(
    start: int,
    count: int,
    shapes: Sequence[int],
    barred: Sequence[int],
    wanted: int,
    budget: Budget,
) -> Iterator[int]:
    """Those with `wanted` whole `shapes`, and none of `barred`.

    If none is wanted, sticks may be left loose.
    """
    shapes = [*shapes, *barred]
    every, width = (1 << len(shapes)) - 1, len(shapes) + 1
    bad = every ^ every >> len(barred)
    sticks, rows = positions(start), shapes_through(shapes, start.bit_length(), 1)
    through, each = [rows[stick] for stick in sticks], ones(len(sticks), width)
    tops, carry = each << len(shapes), each * every
    stick_of = {at * width + len(shapes): 1 << stick for at, stick in enumerate(sticks)}
    later = [*accumulate(through[::-1], or_, initial=0)][-2::-1]
    most = [*accumulate(map(int.bit_count, through[::-1]), max, initial=0)][-2::-1]
    steps = [
        (at + 1, 1 << top, stick, spared, each * spared, ~later[at], most[at])
        for at, (top, stick) in enumerate(stick_of.items())
        for spared in [every ^ through[at]]
    ]
    apart, others = _families(shapes)

    def without(figure: int, lost: int) -> int:
        return figure - sum(map(stick_of.__getitem__, positions(lost)))

    def extend(first: int, figure: int, gone: int, fields: int, whole: int) -> Iterator[int]:
        """`gone` has the top bit of each removed stick's field."""
        budget.spend(len(steps) - first + 1)
        stop = max(len(steps) - count + gone.bit_count() + 1, 0)  # or too few would be left
        for after, top, stick, spared, fields_spared, settled, most_broken in steps[first:stop]:
            if not gone & top and (surplus := (fewer := whole & spared).bit_count() - wanted) >= 0:
                rest = fields & fields_spared
                lost = tops & ~(rest + carry) if wanted else gone | top
                spare, loose = count - lost.bit_count(), lost ^ gone ^ top
                if spare < 0 or surplus > spare * most_broken or loose & top - 1:
                    pass  # the last is a stick that was kept, and would be loose
                elif not spare:
                    if not fewer & bad:
                        yield without(figure ^ stick, loose) if loose else figure ^ stick
                elif (fewer & apart).bit_count() <= spare + wanted >= (fewer & others).bit_count():
                    smaller = without(figure ^ stick, loose) if loose else figure ^ stick
                    yield from extend(after, smaller, lost, rest, fewer)
            # This stick is kept from here on, so the shapes that have no later one stay whole.
            if (sure := whole & settled).bit_count() > wanted or sure & bad:
                return

    fields = packed(through, width)
    loose = tops & ~(fields + carry) if wanted else 0
    if loose.bit_count() == count and len(shapes) == wanted and not barred:
        return iter([without(start, loose)])
    return extend(0, without(start, loose), loose, fields, every)


def _families(shapes: Sequence[int]) -> list[int]:
    """Two sets of shapes that share no stick, so that a removal breaks at most one of each."""
    members, edges = [0, 0], [0, 0]
    for at, shape in enumerate(shapes):
        for family in 0, 1:
            if not shape & edges[family]:
                members[family] |= 1 << at
                edges[family] |= shape
                break
    return members
