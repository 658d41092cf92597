"""From what someone typed to a puzzle."""

import re
from collections.abc import Iterable

from solver.normalise import excerpt, plain
from solver.results import BadInput
from solver.ten.puzzle import Puzzle, house_rules

CARDS = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
_TARGET_MARK = re.compile(r"=>?|->|→|\b(?:to|make|target):?(?![a-z])")
_DIGITS = re.compile(r"\d{3,}|\d\d[-/]\d\d")
_SEPARATORS = re.compile(r"[\s,;/・()\[\]{}]+|(?<=\w)-(?=\w)|(?<=\s)-(?=\s)")


def read(
    typed: str,
    *,
    target: int | None = None,
    keep_order: bool = False,
    allow: Iterable[str] | str = (),
    countdown: bool = False,
) -> Puzzle:
    """Read `7 7 8 9`, `7789`, `A 5 J K` or `3 3 8 8 = 24`. The target is 10 unless said."""
    hand, *goal = _TARGET_MARK.split(plain(typed), maxsplit=1)
    if goal:
        typed_target = read_target(goal[0])
        if target not in {None, typed_target}:
            raise BadInput("two-targets", first=typed_target, second=target)
        target = typed_target
    if allow and isinstance(allow, str):
        allow = re.findall(r"[^\s,;+]+", plain(allow))
    numbers = _numbers(hand.strip(" ()[]"))
    return Puzzle(
        numbers, 10 if target is None else target, keep_order, house_rules(allow), countdown
    )


def read_target(typed: str) -> int:
    text = plain(typed)
    if not re.fullmatch(r"[-+]?(\d+|\d{1,3}(,\d{3})+)", text):
        raise BadInput("bad-target", text=excerpt(text))
    return int(text.replace(",", ""))


def may_mean_digits(puzzle: Puzzle) -> bool:
    """Whether the hand looks like a number plate, `12 36`, that was meant as four digits."""
    return len(puzzle.numbers) == 2 and all(10 <= number <= 99 for number in puzzle.numbers)


def _numbers(hand: str) -> tuple[int, ...]:
    if _DIGITS.fullmatch(hand):
        return tuple(int(digit) for digit in hand if digit.isdigit())
    return tuple(_number(word) for word in _SEPARATORS.split(hand) if word)


def _number(word: str) -> int:
    if word in CARDS:
        return CARDS[word]
    if re.fullmatch(r"\d+", word):
        return int(word)
    if re.fullmatch(r"-[\d.]+", word):
        raise BadInput("negative-number")
    if re.fullmatch(r"\d*\.\d+", word):
        raise BadInput("not-whole", text=excerpt(word))
    raise BadInput("not-a-number", text=excerpt(word))
