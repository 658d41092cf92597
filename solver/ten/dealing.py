"""Hands to play."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from solver.results import Level
from solver.ten.grading import grade
from solver.ten.puzzle import Puzzle


def deal(
    level: Level, random: Random, *, target: int = 10, avoid: Container[str] = ()
) -> Iterator[Puzzle]:
    """Every solvable hand of the level once, in random order, but for the codes in `avoid`.

    Hands are four cards from 1 to 13. For 10, the classic hands of four digits come first.
    """
    digits = list(combinations_with_replacement(range(10), 4)) if target == 10 else []
    cards = list(combinations_with_replacement(range(1, 14), 4))
    random.shuffle(digits)
    random.shuffle(cards)
    for hand in dict.fromkeys(digits + cards):
        puzzle = Puzzle(hand, target)
        if puzzle.code not in avoid and _level_of(hand, target) == level:
            yield puzzle


@lru_cache(maxsize=8_192)  # the last hands of a level are found only by passing all the others
def _level_of(hand: tuple[int, ...], target: int) -> Level | None:
    difficulty = grade(Puzzle(hand, target))
    return difficulty.level if difficulty else None
