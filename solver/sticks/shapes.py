"""What each symbol is made of. Every change between symbols follows from these shapes.

 aaa
f   b     A sign has the slots level, upright, upper, rising and falling; a + also has the
 ggg      slant that makes it a 4. Roman letters share the signs' slots, with a foot for L
e   c     and an arm for V. A gap has room for a second and a third I.
 ddd
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

Shape = frozenset[str]

# A slot's place in this order is in buttons and addresses: add new ones at the end.
SLOTS = (
    *"abcdefg",
    *("level", "upright", "upper", "rising", "falling"),
    *("slant", "foot", "arm", "second", "third"),
)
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
LETTERS: dict[str, Shape] = {
    "I": frozenset({"upright"}),
    "V": frozenset({"falling", "arm"}),
    "X": frozenset({"falling", "rising"}),
    "L": frozenset({"upright", "foot"}),
}
_UPSIDE_DOWN = dict(zip("0125689IX+-*/=", "0125986IX+-*/=", strict=True))


class Genre(StrEnum):
    """What a board shows: a sum in digits, a sum in Roman numerals, or a number."""

    DIGITS = "digits"
    ROMAN = "roman"
    NUMBER = "number"  # digits alone, to be made as large or as small as can be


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
    PLUS_FOUR = "plus-four"
    LEFT_ONE = "left-one"
    LEADING_PLUS = "leading-plus"
    TWO_EQUALS = "two-equals"
    TURNED = "turned"
    SIGN_LETTER = "sign-letter"


SPELLINGS = {Trick.OTHER_SIX, Trick.OTHER_SEVEN, Trick.OTHER_NINE, Trick.LEFT_ONE}  # no insight


class Reading(NamedTuple):
    """A shape, the text that it reads as, and the trick that allows it."""

    shape: Shape
    text: str
    trick: Trick | None = None


@cache
def shapes(seven: int) -> dict[str, Shape]:
    digits = {str(digit): frozenset(slots) for digit, slots in enumerate(_DIGITS.split())}
    return digits | {"7": frozenset(_SEVENS[seven])} | SIGNS | LETTERS


def other_seven(seven: int) -> int:
    return 3 if seven == 4 else 4


def upside_down(text: str) -> str | None:
    """None if some symbol would not read."""
    if not set(text) <= _UPSIDE_DOWN.keys():
        return None
    return "".join(map(_UPSIDE_DOWN.__getitem__, reversed(text)))


@cache
def slots(symbol: str, genre: Genre) -> tuple[str, ...]:
    used = {slot for reading in readings(symbol, 4, genre) for slot in reading.shape}
    return tuple(slot for slot in SLOTS if slot in used)


@cache
def readings(symbol: str, seven: int, genre: Genre) -> tuple[Reading, ...]:
    """All that a cell holding `symbol` may end as, under open rules. A gap holds ''."""
    if genre == Genre.ROMAN:
        return _roman_readings(symbol)
    shape = shapes(seven)
    if not symbol:
        signs = SIGNS if genre == Genre.DIGITS else ()
        new_signs = (Reading(SIGNS[sign], sign, Trick.NEW_SIGN) for sign in signs)
        return Reading(EMPTY, ""), Reading(shape["1"], "1", Trick.NEW_ONE), *new_signs
    used_up = Reading(EMPTY, "", Trick.USED_UP)
    if symbol in SIGNS:
        classic = "+-" if symbol in "+-" else symbol
        row = [Reading(SIGNS[s], s, None if s in classic else Trick.SIGN_CHANGE) for s in SIGNS]
        if symbol == "+":
            row.append(Reading(SIGNS["+"] | {"slant"}, "4", Trick.PLUS_FOUR))
        return *row, used_up
    return (
        *(Reading(shape[digit], digit) for digit in "0123456789"),
        Reading(frozenset("bcef"), "11", Trick.ELEVEN),
        Reading(shape["6"] - {"a"}, "6", Trick.OTHER_SIX),
        Reading(shapes(other_seven(seven))["7"], "7", Trick.OTHER_SEVEN),
        Reading(shape["9"] - {"d"}, "9", Trick.OTHER_NINE),
        Reading(frozenset("ef"), "1", Trick.LEFT_ONE),
        used_up,
    )


def _roman_readings(symbol: str) -> tuple[Reading, ...]:
    signs = {sign: SIGNS[sign] for sign in "+-="}
    if not symbol:
        ones = (Reading(frozenset(("upright", "second", "third")[:n]), "I" * n) for n in range(4))
        return *ones, *(Reading(shape, sign, Trick.NEW_SIGN) for sign, shape in signs.items())
    own, others = (signs, LETTERS) if symbol in signs else (LETTERS, signs)
    return (
        *(Reading(shape, text) for text, shape in own.items()),
        *(Reading(shape, text, Trick.SIGN_LETTER) for text, shape in others.items()),
        Reading(EMPTY, "", None if symbol == "I" else Trick.USED_UP),
    )
