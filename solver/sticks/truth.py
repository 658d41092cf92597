"""Equations as text: whether one is well made, and whether it is true."""

import re

from solver.arithmetic import ADD, BASIC, ZERO, Value
from solver.sticks.numerals import in_digits

_NUMBER = r"(?:0|[1-9][0-9]*)"
_SIDE = rf"(?:\+|-(?!0))?{_NUMBER}(?:[-+*/]{_NUMBER})*"
_EQUATION = re.compile(f"{_SIDE}(?:={_SIDE}){{1,2}}")
_FLAWS = {
    "no-equals": "^[^=]*$",
    "many-equals": "=.*=.*=",
    "two-signs": "[-+*/][-+*/=]|=[*/=]",
    "loose-sign": "^[*/=]|[-+*/=]$",
    "leading-zero": r"(?<!\d)0\d",
    "minus-zero": "(?:^|=)-0",
    "bad-numeral": r"\?",
}


def is_well_made(equation: str) -> bool:
    """It may still need tricks, such as a second `=`."""
    return bool(_EQUATION.fullmatch(equation) or _EQUATION.fullmatch(in_digits(equation)))


def flaw_in(equation: str) -> str:
    """The first rule of form that it breaks."""
    found = (flaw for flaw, sign in _FLAWS.items() if re.search(sign, in_digits(equation)))
    return next(found, "loose-sign")


def is_true(equation: str) -> bool:
    if not is_well_made(equation):
        return False
    first, *rest = values_of(equation)
    return first is not None and all(value == first for value in rest)


def values_of(equation: str) -> list[Value | None]:
    """Of each side. None if it divides by zero."""
    return list(
        map(_value_of, (equation if equation[-1].isdigit() else in_digits(equation)).split("="))
    )


def _value_of(side: str) -> Value | None:
    total: Value | None = ZERO
    for term in re.findall(r"[-+]?[^-+]+", side):
        first, *rest = re.split(r"([*/])", term)
        value: Value | None = (int(first), 1)
        for sign, number in zip(rest[::2], rest[1::2], strict=True):
            value = value and BASIC[sign].apply(value, (int(number), 1))
        total = total and value and ADD.apply(total, value)
    return total
