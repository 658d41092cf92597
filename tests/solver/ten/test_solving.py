import re
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.puzzles.registry import puzzle_of
from solver import Budget, ten
from solver.ten.search import Search
from tests.solver.ten import brute

DIGIT_HANDS = list(combinations_with_replacement(range(10), 4))
TICKETS = list(product(range(10), repeat=4))
hands = st.lists(st.integers(0, 9), min_size=2, max_size=4).map(tuple)
house_rules = st.frozensets(st.sampled_from(list(ten.HouseRule)), min_size=1, max_size=3)


def solutions(*arguments, **rules):
    return ten.solve(ten.Puzzle(*arguments, **rules)).solutions


def texts(typed, **rules):
    return [str(solution) for solution in ten.solve(ten.read(typed, **rules)).solutions]


@pytest.mark.parametrize(("keep_order", "counts"), [(False, [6, 68, 1170]), (True, [4, 24, 176])])
def test_the_number_of_different_functions_is_the_known_one(keep_order, counts):
    for size, count in enumerate(counts, 2):
        search = Search(ten.Puzzle((9973, 617, 83, 7)[:size], -1, keep_order), Budget())
        assert len(search.values_of(search.hand)) == count


def test_four_digits_give_the_known_figures():
    found = {hand: solutions(hand) for hand in DIGIT_HANDS}
    assert sum(map(bool, found.values())) == 552
    assert sum(bool(found[tuple(sorted(ticket))]) for ticket in TICKETS) == 8147
    assert sum(map(len, found.values())) == 3160


def test_four_hands_need_a_fraction():
    def is_whole(solution):
        return all(step.value.denominator == 1 for step in solution.steps())

    needy = [
        hand for hand in DIGIT_HANDS if (found := solutions(hand)) and not any(map(is_whole, found))
    ]
    assert needy == [(1, 1, 5, 8), (1, 1, 9, 9), (1, 3, 3, 7), (3, 4, 7, 8)]


def test_tickets_in_order_give_the_known_figures():
    counts = [len(solutions(ticket, keep_order=True)) for ticket in TICKETS]
    assert (sum(map(bool, counts)), sum(counts)) == (5878, 16706)


def test_tickets_in_order_with_negation_give_the_known_figure():
    puzzles = (ten.Puzzle(ticket, keep_order=True, allow={"neg"}) for ticket in TICKETS)
    assert sum(bool(ten.solve(puzzle, limit=1).solutions) for puzzle in puzzles) == 6891


def test_cards_to_24_give_the_known_figures():
    results = [
        ten.solve(ten.Puzzle(hand, 24)) for hand in combinations_with_replacement(range(1, 14), 4)
    ]
    assert sum(bool(result.solutions) for result in results) == 1362
    assert sum(len(result.solutions) for result in results) == 4078
    assert sum(len(result.ideas) for result in results) == 3017


def test_ideas_for_24_match_the_public_table_on_every_hand(data):
    rows = [line.split("\t") for line in (data / "ideas-24.tsv").read_text().splitlines()]
    assert len(rows) == 1362
    for hand, count, *expressions in rows:
        puzzle = ten.read(hand, target=24)
        assert len(ten.solve(puzzle).ideas) == int(count), hand
        assert len(
            {puzzle_of("make10", puzzle.code).judge(text).idea for text in expressions}
        ) == int(count)


@settings(max_examples=120)
@given(
    hands,
    st.integers(-6, 12),
    st.booleans(),
    st.sampled_from(["plain", "plain", "neg", "countdown"]),
)
def test_the_solutions_are_those_of_a_brute_force(hand, target, keep_order, rules):
    neg, countdown = rules == "neg", rules == "countdown"
    puzzle = ten.Puzzle(hand, target, keep_order, {"neg"} if neg else set(), countdown)
    found = ten.solve(puzzle).solutions
    assert all(ten.check(puzzle, str(solution)).correct for solution in found)
    # In order, the brute force tells apart equal numbers that are left unused.
    expected = brute.count_solutions(hand, target, keep_order, neg, countdown)
    assert bool(found) == bool(expected) if keep_order and countdown else len(found) == expected


@pytest.mark.parametrize(
    ("hand", "target", "keep_order"),
    [
        ((2, 3, 7, 11, 13), 100, False),
        ((0, 1, 4, 4, 6), 10, False),
        ((9999, 9998, 9997, 2, 1), 9998, False),
        ((1, 2, 2, 4, 5, 6), 10, True),
    ],
)
def test_larger_hands_agree_with_the_brute_force(hand, target, keep_order):
    assert (
        len(solutions(hand, target, keep_order))
        == brute.count_solutions(hand, target, keep_order)
        > 0
    )


