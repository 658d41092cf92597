from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Budget, sticks
from solver.sticks import Move, Puzzle, Spot
from solver.sticks.board import Board
from tests.solver.sticks import brute

equations = st.from_regex(
    r"[0-9]{1,2}[-+*/][0-9]=[0-9]{1,2}|[0-9]=[0-9][-+][0-9][-+*][0-9]", fullmatch=True
)
actions = st.sampled_from(list(sticks.Action))
sevens = st.sampled_from([3, 4])


def found(puzzle):
    return [answer.equation for answer in sticks.solve(puzzle).solutions]


def agrees_with_the_brute_force(puzzle):
    is_open = puzzle.rules == "open"
    expected = brute.answers(puzzle.equation, puzzle.taken, puzzle.laid, puzzle.seven, is_open)
    assert sorted(found(puzzle)) == sorted(expected)
    for answer in sticks.solve(puzzle).solutions:
        verdict = sticks.check(puzzle, answer.equation)
        assert (verdict.reason, verdict.details["tricks"]) == ("correct", answer.tricks)


@pytest.mark.parametrize(
    ("moves", "seven", "figures"),
    [
        (1, 4, (589, 736, 452)),
        (1, 3, (625, 778, 483)),
        (2, 4, (1351, 2929, 501)),
        (2, 3, (1329, 2750, 543)),
        (3, 4, (1706, 6145, 213)),
        (3, 3, (1665, 5320, 305)),
    ],
)
def test_single_digits_give_the_known_figures(moves, seven, figures):
    counts = [
        len(found(Puzzle(board, moves, seven=seven))) for board in sticks.boards_of_shape("x±y=z")
    ]
    assert len(counts) == 1890
    assert (sum(map(bool, counts)), sum(counts), counts.count(1)) == figures


@settings(max_examples=150)
@given(equations, actions, sevens, st.sampled_from(list(sticks.Rules)))
def test_one_stick_agrees_with_a_brute_force(equation, action, seven, rules):
    agrees_with_the_brute_force(Puzzle(equation, 1, action, rules, seven))


@settings(max_examples=25)
@given(equations, actions, sevens)
def test_two_sticks_agree_with_a_brute_force(equation, action, seven):
    agrees_with_the_brute_force(Puzzle(equation, 2, action, seven=seven))


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("6+4=4", 2, rules="open"),
        Puzzle("1*7=11", 2, rules="open", seven=3),
        Puzzle("10/2=3", 2, rules="open"),
        Puzzle("1=7", 3, rules="open"),
        Puzzle("3-1=9", 3, "add", "open"),
        Puzzle("18+9=8", 4, "remove", "open"),
        Puzzle("1+7=9", 3),
        Puzzle("88-8=89", 4, "remove"),
        Puzzle("42=15", 4),
        Puzzle("8+8=8", 6, "remove"),
        Puzzle("11=11", 6, "add"),
        Puzzle("8+6=18", 2, rules="open"),
        Puzzle("V+XI=IV", 2),
        Puzzle("XVI-X=XLVI", 2),
        Puzzle("X+I=II", 2, rules="open"),
        Puzzle("I+I=X", 3),
    ],
    ids=lambda puzzle: puzzle.code,
)
def test_more_sticks_and_tricks_agree_with_a_brute_force(puzzle):
    assert found(puzzle)
    agrees_with_the_brute_force(puzzle)


@pytest.mark.parametrize(
    ("code", "answer", "tricks"),
    [
        ("1+2=8;m1c3", "7+2=9", ""),
        ("6+1=12;m1c3", "5+7=12", ""),
        ("5+9=9;m1c4", "6+3=9", ""),
        ("4-6=0;m2c4", "4+5=9", ""),
        ("59+12=98;m2c3", "56+12=68", ""),
        ("3-0=5;a2c4", "9-0=9", ""),
        ("1+2+3+4+5=6+7+8+9;m1c4", "1+2+3+4+6=6-7+8+9", ""),
        ("45/9=3;m1c4", "45/5=9", ""),
        ("3*9=5;m1c4", "3*3=9", ""),
        ("-1+5=2;m1c4", "-1+3=2", ""),
        ("5+7=2;m1o4", "5-7=-2", "new-sign leading-minus"),
        ("1+1=8;m1o4", "-1+1=0", "new-sign leading-minus"),
        ("2-5=3;m1o4", "2=5-3", "sign-change"),
        ("4-4=7;m1o4", "11-4=7", "eleven"),
        ("8+9=4;m3o4", "12-8=4", "new-one"),
        ("6+4=4;m1o4", "5+4=9", "other-nine"),
        ("2+4=5;m1o4", "2+4=6", "other-six"),
        ("1+2=8;m1o4", "7+2=9", "other-seven"),
        ("13+2=5;r2o4", "3+2=5", "used-up"),
        ("5+5+5=550;a1o4", "545+5=550", "plus-four"),
        ("-5+3=2;m1o4", "+5-3=2", "leading-plus"),
        ("6+1=2;r4o4", "1+1=2", "left-one"),
        ("5+5=5;m1o4", "5=5=5", "sign-change two-equals"),
        ("86=2-28;m1o4", "82-2=80", "turned"),
        ("IV=III-I;m1c4", "IV-III=I", ""),
        ("XI=III+III;m1c4", "VI=III+III", ""),
        ("III=III+III;m1o4", "III=III=III", "two-equals"),
        ("I-III=I;m1o4", "I-II=-I", "new-sign leading-minus"),
        ("XVI-V-I=IX;m1o4", "XVI-VII=IX", "sign-letter"),
    ],
)
def test_each_answer_is_found_and_names_its_tricks(code, answer, tricks):
    named = {a.equation: a.tricks for a in sticks.solve(Puzzle.from_code(code)).solutions}
    assert named[answer] == tuple(tricks.split())


