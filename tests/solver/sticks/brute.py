"""A slow solver that shares nothing with the real one: it moves sticks, then reads the board."""

import re
from fractions import Fraction
from itertools import combinations

DIGITS = {"abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5"}
DIGITS |= {"acdefg": "6", "abcdefg": "8", "abcdfg": "9"}
SIGNS = {"hv": "+", "h": "-", "hu": "=", "rs": "*", "r": "/"}
SEVENS = {4: "abcf", 3: "abc"}


def cells_of(equation, seven, is_open):
    """For each cell: its slots, those that hold a stick, and what each shape reads as there."""
    digits = DIGITS | {SEVENS[seven]: "7"}
    tricks = {"bcef": "11", "cdefg": "6", "abcfg": "9", "abc": "7", "abcf": "7", "": ""}
    gap = [("bchrsuv", "", SIGNS | {"bc": "1", "": ""})] * is_open
    cells = list(gap)
    for symbol in equation:
        shape = next(shape for shape, text in (digits | SIGNS).items() if text == symbol)
        if symbol.isdigit():
            cells += [("abcdefg", shape, digits | tricks if is_open else digits), *gap]
        else:
            classic = {"hv": "+", "h": "-"} if symbol in "+-" else {shape: symbol}
            cells += [("hrsuv", shape, SIGNS | {"": ""} if is_open else classic), *gap]
    return cells


def side_value(side):
    numbers = re.split(r"[-+*/]", side.removeprefix("-"))
    if any(
        not number or (number[0] == "0" and len(number) > 1) for number in numbers
    ) or side.startswith("-0"):
        return None
    terms = [Fraction(numbers[0]) * (-1 if side[0] == "-" else 1)]
    for sign, number in zip(re.findall(r"[-+*/]", side[1:]), map(int, numbers[1:]), strict=True):
        if sign in "+-":
            terms.append(Fraction(number if sign == "+" else -number))
        elif sign == "*":
            terms[-1] *= number
        elif number:
            terms[-1] /= number
        else:
            return None
    return sum(terms)


def is_true(text):
    sides = [side_value(side) for side in text.split("=")]
    return len(sides) == 2 and sides[0] is not None and sides[0] == sides[1]


def boards(equation, taken, laid, seven=4, is_open=False):
    """What the board reads after each way to move the sticks, or None."""
    cells = cells_of(equation, seven, is_open)
    full = [(at, slot) for at, (_, shape, _) in enumerate(cells) for slot in shape]
    empty = [
        (at, slot)
        for at, (slots, shape, _) in enumerate(cells)
        for slot in slots
        if slot not in shape
    ]
    for sources in combinations(full, taken):
        for destinations in combinations(empty, laid):
            shapes = [shape for _, shape, _ in cells]
            for at, slot in sources + destinations:
                shapes[at] = "".join(sorted(set(shapes[at]) ^ {slot}))
            symbols = [cell[2].get(shape) for cell, shape in zip(cells, shapes, strict=True)]
            yield None if None in symbols else "".join(symbols)


def answers(*puzzle, **rules):
    return {text for text in boards(*puzzle, **rules) if text and is_true(text)}
