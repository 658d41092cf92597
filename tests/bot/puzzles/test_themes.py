"""Each sentence is read as a player reads it, and what it claims is checked by brute force."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, islice, product
from random import Random

import pytest

from bot.i18n.words import LANGUAGES, Words, catalogue
from bot.play.endings import theme_name
from bot.puzzles.lessons import lesson_of
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level, ten
from solver.shapes.checking import read_answer
from tests.solver.shapes import brute as figures
from tests.solver.sticks import brute as boards
from tests.solver.ten.brute import OPERATIONS, halves

say = Words()
HANDS = {"make10": 400, "24": 400, "ticket": 300, "countdown": 25}  # so many of each level
BOARDS, FIGURES = {"matchstick": 40, "roman": 30, "largest": 20}, {"squares": 15, "triangles": 15}


def dealt(preset, level):
    count, its = (HANDS | BOARDS | FIGURES)[preset], PRESETS[preset]
    for puzzle in islice(its.puzzle.deal(level, Random(1), its.settled, ()), count):
        theme = lesson_of(puzzle).theme
        for words in map(Words, LANGUAGES):
            assert theme_name(words, theme.name) and "{" not in puzzle.theme_text(words, theme)
        yield puzzle, theme.name, puzzle.theme_text(say, theme).replace("−", "-")


@cache
def values(numbers, keep_order=False, is_whole=False):
    if len(numbers) == 1:
        return {Fraction(numbers[0])}
    found = set()
    for sides in halves(tuple(range(len(numbers))), keep_order):
        left, right = (values(tuple(numbers[i] for i in s), keep_order, is_whole) for s in sides)
        made = (OPERATIONS[s](a, b) for a, b, s in product(left, right, "+-*/") if b or s != "/")
        found |= {value for value in made if value.denominator == 1 or not is_whole}
    return found


def makes(numbers, value, any_of_them):
    sizes = range(1, len(numbers) + 1) if any_of_them else [len(numbers)]
    parts = (part for size in sizes for part in combinations(sorted(numbers), size))
    return any(value in values(part, is_whole=any_of_them) for part in parts)


def numbers_in(text):
    return [int(number) for number in re.findall(r"-?\d+", text)]


def less(numbers, used):
    assert Counter(used) <= Counter(numbers)
    return tuple((Counter(numbers) - Counter(used)).elements())


def check_hand(hand, name, text):
    numbers, target, any_of_them = hand.numbers, hand.target, hand.countdown
    claim = text.partition(", so ")[0]
    if through := re.search(r"goes through (-?\d+/\d+)", claim):
        steps = ten.solve(hand).solutions[0].steps()
        assert name == "fraction" and Fraction(through[1]) in [step.value for step in steps]
    elif name == "fraction":
        assert target not in values(numbers, hand.keep_order, is_whole=True)
        if joined := re.search(r"that (-?\d+) can be (divided|multiplied)", text):
            whole = Fraction(joined[1])
            needed = whole / target if joined[2] == "divided" else target / whole
            assert needed.denominator > 1 and splits(numbers, whole, needed, False)
    elif name == "cancel" and "already" in claim:
        assert target in numbers
    elif name == "cancel":
        kept, spare = map(numbers_in, re.split(r" can make \d+ without ", claim))
        assert not less(numbers, kept + spare) and makes(kept, target, False)
        assert {0, 1} & values(tuple(spare))
    elif name in {"factors", "overshoot"}:
        said, made, by = numbers_in(claim)
        assert said == target == (made * by if "×" in claim else Fraction(made, by))
        if re.search("you hold|one of your", text):
            assert makes(less(numbers, [by]), made, any_of_them)
        else:
            assert splits(numbers, made, by, any_of_them)
    elif name in {"product", "quotient", "make-one"}:
        part, made = re.search(
            r"([(\d][()\d +×÷-]*) = (-?\d+)", claim.rpartition("subtracting ")[2]
        ).groups()
        used, made = list(map(abs, numbers_in(part))), int(made)
        assert ("×" if name == "product" else "÷") in part and made in values(tuple(used))
        rest = int((re.search(r"make (-?\d+)", claim) or re.search(r"is (\d+) away", claim))[1])
        if "subtracting" in claim:
            assert rest - made == target
        elif name == "make-one":
            assert made == abs(rest - target) == 1
        else:
            assert abs(made - target) == rest > 0
        assert makes(less(numbers, used), abs(rest), any_of_them)
    else:
        kept, facts = map(numbers_in, text.split("add up to"))
        assert name == "sum" and sum(kept) == facts[0]
        assert any_of_them or set(less(numbers, kept)) <= {0, 1}
        if facts[1:]:
            total, extra, half = facts
            subtracted = (sum(part) for n in range(6) for part in combinations(kept, n))
            assert total - extra == target and 2 * half == extra and half in subtracted


def splits(numbers, first, second, any_of_them):
    parts = (part for size in range(1, len(numbers)) for part in combinations(numbers, size))
    return any(
        makes(part, first, False) and makes(less(numbers, part), second, any_of_them)
        for part in parts
    )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", HANDS)
def test_what_is_said_of_a_hand_is_true(preset, level):
    for puzzle, name, text in dealt(preset, level):
        check_hand(puzzle.hand, name, text)


def sticks_in(symbol, seven):
    return len(boards.cells_of(symbol + "=0", seven, False)[0][1])


def check_board(board, answer, name, text):
    task, equation = (board.taken, board.laid, board.seven), board.equation
    plain = boards.answers(equation, *task)
    if "no plain move works" in text:
        assert not plain and boards.is_true(answer, is_open=True)
        signs = [re.sub(r"\w", "", each) for each in (equation, answer)]
        assert {
            "sign-change": signs[0] != signs[1],
            "new-sign": len(signs[1]) > len(signs[0]),
            "used-up": len(answer) < len(equation),
            "eleven": answer.count("1") >= 2,
            "plus-four": "4" in answer and answer.count("+") < equation.count("+"),
            "two-equals": answer.count("=") == 2,
            "turned": not re.search("[347VL]", answer),
            "sign-letter": len(signs[1]) != len(signs[0]) or signs[0] != signs[1],
        }[name]
        return
    assert answer in plain
    if name == "hold-back":
        (start,) = map(str, numbers_in(text))
        assert start > answer[:2] and not any(number.startswith(start) for number in plain)
        return
    said = re.findall(r"(\S+) becomes ([^\s,]+)", text.replace("×", "*").replace("÷", "/"))
    before, after = (re.findall("[IVXL]+|.", each) for each in (equation, answer))
    real = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    if name == "sacrifice":
        assert said == [(old, new) for old, new in real if new < old] and real[0][1] > real[0][0]
        return
    olds, news = ("".join(each) for each in zip(*said, strict=True))
    gains = [
        sticks_in(new, board.seven) - sticks_in(old, board.seven)
        for old, new in said
        if (old + new).isdigit()
    ]
    assert (
        said == real
        and {
            "within": olds.isdigit() and not any(gains),
            "across": olds.isdigit() and any(gains),
            "sign": "+" in olds + news and "-" in olds + news,
            "add": not board.taken,
            "remove": not board.laid,
            "equals": "=" in olds,
            "letter": any(old.count(s) != new.count(s) for old, new in said for s in "VXL"),
            "one-moves": olds.replace("I", "") == news.replace("I", "")
            or sorted(olds) == sorted(news),
            "all-gain": all(new > old for old, new in said),
        }[name]
    )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", BOARDS)
def test_what_is_said_of_a_board_is_true(preset, level):
    count = (
        3 if (preset, level) == ("largest", Level.EXPERT) else None
    )  # four sticks are slow to try
    for puzzle, name, text in islice(dealt(preset, level), count):
        check_board(puzzle.board, puzzle.ideas()[0], name, text)


def cells_in(shape, cells):
    """By their middles, which lie between the shape's sticks on their own row."""

    def holds(x, y):
        crossings = [
            a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in shape if min(b, d) < y < max(b, d)
        ]
        return bool(crossings) and min(crossings) < x < max(crossings)

    def middle(cell):
        corners = {end for stick in cell for end in stick}
        return [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]

    return {cell for cell in cells if holds(*middle(cell))}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", FIGURES)
