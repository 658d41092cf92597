"""Equations as text: whether one is well made, and whether it is true."""

import re

from solver.arithmetic import ADD, BASIC, ZERO, Value

_NUMBER = r"(?:0|[1-9][0-9]*)"
_SIDE = rf"(?:-(?!0))?{_NUMBER}(?:[-+*/]{_NUMBER})*"
_EQUATION = re.compile(f"{_SIDE}={_SIDE}")


def is_well_made(equation: str) -> bool:
    """One `=`, no leading zero, no `−0`, and no two signs together but `=−`."""
    return bool(_EQUATION.fullmatch(equation))


def flaw_in(equation: str) -> str:
    """The first rule of form that it breaks."""
    flaws = {
        "no-equals": "^[^=]*$",
        "many-equals": "=.*=",
        "two-signs": "[-+*/][-+*/=]|=[+*/]",
        "loose-sign": "^[+*/=]|[-+*/=]$",
        "leading-zero": r"(?<!\d)0\d",
        "minus-zero": "(?:^|=)-0",
    }
    return next((flaw for flaw, sign in flaws.items() if re.search(sign, equation)), "loose-sign")


def is_true(equation: str) -> bool:
    if not is_well_made(equation):
        return False
    left, right = map(value_of, equation.split("="))
    return left is not None and left == right


def value_of(side: str) -> Value | None:
    """None if it divides by zero."""
    total: Value | None = ZERO
    for term in re.findall(r"[-+]?[^-+]+", side):
        first, *rest = re.split(r"([*/])", term)
        value: Value | None = (int(first), 1)
        for sign, number in zip(rest[::2], rest[1::2], strict=True):
            value = value and BASIC[sign].apply(value, (int(number), 1))
        total = total and value and ADD.apply(total, value)
    return total
