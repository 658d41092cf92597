"""When two solutions are one idea: the same core is left once the padding is gone.

Padding is whatever adds 0 or multiplies by 1, such as `+ 7 − 7`, `× 7 ÷ 7` or `× (8 − 7)`.
A core knows only sizes: the signs in it follow from the values.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import combinations
from typing import NamedTuple

from solver.arithmetic import ONE, ZERO, Value, add, multiply
from solver.ten.expression import Expression


class Core(NamedTuple):
    """Each of `parts` is a direction, + and × being 1 and − and ÷ being −1, and a core."""

    symbol: str
    size: Value
    parts: tuple[tuple[int, "Core"], ...] = ()


class _Chain(NamedTuple):
    symbol: str
    neutral: Value
    combine: Callable[[Value, Value], Value]
    invert: Callable[[Value], Value]


_SUM = _Chain("+", ZERO, add, lambda value: (-value[0], value[1]))
_PRODUCT = _Chain("*", ONE, multiply, lambda value: (value[1], value[0]))


@lru_cache(maxsize=4096)  # solutions share most of their parts
def core(expression: Expression) -> Core:
    symbol, operands, (top, bottom), _ = expression
    size = abs(top), bottom
    cores = [core(operand) for operand in operands]
    if symbol == "neg":
        return cores[0]
    if symbol in {"+", "-"}:
        flip = -1 if top < 0 else 1
        left, right = (-flip if operand.pair[0] < 0 else flip for operand in operands)
        right *= 1 if symbol == "+" else -1
        return _chain(_SUM, size, [(left, cores[0]), (right, cores[1])])
    if symbol in {"*", "/"}:
        if not top:
            return min(part for part in cores if part.size == ZERO)
        return _chain(_PRODUCT, size, [(1, cores[0]), (1 if symbol == "*" else -1, cores[1])])
    if symbol and cores[0].size == size:  # x¹, 1ˣ
        return cores[0]
    return Core(symbol, size, tuple((1, part) for part in cores))


def _chain(chain: _Chain, size: Value, operands: list[tuple[int, Core]]) -> Core:
    kept = [part for part in operands if part[1].size != chain.neutral] or [(1, operands[0][1])]
    parts: list[tuple[int, Core]] = []
    for direction, operand in kept:
        inner = operand.parts if operand.symbol == chain.symbol else ((1, operand),)
        parts += [(direction * within, part) for within, part in inner]
    parts.sort()
    while padding := _padding(chain, parts):
        for part in padding:
            parts.remove(part)
    if len(parts) == 1 and parts[0][1].size == size:
        return parts[0][1]
    if len(parts) > 1:  # the 1 of `1 ÷ x` is padding too, once x is turned over again
        parts = [part for part in parts if part[1].size != chain.neutral]
    if size == chain.neutral:  # a − b and b − a are both 0
        parts = min(parts, sorted((-direction, part) for direction, part in parts))
    return Core(chain.symbol, size, tuple(parts))


def _padding(chain: _Chain, parts: list[tuple[int, Core]]) -> list[tuple[int, Core]]:
    """The fewest parts, short of all, that cancel each other."""
    if len(parts) < 3 or parts[0][0] == parts[-1][0]:
        return []
    values = [part.size if direction > 0 else chain.invert(part.size) for direction, part in parts]
    for count in range(2, len(parts)):
        for chosen in combinations(range(len(parts)), count):
            if reduce(chain.combine, [values[i] for i in chosen]) == chain.neutral:
                return [parts[i] for i in chosen]
    return []
