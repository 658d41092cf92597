"""Hands to play."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random

from solver.results import Level
from solver.ten.grading import grade, needs_insight
from solver.ten.puzzle import Puzzle

Hand = tuple[int, ...]

_DIGITS, _CARDS = range(10), range(1, 14)
_LARGER = range(1, 16)  # the fewest that give each level a year of hands to 10


def deal(
    level: Level,
    random: Random,
    *,
    target: int = 10,
    keep_order: bool = False,
    avoid: Container[str] = (),
) -> Iterator[Puzzle]:
    """Every solvable hand of the level once, in random order, but for the codes in `avoid`.

    Hands are four cards from 1 to 13, or in order four digits. For 10, the hands of digits come
    first, and numbers up to 15 last. In each of those decks, expert hands with an insight lead.
    """
    for deck in _decks(target, keep_order):
        random.shuffle(deck)
        others = []
        for hand in deck:
            its_level, leads = _standing(hand, target, keep_order)
            if its_level != level or (puzzle := Puzzle(hand, target, keep_order)).code in avoid:
                continue
            if leads:
                yield puzzle
            else:
                others.append(puzzle)
        yield from others


def _decks(target: int, keep_order: bool) -> Iterator[list[Hand]]:
    if keep_order:
        tickets: list[Hand] = [*product(_DIGITS, repeat=4)]
        yield tickets
        return
    earlier: set[Hand] = set()
    for numbers in (_DIGITS, _CARDS, _LARGER) if target == 10 else (_CARDS,):
        deck: list[Hand] = [
            hand for hand in combinations_with_replacement(numbers, 4) if hand not in earlier
        ]
        earlier.update(deck)
        yield deck


@lru_cache(maxsize=16_384)  # the last hands of a level are found only by passing all the others
def _standing(hand: Hand, target: int, keep_order: bool) -> tuple[Level | None, bool]:
    """Its level, and whether it may lead its deck."""
    difficulty = grade(puzzle := Puzzle(hand, target, keep_order))
    level = difficulty.level if difficulty else None
    return level, level != Level.EXPERT or needs_insight(puzzle)
