"""The values nearest to a target, for a hand with far too many to list.

It works back as the search does, but from a range of sizes, which narrows with each value met.
Floats only choose where to look, and ranges are widened by far more than floats can err.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache

from solver.arithmetic import Value
from solver.ten.search import Part, Search

_UNDER, _OVER = 1 - 1e-12, 1 + 1e-12
_TINY = 1e-300

_Range = tuple[float, float]


def close_values(
    search: Search, target: int, gap: float = math.inf, *, whole: bool = False
) -> set[Value]:
    """Some values that include the nearest, if those are within `gap`. For + − × ÷ only."""
    met: set[Value] = set()

    @cache
    def in_order(part: Part) -> list[float]:
        return [*sorted(search.sizes(part)), math.inf]

    @cache
    def by_size(part: Part) -> list[Value]:
        return sorted(search.values_of(part), key=_size)

    def within(part: Part, low: float, high: float) -> set[Value]:
        if len(part) <= search.tabled:
            values = by_size(part)
            start = bisect_left(values, low, key=_size)
            return set(values[start : bisect_right(values, high, key=_size)])
        wanted = _widened(low, high)
        return {value for value in made(part, lambda: wanted) if low <= _size(value) <= high}

    def made(part: Part, wanted: Callable[[], _Range]) -> Iterator[Value]:
        yield from search.literals(part)
        for small, large, moves in search.splits(part):
            sieve = in_order(large) if len(large) <= search.sized else None
            search.budget.spend(len(moves) * len(search.values_of(small)))
            for known in search.values_of(small):
                for low, high in _other_sizes(_size(known), *wanted()):
                    if sieve and not sieve[bisect_left(sieve, low)] <= high:
                        continue
                    others = within(large, low, high)
                    search.budget.spend(len(moves) * len(others))
                    for operator, on_left in moves:
                        for other in others:
                            value = operator.apply(*((known, other) if on_left else (other, known)))
                            if value and search.admits(value):
                                yield value

    def around_target() -> _Range:
        return _widened(abs(target) * _UNDER - gap * _OVER, (abs(target) + gap) * _OVER)

    for root in search.roots():
        for value in made(root, around_target):
            away = abs(value[0] - target * value[1]) / value[1]
            if away <= gap and (value[1] == 1 or not whole):
                gap = away
                met.add(value)
    return met


def _size(value: Value) -> float:
    return abs(value[0]) / value[1]


def _widened(low: float, high: float) -> _Range:
    return max(low, 0) * _UNDER, max(high, _TINY) * _OVER


def _other_sizes(a: float, low: float, high: float) -> list[_Range]:
    """Where the other operand's size must lie, for one of size `a` to give one in the range."""
    if not a:
        return [(low, high) if low > 0 else (0, math.inf)]
    under, over = a * _UNDER, a * _OVER
    return [
        (max(low - over, under - high), max(high - under, over - low)),
        (low + under, high + over),
        (low / a, high / a),
        (low * a, high * a),
        (a / high, a / low if low > 0 else math.inf),
    ]
