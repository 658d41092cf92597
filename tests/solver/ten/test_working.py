import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.puzzles.make10.steps import step
from solver import BadInput, ten


@pytest.mark.parametrize(
    ("hand", "typed", "meant"),
    [
        ("3478", "7/4=7/4, 3-7/4=5/4, 5/4*8=10", "(3-7/4)*8"),
        ("3478", "7/4=1.75; 3-1.75=1.25; 1.25x8=10", "(3-7/4)*8"),
        ("3478", "8×【3－7÷4】", "8*(3-7/4)"),
        ("2239", "9-3=6\r\n2+2=4\r\n6+4=10", "9-3+(2+2)"),
        ("2345=24", "(5+3-2)*4=6*4=24", "(5+3-2)*4"),
        ("25 4 3 = 103", "25*4=100,100+3=103", "25*4+3"),
        ("25 40 3 = 1003", "25*40=1,000, 1,000+3=1,003", "25*40+3"),
        ("25 4 1 3 = 103", "25x4=100\nx1=100\n+3=103", "25*4*1+3"),
        ("1199", r"9 \times (1 + \frac{1}{9})", "9*(1+1/9)"),
        ("2468", r"$8 \div 4 + 2 + 6$", "8/4+2+6"),
        ("K A 2 A = 24", "(K-A)x2xA", "(13-1)*2*1"),
        *[
            ("2459", typed, "9-5+4+2")
            for typed in [
                "9-5=4+4=8+2=10",
                "①9-5=4\n②4+4=8\n③8+2=10",
                "- 9-5=4\n- 4+4=8\n- 8+2=10",
                "(1) 9-5=4\n(2) 4+4=8\n(3) 8+2=10",
                "9-5=4 / 4+4=8 / 8+2=10",
                "まず9-5=4、次に4+4=8、最後に8+2=10",
                "答え：9-5+4+2",
                "9-5=4, +4=8, +2=10 ✅",
                "1. 9-5=4\n2. 4+4=8\n3. 8+2=10",
                "9-5 is 4, then 4+4 is 8, and 8+2 makes 10",
                "9−5＝4、4＋4＝8、8＋2＝10です",
                "9-5=4 (left: 2 4 4)\n4+4=8 (left: 2 8)\n8+2=10",
            ]
        ],
    ],
)
def test_working_is_judged_as_the_expression_that_it_amounts_to(hand, typed, meant):
    verdict = ten.check(ten.read(hand), typed)
    assert (verdict.reason, verdict.answer) == ("correct", meant)


@pytest.mark.parametrize(
    ("hand", "typed", "reason", "details"),
    [
        ("2378", "7-3=4; 8/4=2; 2*2=4", "wrong-value", {"value": "4"}),
        ("2469", "9-4=5\n6-2=4\n5+4=10", "wrong-step", {"step": 3, "work": "5+4", "value": "9"}),
        ("2469", "9-4=6, 6-2=5, 6+5=10", "wrong-step", {"step": 1}),
        ("2355", "2*5=10", "unused-number", {"numbers": [3, 5]}),
        ("1346", "4+6=10, 10*10=100, 100/10=10", "reused-result", {"number": "10"}),
        ("1255", "1/2=0.5, 0.5+0.5=1", "reused-result", {"number": "0.5"}),
        ("2239", "2;" * 25 + "2+2;9/2;4.5+4.5", "reused-result", {"number": "4.5"}),
        ("1234", "1+2=3, 3+7=10", "unknown-number", {"number": 7}),
    ],
)
def test_the_first_wrong_step_is_named(hand, typed, reason, details):
    verdict = ten.check(ten.read(hand), typed)
    assert verdict.reason == reason
    assert details.items() <= verdict.details.items()


@settings(max_examples=150)
@given(st.lists(st.integers(0, 13), min_size=4, max_size=4), st.sampled_from([", ", "\n", "; "]))
def test_the_steps_that_the_bot_shows_are_a_right_answer(numbers, between):
    puzzle = ten.Puzzle(numbers)
    for solution in ten.solve(puzzle, limit=5).solutions:
        assert ten.check(puzzle, between.join(map(step, solution.steps()))).correct


def test_a_refusal_quotes_what_was_typed():
    with pytest.raises(BadInput) as refusal:
        ten.check(ten.read("1234"), "1+2+3+4 ≠ 10")
    assert refusal.value.details == {"text": "≠"}
