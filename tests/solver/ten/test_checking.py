import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.puzzles.registry import puzzle_of
from solver import BadInput, ten


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        *[
            ("3478", a)
            for a in ["(3-7/4)*8", "8×(3−7÷4)", "8x(3–7/4)=10", "8(3-7/4)", "10 = [3 - 7/4] X 8"]
        ],
        *[
            ("3478", a)
            for a in ["（３－７／４）＊８", r"||(3-7/4)\*8||", "3 7 4 / - 8 *", "(3-7:4)8"]
        ],
        ("1158", "8/(1-1/5)=10!"),
        ("A 5 J K", "(K-J)*A*5"),
        ("1234", "((4)+(3))+(2+1)"),
        ("3 3 8 8 = 24", "8/(3-8/3)"),
        ("4 7 8 8 = 24", "8*7-8*4"),
    ],
)
def test_a_right_answer_is_right_however_it_is_typed(hand, answer):
    assert ten.check(ten.read(hand), answer).correct


@pytest.mark.parametrize(
    ("hand", "rules", "answer", "reason", "details"),
    [
        ("2268", {}, "(8-6)(2)+2", "wrong-value", {"value": "6", "target": 10}),
        ("2355", {}, "2*5", "unused-number", {"numbers": [3, 5]}),
        ("1 1 1 10", {}, "10*1", "unused-number", {"numbers": [1, 1]}),
        ("1234", {}, "10", "unknown-number", {"number": 10}),
        ("1234", {}, "4+4+2*1", "reused-number", {"number": 4, "used": 2, "held": 1}),
        ("1246", {}, "12+4-6", "not-allowed", {"rule": "concat"}),
        ("1230", {}, "3^2+1+0", "not-allowed", {"rule": "pow"}),
        ("1230", {}, "3²+1+0", "not-allowed", {"rule": "pow"}),
        ("1245", {}, "-1+2+4+5", "not-allowed", {"rule": "neg"}),
        ("1155", {}, "5+5/(1-1)", "divides-by-zero", {}),
        ("9999", {}, "9**9**9**9", "not-allowed", {"rule": "pow"}),
        ("9999", {"allow": "pow"}, "9**9**9**9", "too-large", {"symbol": "^"}),
        ("9 1", {"allow": "fact"}, "9!!+1", "too-large", {"symbol": "!"}),
        ("2 5", {"allow": "sqrt"}, "√2*5", "not-exact", {"symbol": "sqrt"}),
        ("1234", {"keep_order": True}, "4+3+2+1", "out-of-order", {"numbers": [1, 2, 3, 4]}),
        ("3478", {"countdown": True}, "(3-7/4)*8", "bad-step", {"value": "7/4"}),
        ("1246", {"allow": "concat"}, "12+4-6", "correct", {"target": 10}),
        ("1 2 12 14", {"allow": "concat"}, "12+12-14", "correct", {"target": 10}),
        ("4 9 = 24", {"allow": "fact", "countdown": True}, "4! = 24", "correct", {"target": 24}),
        ("9 4", {"allow": "sqrt,fact"}, "√9!+4", "correct", {"target": 10}),
        ("8 2 3 6", {"allow": "pow"}, "8^(2/3)+6", "correct", {"target": 10}),
        ("2 5 9", {"countdown": True}, "2*5", "correct", {"target": 10}),
    ],
)
def test_a_verdict_names_what_is_wrong(hand, rules, answer, reason, details):
    verdict = ten.check(ten.read(hand, **rules), answer)
    assert (verdict.reason, verdict.details) == (reason, details)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("(1+2+3+4", "unclosed-bracket"),
        ("1+2+3+4)", "unopened-bracket"),
        ("1 2+3+4", "missing-sign"),
        ("1+2+3+", "missing-number"),
        ("__import__('os')", "unexpected"),
        ("1.5*4", "not-whole"),
        (" = ", "empty-answer"),
        ("(" * 40 + "1" + ")" * 40, "too-deep"),
        ("1+" * 200, "too-long"),
    ],
)
def test_an_unreadable_answer_is_refused(answer, reason):
    with pytest.raises(BadInput) as refusal:
        ten.check(ten.read("1234"), answer)
    assert refusal.value.reason == reason


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"0123+-*/^()!√= ", "neg", "12"]), max_size=14).map("".join))
def test_whatever_is_typed_gets_a_verdict_or_a_refusal(answer):
    puzzle = ten.read("0 1 2 3 = 6", allow=list(ten.HouseRule))
    try:
        verdict = ten.check(puzzle, answer)
    except BadInput:
        return
    assert ten.check(puzzle, verdict.answer).reason == verdict.reason


def test_hints_climb_from_the_last_operation_to_the_first_step():
    operation, last, first = ten.hints(ten.solve(ten.read("3478")).solutions[0])
    assert operation.details == {"symbol": "*"}
    assert (last.details["step"].value, str(first.details["step"])) == (10, "7/4")


def test_any_spelling_of_a_solution_leads_to_its_idea():
    code = ten.read("2 5 7 7").code
    spellings = ["2*5+7-7", "7/7*5*2", "(5-(7-7))*2", "2/(7/(7*5))"]
    assert len({puzzle_of("make10", code).judge(spelling).idea for spelling in spellings}) == 1
