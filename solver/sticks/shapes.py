"""What each symbol is made of. Every change between symbols follows from these shapes.

 aaa
f   b     A sign has the slots level, upright, upper, rising and falling.
 ggg
e   c
 ddd
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

Shape = frozenset[str]

DIGIT_SLOTS = tuple("abcdefg")
SIGN_SLOTS = ("level", "upright", "upper", "rising", "falling")
EMPTY: Shape = frozenset()

_DIGITS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abcf abcdefg abcdfg"
_SEVENS = {4: "abcf", 3: "abc"}
SIGNS: dict[str, Shape] = {
    "+": frozenset({"level", "upright"}),
    "-": frozenset({"level"}),
    "=": frozenset({"level", "upper"}),
    "*": frozenset({"rising", "falling"}),
    "/": frozenset({"rising"}),
}


class Trick(StrEnum):
    SIGN_CHANGE = "sign-change"
    LEADING_MINUS = "leading-minus"
    NEW_ONE = "new-one"
    NEW_SIGN = "new-sign"
    USED_UP = "used-up"
    ELEVEN = "eleven"
    OTHER_SIX = "other-six"
    OTHER_SEVEN = "other-seven"
    OTHER_NINE = "other-nine"


class Reading(NamedTuple):
    """A shape, the text that it reads as, and the trick that allows it."""

    shape: Shape
    text: str
    trick: Trick | None = None


@cache
def shapes(seven: int) -> dict[str, Shape]:
    digits = {str(digit): frozenset(slots) for digit, slots in enumerate(_DIGITS.split())}
    return digits | {"7": frozenset(_SEVENS[seven])} | SIGNS


def other_seven(seven: int) -> int:
    return 3 if seven == 4 else 4


def slots(symbol: str) -> tuple[str, ...]:
    return SIGN_SLOTS if symbol in SIGNS else DIGIT_SLOTS


@cache
def readings(symbol: str, seven: int) -> tuple[Reading, ...]:
    """All that a cell holding `symbol` may end as, under open rules. A gap holds ''."""
    shape = shapes(seven)
    if not symbol:
        new_signs = (Reading(SIGNS[sign], sign, Trick.NEW_SIGN) for sign in SIGNS)
        return Reading(EMPTY, ""), Reading(shape["1"], "1", Trick.NEW_ONE), *new_signs
    used_up = Reading(EMPTY, "", Trick.USED_UP)
    if symbol in SIGNS:
        classic = "+-" if symbol in "+-" else symbol
        signs = (Reading(SIGNS[s], s, None if s in classic else Trick.SIGN_CHANGE) for s in SIGNS)
        return *signs, used_up
    return (
        *(Reading(shape[digit], digit) for digit in "0123456789"),
        Reading(frozenset("bcef"), "11", Trick.ELEVEN),
        Reading(shape["6"] - {"a"}, "6", Trick.OTHER_SIX),
        Reading(shapes(other_seven(seven))["7"], "7", Trick.OTHER_SEVEN),
        Reading(shape["9"] - {"d"}, "9", Trick.OTHER_NINE),
        used_up,
    )