@given(st.lists(st.integers(0, 9), min_size=2, max_size=3).map(tuple), house_rules, st.booleans())
def test_house_rules_reach_what_a_brute_force_reaches(hand, allow, keep_order):
    reachable = brute.values(hand, allow, keep_order)
    for target in range(-3, 13):
        puzzle = ten.Puzzle(hand, target, keep_order, allow)
        found = ten.solve(puzzle, limit=20).solutions
        assert bool(found) == (target in reachable), target
        for solution in found:
            assert ten.check(puzzle, str(solution)).correct
            assert ten.check(puzzle, solution.rpn()).correct


def assert_nearest(puzzle, values):
    near = ten.nearest(puzzle)
    for found, among in (near.exact, values), (near.whole, {v for v in values if v % 1 == 0}):
        gap = min(abs(value - puzzle.target) for value in among)
        expected = among & {puzzle.target - gap, puzzle.target + gap}
        assert [expression.value for expression in found] == sorted(expected), puzzle


@given(hands, st.integers(-40, 400), st.booleans(), st.sampled_from([(), ("concat",), ("neg",)]))
def test_the_nearest_is_the_nearest(hand, target, keep_order, allow):
    assert_nearest(
        ten.Puzzle(hand, target, keep_order, allow), brute.values(hand, allow, keep_order)
    )


@pytest.mark.parametrize(
    ("hand", "keep_order"),
    [
        ((0, 3, 3, 47, 9999), False),
        ((7, 7, 7, 7, 59, 83), False),
        ((65, 99, 59, 62, 85, 50), True),
        ((9999, 9999, 9998, 9999, 9997, 9999, 0), True),
    ],
)
def test_a_large_hand_makes_and_nears_what_a_brute_force_does(hand, keep_order):
    values, random = brute.values(hand, (), keep_order), Random(1)
    wholes = sorted(int(v) for v in values if v % 1 == 0 and abs(v) < 10**9)
    for target in 0, 1, -77, 952, 31_337, 987_654_321, *random.sample(wholes, 12):
        puzzle = ten.Puzzle(hand, target, keep_order)
        assert bool(ten.solve(puzzle, limit=1).solutions) == (target in values)
        assert_nearest(puzzle, values)


@given(hands, st.integers(1, 24))
def test_the_order_of_a_hand_changes_nothing(hand, target):
    assert solutions(hand, target) == solutions(tuple(Random(0).sample(hand, len(hand))), target)


def test_7789_has_no_solution_but_has_neighbours_and_a_change_of_rules():
    puzzle = ten.read("7789")
    assert ten.solve(puzzle) == ten.Result((), complete=True)
    near, change = ten.nearest(puzzle), ten.smallest_change(puzzle)
    assert [expression.value for expression in near.exact] == [Fraction(71, 7)]
    assert [expression.value for expression in near.whole] == [9, 11]
    assert (change.puzzle.allow, str(change.solution)) == ({"concat"}, "97-87")


@given(st.lists(st.integers(0, 9), min_size=2, max_size=3).map(tuple), st.integers(-12, 12))
@example((1, 2), -3)  # a minus alone
def test_no_fewer_house_rules_would_do_than_are_offered(hand, target):
    counts = range(1, len(ten.HouseRule) + 1)
    choices = (allow for count in counts for allow in combinations(ten.HouseRule, count))
    fewest = next((allow for allow in choices if target in brute.values(hand, allow)), None)
    if target not in brute.values(hand, ()):
        change = ten.smallest_change(ten.Puzzle(hand, target))
        assert (change and change.puzzle.allow) == (fewest and set(fewest))


def test_a_minus_is_offered_where_only_a_power_needs_it():
    change = ten.smallest_change(ten.read("81 2 2 = 3", allow="pow"))
    assert (change.puzzle.allow, str(change.solution)) == ({"neg", "pow"}, "81^(2^(-2))")


def test_any_order_is_the_first_change_offered():
    assert not ten.smallest_change(ten.read("3478", keep_order=True)).puzzle.keep_order


def test_solutions_are_simplest_first_with_the_fewest_brackets():
    assert texts("1234")[0] == "1+2+3+4"
    assert texts("1158") == ["8/(1-1/5)"]
    assert texts("9 2 3", keep_order=True) == ["9-2+3"]


def test_padding_is_one_idea_but_two_plus_two_is_not_two_times_two():
    assert len(ten.solve(ten.read("2 5 7 7 = 10")).solutions) > 2
    assert [str(idea) for idea in ten.solve(ten.read("2 5 1")).ideas] == ["1*2*5"]
    assert [str(idea) for idea in ten.solve(ten.read("2 2 = 4")).ideas] == ["2+2", "2*2"]