def test_every_answer_of_the_public_sample_is_found(data):
    _, *rows = [line.split("\t") for line in (data / "one-move.tsv").read_text().splitlines()]
    assert len(rows) == 1000
    assert [row for row in rows if row[1] not in found(sticks.read(row[0], seven=3))] == []


def test_an_answer_says_which_stick_goes_where():
    zero, eight = sticks.solve(Puzzle("6+4=4")).solutions
    assert zero.moves == (Move(Spot(0, "g"), Spot(0, "b")),)
    assert eight.moves == (Move(Spot(1, "upright"), Spot(0, "b")),)


@given(equations, st.integers(1, 4), actions, sevens)
def test_making_an_answers_moves_gives_its_equation(equation, count, action, seven):
    puzzle = Puzzle(equation, count, action, seven=seven)
    for answer in sticks.solve(puzzle).solutions:
        assert len(answer.moves) == count
        assert Board(puzzle, answer.moves).equation == answer.equation


@pytest.mark.parametrize(
    ("equation", "code"),
    [("1+2=8", "1+2=8;m1c3"), ("2-5=3", "2-5=3;m1o4"), ("4-6=0", "4-6=0;m2c4")],
)
def test_with_no_answer_the_least_change_is_offered(equation, code):
    assert not found(Puzzle(equation))
    assert sticks.smallest_change(Puzzle(equation)).puzzle.code == code


def test_a_true_equation_is_said_to_be():
    assert sticks.solve(Puzzle("1+1=2")).already_true
    assert not sticks.solve(Puzzle("1/0=1/0")).already_true


def test_a_search_that_is_cut_never_claims_that_there_is_no_answer():
    puzzle = Puzzle("1+2+3+4+5+6+7+8+9+1+2=88", 4, rules="open")
    assert sticks.solve(puzzle, budget=Budget(steps=10)) == sticks.Result((), False, False)
    partial = sticks.solve(puzzle, limit=5)
    assert (len(partial.solutions), partial.complete) == (5, False)


@settings(max_examples=120)
@given(
    st.from_regex(r"[IVXL]{1,2}[-+][IVX]{1,2}=[IVX]{1,3}", fullmatch=True),
    actions,
    st.sampled_from(list(sticks.Rules)),
)
def test_roman_numerals_agree_with_a_brute_force(equation, action, rules):
    agrees_with_the_brute_force(Puzzle(equation, 1, action, rules))


def test_roman_numerals_give_the_known_figures():
    sums = product(map(brute.numeral, range(1, 13)), repeat=3)
    boards = [f"{a}{sign}{b}={c}" for a, b, c in sums for sign in "+-"]
    counts = [len(found(Puzzle(board))) for board in boards if not brute.is_true(board)]
    assert (len(counts), sum(map(bool, counts)), sum(counts), counts.count(1)) == (
        3324,
        645,
        1033,
        357,
    )


def test_a_board_that_is_true_when_turned_is_said_to_be():
    assert sticks.solve(sticks.read("xi + l = x")).true_when_turned
    assert not sticks.solve(Puzzle("XI+I=V")).true_when_turned


@settings(max_examples=80)
@given(st.integers(0, 999), st.integers(1, 2), actions, st.sampled_from(list(sticks.Goal)), sevens)
def test_the_best_number_agrees_with_a_brute_force(number, count, action, goal, seven):
    best, sign = (max, 1) if goal == "largest" else (min, -1)
    classic = None
    for rules in sticks.Rules:
        puzzle = Puzzle(str(number), count, action, rules, seven, goal)
        every = brute.answers(str(number), puzzle.taken, puzzle.laid, seven, rules == "open")
        assert found(puzzle)[:1] == ([best(every, key=int)] if every else [])
        if rules == "classic":
            classic = best(map(int, every), default=None)
        for made in sorted(every)[:6]:
            is_enough = classic is None or sign * int(made) >= sign * classic
            assert sticks.check(puzzle, made).correct == is_enough


def test_each_further_trick_gives_a_larger_number():
    assert found(Puzzle("508", 2, rules="open")) == ["81151", "51181", "8118", "999"]
    assert found(Puzzle("508", 2, goal="smallest")) == ["208"]