def test_what_is_said_of_a_figure_is_true(preset, level):
    for puzzle, name, text in dealt(preset, level):
        start, (taken, laid) = puzzle.figure.sticks, read_answer(puzzle.figure, puzzle.ideas()[0])
        end, (sizes, _) = start.difference(taken).union(laid), figures.room(preset, start)
        cells = [shape for shape, size in sizes.items() if size == 1]
        made = {shape: cells_in(shape, cells) for shape in sizes if shape <= end}
        large = [shape for shape in made if sizes[shape] > 1]
        hollow = [shape for shape in large if not made[shape] <= made.keys()]
        doubles = [
            stick
            for sticks, figure in ((taken, start), (laid, end))
            for stick in sticks
            if sum(stick in cell for cell in cells if cell <= figure) == 2
        ]
        overlaps = (
            made[a] & made[b] not in [set(), made[a], made[b]] for a, b in combinations(large, 2)
        )
        assert {
            "cells": not large and not doubles,
            "every-size": numbers_in(text) == [len(large)] and not hollow,
            "shared-side": doubles,
            "hollow": any([sizes[shape]] == numbers_in(text) for shape in hollow),
            "nested": any(made[inner] < made[outer] for inner in made for outer in hollow),
            "overlap": any(overlaps),
        }[name]


