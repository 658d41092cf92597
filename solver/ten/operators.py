"""The operators that house rules add, all exact and bounded."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from solver.arithmetic import BASIC, ONE, ZERO, Operator, Value, multiply

MAX_SIZE = 10**12  # of the top and bottom of what a power or a root takes and gives
MAX_FACTORIAL = 12
_MAX_EXPONENT = MAX_SIZE.bit_length()  # even 2 to this power is past MAX_SIZE
_FACTORIAL_OF = {(n, 1): (math.factorial(n), 1) for n in range(MAX_FACTORIAL + 1)}


@dataclass(frozen=True, eq=False, slots=True)
class Unary:
    """`apply` gives None where it is undefined; `sources` runs it backwards."""

    symbol: str
    apply: Callable[[Value], Value | None]
    sources: Callable[[Value], tuple[Value, ...]]


def fits(value: Value) -> bool:
    return abs(value[0]) <= MAX_SIZE and value[1] <= MAX_SIZE


def root(value: Value, degree: int) -> Value | None:
    if degree == 1 or value in {ZERO, ONE}:
        return value
    if value[0] < 0 or degree > _MAX_EXPONENT or not fits(value):
        return None
    top, bottom = round(value[0] ** (1 / degree)), round(value[1] ** (1 / degree))
    return (top, bottom) if (top**degree, bottom**degree) == value else None


def power(base: Value, exponent: Value) -> Value | None:
    times, degree = exponent
    rooted = root(base, degree) if fits(base) else None
    if rooted is None or (rooted == ZERO and times <= 0):
        return None
    top, bottom = rooted
    if abs(top) <= 1 and bottom == 1:
        return top ** (2 + times % 2), 1
    if abs(times) > _MAX_EXPONENT:
        return None
    if times < 0:
        top, bottom = (bottom, top) if top > 0 else (-bottom, -top)
    result = top ** abs(times), bottom ** abs(times)
    return result if fits(result) else None


def _bases(result: Value, exponent: Value) -> tuple[Value, ...] | None:
    times, degree = exponent
    if not times:
        return None if result == ONE else ()
    size = power((abs(result[0]), result[1]), (degree if times > 0 else -degree, abs(times)))
    if size is None:
        return ()
    return tuple(base for base in {size, _negate(size)} if power(base, exponent) == result)


def _exponents(result: Value, base: Value) -> tuple[Value, ...] | None:
    if abs(base[0]) <= 1 and base[1] == 1:
        return None if result in {base, multiply(base, base)} else ()
    if result == ONE:
        return (ZERO,) if fits(base) else ()
    if not result[0] or not fits(result) or not fits(base):
        return ()
    if math.gcd(result[0] * result[1], base[0] * base[1]) == 1:
        return ()
    # Logarithms only guess the exponent; `power` confirms it exactly.
    guess = Fraction(_log(result) / _log(base)).limit_denominator(_MAX_EXPONENT)
    exponent = guess.numerator, guess.denominator
    return (exponent,) if power(base, exponent) == result else ()


def _log(value: Value) -> float:
    return math.log1p((abs(value[0]) - value[1]) / value[1])


def _negate(value: Value) -> Value:
    return -value[0], value[1]


def _squares(value: Value) -> tuple[Value, ...]:
    square = multiply(value, value)
    return (square,) if value[0] >= 0 and fits(square) else ()


def _factorial_sources(value: Value) -> tuple[Value, ...]:
    return tuple(n for n, factorial in _FACTORIAL_OF.items() if factorial == value)


POWER = Operator("^", power, _bases, _exponents)
NEGATE = Unary("neg", _negate, lambda value: (_negate(value),))
SQUARE_ROOT = Unary("sqrt", lambda value: root(value, 2), _squares)
FACTORIAL = Unary("!", _FACTORIAL_OF.get, _factorial_sources)

BINARY = BASIC | {POWER.symbol: POWER}
UNARY = {unary.symbol: unary for unary in (NEGATE, SQUARE_ROOT, FACTORIAL)}
