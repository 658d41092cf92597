"""Sets as bits, and rows of small numbers as one integer, so that Python works on all at once."""

from collections.abc import Iterable
from functools import lru_cache


def positions(bits: int) -> list[int]:
    """Of the bits that are set, the lowest first."""
    found = []
    while bits:
        found.append(last := bits.bit_length() - 1)
        bits ^= 1 << last
    found.reverse()
    return found


def packed(values: Iterable[int], width: int) -> int:
    """The first value is in the lowest `width` bits."""
    return sum([value << at * width for at, value in enumerate(values)])


def ones(count: int, width: int) -> int:
    """So many ones, packed."""
    return ((1 << count * width) - 1) // ((1 << width) - 1)


def shapes_through(shapes: Iterable[int], places: int, width: int) -> list[int]:
    """For each place, a packed row with a 1 for each shape that has it."""
    rows = [0] * places
    for at, shape in enumerate(shapes):
        one = 1 << at * width
        for place in _sides(shape):
            rows[place] |= one
    return rows


_sides = lru_cache(maxsize=4_096)(positions)