def test_every_theme_has_both_a_name_and_a_sentence():
    names, texts = (
        {k.partition(".")[2] for k in catalogue("en") if k.startswith(f"{group}.")}
        for group in ("theme-name", "theme")
    )
    assert names <= {text.removesuffix("_other") for text in texts}


def test_the_hand_that_needs_a_fraction_says_where_to_look():
    puzzle = puzzle_of("make10", "1,1,5,8=10;")
    assert puzzle.theme_text(say, puzzle.theme()) == (
        "no whole steps reach 10, so look for a fraction that 8 can be divided by."
    )


@pytest.mark.parametrize(
    ("preset", "code"),
    [
        ("make10", "4,9=10;fs"),
        ("make10", "1,2,3,6=0;"),
        ("make10", "1,2,3,4,5,6=10;"),
        ("largest", "508;m2c4s"),
        ("largest", "999;m1c4"),
        ("squares", "2x2.fff;r3k0"),
    ],
)
def test_a_members_own_puzzle_may_have_no_theme(preset, code):
    assert lesson_of(puzzle_of(preset, code)).theme is None


@pytest.mark.parametrize(
    ("preset", "code", "said"),
    [
        ("24", "1,1,3,8=24;", "3 and 8 can make 24 without 1 and 1"),
        ("24", "10,13,13,13=24;", "13 ÷ 13 = 1, and the other numbers make 23"),
        ("ticket", "0,5,6,8=10;o", "make 0, and subtracting 5 × (6 − 8) = −10 leaves 10"),
        ("matchstick", "5+7=9;m1c4", "4 and 7 have four"),
    ],
)
def test_a_sentence_names_what_would_have_helped(preset, code, said):
    puzzle = puzzle_of(preset, code)
    assert said in puzzle.theme_text(say, puzzle.theme())


@pytest.mark.parametrize(("code", "trick"), [("914;m1c4", "9111"), ("8-5=11;m1c4", "6-5=1/1")])
def test_a_trick_is_shown_unless_it_is_the_plain_answer_upside_down(code, trick):
    assert puzzle_of("matchstick", code).trick_answer() == trick