def test_countdown_uses_any_subset_and_the_nearest_wins():
    assert len(texts("3 6 25 50 75 100 = 952", countdown=True)) == 2
    assert texts("10 3 4", countdown=True)[0] == "10"
    puzzle = ten.read("1 2 3 = 20", countdown=True)
    assert [expression.value for expression in ten.nearest(puzzle).exact] == [9]


def test_countdown_keeps_the_solutions_that_add_several_zeros():
    assert "1+0+0" in texts("0 0 1 = 1", countdown=True)


def test_countdown_in_order_uses_brackets_to_keep_its_steps_positive():
    assert texts("6 9 4 = 1", countdown=True, keep_order=True) == ["6-(9-4)"]


def test_nine_numbers_in_order():
    assert "1+2+3+4+5+6+7+8*9" in texts("123456789 = 100", keep_order=True)


def test_six_numbers_with_no_solution_have_an_exact_nearest():
    puzzle = ten.read("65 99 59 62 85 50 = 952")
    near = ten.nearest(puzzle)
    assert not ten.solve(puzzle).solutions
    assert [found.value for found in near.exact + near.whole] == [Fraction(118065, 124), 953]


def test_a_large_hand_is_offered_a_house_rule_before_the_slow_ones_eat_the_budget():
    puzzle = ten.read("73 94 99 16 55 97 = 952")
    change = ten.smallest_change(puzzle, budget=Budget(steps=400_000))
    assert change.puzzle.allow == {"sqrt"}
    assert ten.check(change.puzzle, str(change.solution)).correct


@pytest.mark.parametrize("cap", [{"budget": Budget(steps=0)}, {"budget": Budget(seconds=-1)}])
def test_a_spent_budget_never_claims_that_there_is_no_solution(cap):
    assert ten.solve(ten.read("7789"), **cap) == ten.Result((), complete=False)


def test_a_search_that_is_cut_returns_what_it_has():
    puzzle = ten.read("123456", allow="pow,concat")
    for result in ten.solve(puzzle, budget=Budget(steps=20_000)), ten.solve(puzzle, limit=50):
        assert not result.complete
        assert result.solutions
        assert all(solution.value == 10 for solution in result.solutions)


def test_a_limit_that_is_just_reached_cuts_nothing():
    assert ten.solve(ten.read("1158"), limit=1).complete


@pytest.mark.parametrize(
    ("hand", "simplest"), [("123456789", "123-45-67+89"), ("987654321", "98-76+54+3+21")]
)
def test_a_cut_list_holds_the_simplest(hand, simplest):
    puzzle = ten.read(hand, target=100, keep_order=True, allow="concat")
    result = ten.solve(puzzle, budget=Budget(steps=300_000), limit=50)
    assert (str(result.solutions[0]), len(result.solutions), result.complete) == (
        simplest,
        50,
        False,
    )


def test_a_cut_list_holds_some_for_each_house_rule():
    puzzle = ten.read("1 2 3 4 5 6", allow="pow,fact")
    listed = " ".join(map(str, ten.solve(puzzle, budget=Budget(steps=400_000), limit=20).solutions))
    assert "^" in listed and "!" in listed


@pytest.mark.parametrize(
    ("hand", "allow", "keep_order"),
    [
        ((16, 20, 25, 11, 81, 19), ["sqrt"], True),
        ((17, 20, 14, 31, 29, 43), ["fact", "concat"], True),
        ((7, 9, 4, 11, 5, 2), ["neg"], True),
        ((17, 19, 8, 11, 27, 30), ["pow"], True),
        ((16, 16, 16, 16, 16, 25), ["sqrt"], False),
    ],
)
def test_six_numbers_under_a_house_rule_make_what_a_brute_force_does(hand, allow, keep_order):
    made = brute.values(hand, allow, keep_order)
    rare = sorted(int(v) for v in made if v.denominator == 1 and 900 < v < 10**6)
    for target in {near + off for near in rare[:: len(rare) // 15] for off in (0, 1)}:
        result = ten.solve(ten.Puzzle(hand, target, keep_order, allow), limit=1)
        assert bool(result.solutions) == (target in made), target


@pytest.mark.parametrize(
    ("answer", "rule", "part"),
    [
        ("sqrt(101+203+307+413)*977+55", "sqrt", 32),
        ("(1001+2003-1499-1500)!*977+55", "fact", 120),
        ("(1010-1003)^(502-499)*977+55", "pow", 343),
        ("(1010-503-500)^3*977+55", "pow", 343),
        ("3^(1010-503-500)*977+55", "pow", 2187),
    ],
)
def test_a_house_rule_may_apply_to_four_of_six_numbers_at_once(answer, rule, part):
    hand = tuple(map(int, re.findall(r"\d+", answer)))
    puzzle = ten.Puzzle(hand, part * 977 + 55, allow=[rule])
    assert ten.check(puzzle, answer).correct
    assert ten.solve(puzzle).solutions
