import pytest


def test_json_has_a_line_for_each_target(tenstick):
    lines = tenstick("make10", 4, 4, 4, 4, "--targets", "1-100", "--json").objects
    assert [line["target"] for line in lines] == list(range(1, 101))
    assert lines[6] == {"target": 7, "solution": "4+4-4/4"}
    assert lines[9] == {"target": 10, "solution": None}


@pytest.mark.parametrize(
    "typed",
    [
        ["4 4 4 4 = 1..20"],
        ["4444=1-20"],
        ["4 4 4 4 1-20"],
        ["four fours 1 to 20"],
        ["Make all numbers between 1 and 20 with 4 4 4 4"],
        ["４ ４ ４ ４＝１～２０"],
        ["4 4 4 4 → 1–20"],
        ["Make every number from 1 to 20 with four 4s"],
        ["four fours, targets 1 to 20"],
        ["4を4つ使って1から20までを作る"],
        ["4444", "--target", "1..20"],
        ["4444 = 1..20", "--targets", "20-1"],
    ],
)
def test_a_range_is_read_as_people_type_it(tenstick, typed):
    lines = tenstick("make10", *typed).out.splitlines()
    assert lines[0] == "14 of the 20 can be made"
    assert lines[-2:] == ["Cannot be made: 10, 11, 13, 14, 18, 19", "4 4 4 4 → 1–20"]


@pytest.mark.parametrize(
    ("typed", "numbers", "target"),
    [
        ("1..4 = 10", [1, 2, 3, 4], 10),
        ("1 2 3 4 to 9", [1, 2, 3, 4], 9),
        ("12-34", [1, 2, 3, 4], 10),
    ],
)
def test_a_range_that_is_the_hand_stays_the_hand(tenstick, typed, numbers, target):
    (reply,) = tenstick("make10", typed, "--json").objects
    assert (reply["numbers"], reply["target"]) == (numbers, target)


@pytest.mark.parametrize(
    ("rules", "has_roots"),
    [
        ("with the house rules", True),
        ("house rules: joined digits", False),
        ("no house rules", False),
        ("house rules but no factorials", False),
        ("with house rules and powers", True),
    ],
)
def test_the_years_digits_with_the_house_rules(tenstick, rules, has_roots):
    out = tenstick("make10", f"2027 = 1..100, {rules}").out
    assert ("93 = 22 + √(7! + 0!)" in out) == has_roots and "understand" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["make10", "4444 = 1..1001"], "up to 1,000 targets"),
        (["make10", "4444", "--targets", "many"], "such as 1-100"),
        (["make10", "4444 = 5", "--targets", "1-9"], "Keep one"),
        (["make10", "4444 = 1..5", "--target", "9"], "Keep one"),
        (["make10", "4 4 4 4 = 10 - 2", "--json"], "whole number"),
        (["make10", "4444 = 1..5", "--hints", 1], "single target"),
        (["check", "make10", "4444 = 1..5", "4/4+4-4"], "single target"),
    ],
)
def test_what_a_range_cannot_do_is_refused(tenstick, arguments, cause):
    run = tenstick(*arguments)
    assert (run.status, cause in run.err) == (2, True)


def test_a_list_that_was_cut_short_claims_no_proof(tenstick):
    arguments = "make10", "2 3 5 7 11 13 17 = 1..999", "--megabytes", 1
    assert "Cannot be made" not in (out := tenstick(*arguments).out) and "cut short" in out
    assert {line["complete"] for line in tenstick(*arguments, "--json").objects} == {False}
