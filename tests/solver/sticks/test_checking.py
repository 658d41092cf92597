import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.puzzles.registry import puzzle_of
from solver import BadInput, sticks
from solver.sticks import Spot


@pytest.mark.parametrize(
    ("puzzle", "typed", "reason"),
    [
        *[
            ("6+4=4", typed, "correct")
            for typed in ["0+4=4", "8 − 4 = 4", "８ー４＝４", "||O+4=4||"]
        ],
        ("6+4=4", "8-4=4!", "correct"),
        ("6+4=4", "0+4=4です。", "correct"),
        ("4-4=9", "4-4=0", "correct"),
        ("3-6=8", "3+5=8", "correct"),
        ("3-6=8", "3+6=9", "correct"),
        ("3*9=5", "3 x 3 = 9", "correct"),
        ("6+4=4", "6+4=4", "nothing-moved"),
        ("6+4=4", "5+4=9", "needs-trick"),
        ("6+4=4", "9+4=4", "not-true"),
        ("6+4=4", "6-4=2", "wrong-count"),
        ("6+4=4", "6-4≠4", "not-an-equation"),
        ("6+4=4", "6+4>4", "not-an-equation"),
        ("6+4=4", "04=4", "badly-made"),
        ("6+4=4", "6/0=4", "divides-by-zero"),
        ("6+4=4", "888+222=1110", "too-different"),
    ],
)
def test_a_verdict_names_what_is_wrong(puzzle, typed, reason):
    assert sticks.check(sticks.read(puzzle), typed).reason == reason


@pytest.mark.parametrize("typed", ["move the plus", "", "8-4", "8"])
def test_anything_but_an_equation_is_unreadable(typed):
    with pytest.raises(BadInput, match="type-the-equation"):
        sticks.check(sticks.read("6+4=4"), typed)


def test_in_a_game_a_trick_counts():
    verdict = puzzle_of("matchstick", "6+4=4;m1c4").judge("5+4=9").verdict
    assert (verdict.correct, verdict.details["tricks"]) == (True, ("other-nine",))


@given(
    st.from_regex(r"[0-9][-+][0-9]=[0-9]", fullmatch=True),
    st.integers(1, 3),
    st.sampled_from(list(sticks.Rules)),
)
def test_the_checker_accepts_just_what_the_solver_finds(equation, moves, rules):
    puzzle = sticks.Puzzle(equation, moves, rules=rules)
    answers = {answer.equation for answer in sticks.solve(puzzle).solutions}
    for x in range(10):
        for typed in f"{x}+3={x + 3}", f"{x}-4={x - 4}", f"{x}={x + 1}-1":
            assert sticks.check(puzzle, typed).correct == (typed in answers)


def test_hints_climb_from_the_symbol_to_the_place():
    ladder = sticks.hints(sticks.solve(sticks.read("6+4=4")).solutions[0])
    assert [(hint.about, hint.details["spot"]) for hint in ladder] == [
        ("loses", Spot(0, "g")),
        ("take", Spot(0, "g")),
        ("lay", Spot(0, "b")),
    ]


@pytest.mark.parametrize(
    "typed", ["6 + 4 = 4", "６＋４＝４", "`6+4=4`", "equation: 6+4==4", "6+4=4?"]
)
def test_a_board_is_read_as_people_type_it(typed):
    assert sticks.read(typed) == sticks.Puzzle("6+4=4")


@pytest.mark.parametrize(
    ("typed", "options", "reason"),
    [
        ("6+4", {}, "one-equals"),
        ("1=2=3", {}, "one-equals"),
        ("6 4=4", {}, "gap-in-number"),
        ("6++4=4", {}, "bad-equation"),
        ("(6+4)=4", {}, "no-such-symbol"),
        ("1" * 23 + "=1", {}, "too-many-symbols"),
        ("6+4=4", {"moves": 7}, "bad-count"),
        ("6+4=4", {"moves": 0}, "bad-count"),
        ("6+4=4", {"moves": 1, "add": 1}, "two-actions"),
        ("6+4=4", {"seven": 5}, "bad-choice"),
    ],
)
def test_a_bad_board_is_refused_with_its_reason(typed, options, reason):
    with pytest.raises(BadInput, match=reason):
        sticks.read(typed, **options)
