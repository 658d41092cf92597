"""A slow solver that shares nothing with the real one: it moves sticks, then reads the board."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations

DIGITS = {"abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5"}
DIGITS |= {"acdefg": "6", "abcdefg": "8", "abcdfg": "9"}
TRICKS = {"bcef": "11", "cdefg": "6", "abcfg": "9", "abc": "7", "abcf": "7", "ef": "1", "": ""}
SIGNS = {"hv": "+", "h": "-", "hu": "=", "rs": "*", "r": "/"}
SEVENS = {4: "abcf", 3: "abc"}
LETTERS, ROMAN_SIGNS = {"v": "I", "as": "V", "rs": "X", "fv": "L"}, {"hv": "+", "h": "-", "hu": "="}
ONES = {"": "", "v": "I", "vw": "II", "vwx": "III"}


def numeral(number):
    text = "I" * number
    for long, short in ("I" * 5, "V"), ("VV", "X"), ("X" * 5, "L"), ("VIIII", "IX"), ("IIII", "IV"):
        text = text.replace(long, short)
    return text.replace("XXXX", "XL")


NUMERALS = {numeral(number): str(number) for number in range(1, 90)}


def cells_of(equation, seven, is_open):
    """For each cell: its slots, those that hold a stick, and what each shape reads as there."""
    if not re.search(r"\d", equation):
        return roman_cells(equation, is_open)
    digits = DIGITS | {SEVENS[seven]: "7"}
    signs = SIGNS if "=" in equation else {}
    gap = [("bchrsuv" if signs else "bc", "", signs | {"bc": "1", "": ""})] * is_open
    cells = list(gap)
    for symbol in equation:
        shape = next(shape for shape, text in (digits | SIGNS).items() if text == symbol)
        if symbol.isdigit():
            cells += [("abcdefg", shape, digits | TRICKS if is_open else digits), *gap]
        else:
            classic = {"hv": "+", "h": "-"} if symbol in "+-" else {shape: symbol}
            tricks = SIGNS | {"": ""} | ({"hvz": "4"} if symbol == "+" else {})
            cells += [("hrsuvz", shape, tricks if is_open else classic), *gap]
    return cells


def roman_cells(equation, is_open):
    gap = ("huvwx", "", ONES | ROMAN_SIGNS if is_open else ONES)
    cells = [gap]
    for symbol in equation:
        shape = next(shape for shape, text in (LETTERS | ROMAN_SIGNS).items() if text == symbol)
        classic = ROMAN_SIGNS if symbol in "+-=" else LETTERS | ({"": ""} if symbol == "I" else {})
        cells += [("afhrsuv", shape, LETTERS | ROMAN_SIGNS | {"": ""} if is_open else classic), gap]
    return cells


def side_value(side):
    body = side[1:] if side[:1] in ("-", "+") else side
    numbers = re.split(r"[-+*/]", body)
    if side.startswith("-0") or not all(re.fullmatch("0|[1-9][0-9]*", n) for n in numbers):
        return None
    terms = [Fraction(numbers[0]) * (-1 if side[0] == "-" else 1)]
    for sign, number in zip(re.findall(r"[-+*/]", body), map(int, numbers[1:]), strict=True):
        if sign in "+-":
            terms.append(Fraction(number if sign == "+" else -number))
        elif sign == "*":
            terms[-1] *= number
        elif number:
            terms[-1] /= number
        else:
            return None
    return sum(terms)


def is_true(text, is_open=False):
    text = re.sub("[IVXL]+", lambda run: NUMERALS.get(run[0], "?"), text)
    sides = [side_value(side) for side in text.split("=")]
    is_equal = sides[0] is not None and len(set(sides)) == 1
    return is_equal and 2 <= len(sides) <= 2 + is_open


@cache
def toggled(shape, slot):
    return "".join(sorted(set(shape) ^ {slot}))


def boards(equation, taken, laid, seven=4, is_open=False):
    """What the board reads after each way to move the sticks, or None."""
    cells = cells_of(equation, seven, is_open)
    full = [(at, slot) for at, (_, shape, _) in enumerate(cells) for slot in shape]
    empty = [
        (at, slot)
        for at, (slots, shape, reads) in enumerate(cells)
        for slot in slots
        if slot not in shape and any(slot in known for known in reads)
    ]
    start, meanings = [shape for _, shape, _ in cells], [reads for *_, reads in cells]
    for sources in combinations(full, taken):
        for destinations in combinations(empty, laid):
            shapes = start.copy()
            for at, slot in sources + destinations:
                shapes[at] = toggled(shapes[at], slot)
            symbols = list(map(dict.get, meanings, shapes))
            text = None if None in symbols else "".join(symbols)
            yield text
            if is_open and text and not re.search("[347VL]", text):
                yield text[::-1].translate(str.maketrans("69", "96"))


def answers(equation, taken, laid, seven=4, is_open=False):
    found = {text for text in boards(equation, taken, laid, seven, is_open) if text}
    if "=" not in equation:
        return {text for text in found if text == str(int(text))}
    return {
        text for text in found if is_true(text, is_open) and (is_open or "=+" not in f"={text}")
    }
