"""Exact arithmetic that can run backwards.

A value is a pair of integers in lowest terms, which is several times faster than `Fraction`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import gcd

Value = tuple[int, int]
Inverse = Callable[[Value, Value], tuple[Value, ...] | None]

ZERO: Value = (0, 1)
ONE: Value = (1, 1)


@dataclass(frozen=True, eq=False, slots=True)
class Operator:
    """`apply` gives None where it is undefined.

    `lefts(result, right)` and `rights(result, left)` give the missing operand,
    or None when endlessly many would do, as in `0 × ? = 0`.
    """

    symbol: str
    apply: Callable[[Value, Value], Value | None]
    lefts: Inverse
    rights: Inverse
    commutes: bool = False

    def missing(
        self, result: Value, known: Value, on_left: bool, pool: Callable[[], Iterable[Value]]
    ) -> Iterable[Value]:
        """The operands that go with `known`, drawn from `pool` if they cannot be worked out."""
        if on_left:
            found = self.rights(result, known)
            return [v for v in pool() if self.apply(known, v) == result] if found is None else found
        found = self.lefts(result, known)
        return [v for v in pool() if self.apply(v, known) == result] if found is None else found


def add(a: Value, b: Value) -> Value:
    top, bottom = a[0] * b[1] + b[0] * a[1], a[1] * b[1]
    common = gcd(top, bottom)
    return top // common, bottom // common


def subtract(a: Value, b: Value) -> Value:
    top, bottom = a[0] * b[1] - b[0] * a[1], a[1] * b[1]
    common = gcd(top, bottom)
    return top // common, bottom // common


def multiply(a: Value, b: Value) -> Value:
    top, bottom = a[0] * b[0], a[1] * b[1]
    common = gcd(top, bottom)
    return top // common, bottom // common


def divide(a: Value, b: Value) -> Value | None:
    top, bottom = a[0] * b[1], a[1] * b[0]
    if not bottom:
        return None
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // common, bottom // common


def _addends(total: Value, known: Value) -> tuple[Value, ...]:
    return (subtract(total, known),)


def _factors(product: Value, known: Value) -> tuple[Value, ...] | None:
    if factor := divide(product, known):
        return (factor,)
    return () if product[0] else None


def _dividends(quotient: Value, divisor: Value) -> tuple[Value, ...]:
    return (multiply(quotient, divisor),) if divisor[0] else ()


def _divisors(quotient: Value, dividend: Value) -> tuple[Value, ...] | None:
    if not dividend[0]:
        return () if quotient[0] else None
    divisor = divide(dividend, quotient)
    return (divisor,) if divisor else ()


ADD = Operator("+", add, _addends, _addends, commutes=True)
SUBTRACT = Operator("-", subtract, lambda r, b: (add(r, b),), lambda r, a: (subtract(a, r),))
MULTIPLY = Operator("*", multiply, _factors, _factors, commutes=True)
DIVIDE = Operator("/", divide, _dividends, _divisors)
BASIC = {operator.symbol: operator for operator in (ADD, SUBTRACT, MULTIPLY, DIVIDE)}
