import pytest

from solver import BadInput, sticks


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("0+3=2 move 2", "0+3=2;m2c4"),
        ("Move one stick: 6+4=4", "6+4=4;m1c4"),
        ("Can you move just two matches to make 0+3=2 true?", "0+3=2;m2c4"),
        ("0+3=2 (2 moves)", "0+3=2;m2c4"),
        ("remove two sticks 8+8=8", "8+8=8;r2c4"),
        ("マッチ棒を1本足して正しい式に 5+5=9", "5+5=9;a1c4"),
        ("Move one stick - 6+4=4", "6+4=4;m1c4"),
        ("Puzzle 3: 6+4=4", "6+4=4;m1c4"),
        ("マッチ棒ゲーム 6+4=4", "6+4=4;m1c4"),
        ("0+3=2 with two sticks", "0+3=2;m2c4"),
        ("Take out two matches: 8+3=9", "8+3=9;r2c4"),
        ("Take one stick and move it: 6+4=4", "6+4=4;m1c4"),
        ("Add another stick 5+3=9", "5+3=9;a1c4"),
        ("8+3=9 一本消して", "8+3=9;r1c4"),
        ("-5+3=2 move 1", "-5+3=2;m1c4"),
        *[
            (t, "IV=III+III;m1c4")
            for t in ["Ⅳ=Ⅲ+Ⅲ", "|V=|||+|||", "iv = lll + lll", "||IV=III+III||"]
        ],
        ("Move one stick: XL - I = L please", "XL-I=L;m1c4"),
        ("xx-vii=x", "XX-VII=X;m1c4"),
        ("l+l=l", "1+1=1;m1c4"),
        ("o+ll=ll", "0+11=11;m1c4"),
        ("|+|=|", "I+I=I;m1c4"),
        ("6x4=4", "6*4=4;m1c4"),
        ("Move 2 matches to make the smallest number: 508", "508;m2c4s"),
        ("2本動かして最大の数に 508", "508;m2c4"),
        ("0+3=2を２本動かして", "0+3=2;m2c4"),
    ],
)
def test_a_board_is_found_in_a_sentence_with_its_task(typed, code):
    assert sticks.read(typed).code == code


@pytest.mark.parametrize(
    ("typed", "reason", "details"),
    [
        ("1+1≠2", "no-such-symbol", {"text": "≠"}),
        ("Six+4=4", "no-such-symbol", {"text": "Six"}),
        ("5 9+12=98", "gap-in-number", {}),
        ("IV×I=C", "no-such-numeral", {"text": "×"}),
        ("Move seven sticks: 0+3=2", "bad-count", {"limit": 6}),
        ("6+4", "one-equals", {"flaw": "no-equals"}),
        ("6++4=4", "bad-equation", {"flaw": "two-signs"}),
        ("move 1 or add 2: 6+4=4", "two-tasks", {}),
    ],
)
def test_a_refusal_names_the_one_thing_that_is_wrong(typed, reason, details):
    with pytest.raises(BadInput) as refusal:
        sticks.read(typed)
    assert (refusal.value.reason, refusal.value.details) == (reason, details)
