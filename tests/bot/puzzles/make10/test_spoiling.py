from random import Random

import pytest

from bot.puzzles.limits import SHARED
from bot.puzzles.make10 import spoiling
from bot.puzzles.make10.puzzle import Make10
from solver import ten


@pytest.mark.parametrize(
    ("expression", "holds"),
    [
        ("(1/9+1)*9+2", True),
        ("2*9*(1/9+1)", True),
        ("(1/9+1)/2*9", True),
        ("2-9*(1/9+1)", True),
        ("(1/9+2)*9-1", False),
        ("9+1+2-9-1", False),
    ],
)
def test_an_answer_is_found_among_the_terms_of_a_sum_or_a_product(expression, holds):
    shown = [(ten.Puzzle((1, 1, 2, 9, 9)), expression)]
    assert spoiling.holds(shown, ten.Puzzle((1, 1, 9, 9))) == holds


def test_a_reply_under_any_rules_holds_its_own_answers_and_no_impossible_ones():
    chance = Random(1)
    for _ in range(60):
        numbers = tuple(chance.choices(range(10), k=4))
        rules = chance.choice(["", "o", "wAS", "d"])
        hand = ten.Puzzle.from_code(f"{','.join(str(n or 1) for n in numbers)}=10;{rules}")
        reply, free = Make10(hand).solve(SHARED), ten.Puzzle(hand.numbers, countdown=hand.countdown)
        if reply.solutions:
            assert spoiling.may_hold(hand, free) and spoiling.holds(reply.shown, free)
        assert not spoiling.holds(reply.shown, ten.Puzzle(hand.numbers, 7_919))
