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
    """Those with `wanted` whole `shapes`, and none of `barred`. With none wanted, all are loose."""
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
        (at + 1, 1 << top, (spared := every ^ through[at]), each * spared, ~later[at], most[at])
        for at, top in enumerate(stick_of)
    ]
    apart, others = _families(shapes)

    def extend(first: int, gone: int, fields: int, whole: int) -> Iterator[int]:
        budget.spend(len(steps) - first)
        for after, top, spared, fields_spared, settled, most_broken in steps[first:]:
            if not gone & top and (left := (fewer := whole & spared).bit_count() - wanted) >= 0:
                rest = fields & fields_spared
                lost = tops & ~(rest + carry) if wanted else gone | top
                spare = count - lost.bit_count()
                if spare < 0 or (lost ^ gone) & top - 1:  # or an earlier stick, which was kept
                    pass
                elif not spare:
                    if not left and not fewer & bad:
                        yield lost
                elif left <= spare * most_broken and (
                    max((fewer & apart).bit_count(), (fewer & others).bit_count()) <= spare + wanted
                ):
                    yield from extend(after, lost, rest, fewer)
            if (sure := whole & settled).bit_count() > wanted or sure & bad:
                return

    fields = packed(through, width)
    loose = tops & ~(fields + carry) if wanted else 0
    is_solved = loose.bit_count() == count and len(shapes) == wanted and not barred
    found = [loose] if is_solved else extend(0, loose, fields, every)
    return (start - sum(map(stick_of.__getitem__, positions(lost))) for lost in found)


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
