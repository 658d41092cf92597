"""Roman numerals in standard form, from I to LXXXIX."""

import re

from solver.arithmetic import Operator, Value

_TENS = "", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX"
_UNITS = "", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"

NUMERALS = {n: _TENS[n // 10] + _UNITS[n % 10] for n in range(1, 90)}
VALUES: dict[str, Value] = {numeral: (n, 1) for n, numeral in NUMERALS.items()}

# The start and the end of a standard numeral are standard too, so values stand for their letters.
_WHOLES = {
    (VALUES[numeral[:at]], VALUES[numeral[at:]]): value
    for numeral, value in VALUES.items()
    for at in range(1, len(numeral))
}
_STARTS = {(whole, end): (start,) for (start, end), whole in _WHOLES.items()}
_ENDS = {(whole, start): (end,) for (start, end), whole in _WHOLES.items()}

APPEND_LETTERS = Operator(
    "",
    lambda start, end: _WHOLES.get((start, end)),
    lambda whole, end: _STARTS.get((whole, end), ()),
    lambda whole, start: _ENDS.get((whole, start), ()),
)


def in_digits(text: str) -> str:
    """A numeral that is not standard becomes `?`."""
    return re.sub("[IVXL]+", lambda run: str(VALUES.get(run[0], "?")[0]), text)


def in_letters(text: str) -> str:
    return re.sub(r"\d+", lambda run: NUMERALS.get(int(run[0]), run[0]), text)
