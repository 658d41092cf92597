"""Only some of the operations, and only whole steps."""

from fractions import Fraction
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from solver import BadInput, Budget, Level, ten
from solver.hinting import ladder
from solver.ten.hinting import Guide, history
from solver.ten.targets import simplest_ways
from tests.solver.ten import brute

SIGNS = ["".join(some) for count in range(1, 5) for some in combinations("+-*/", count)]
hands = st.lists(st.integers(0, 9), min_size=2, max_size=4).map(tuple)
signs, steps = st.sampled_from(SIGNS), st.sampled_from(list(ten.Steps))


def keeps_the_rules(expression, puzzle):
    return all(
        step.symbol in puzzle.operations and brute.STEPS[puzzle.steps](step.value)
        for step in expression.steps()
    )


@pytest.mark.parametrize("steps", ten.Steps)
@pytest.mark.parametrize("signs", SIGNS)
def test_the_solutions_are_those_of_a_brute_force(signs, steps):
    random = Random(signs + steps)
    for size, in_order, neg in (4, False, False), (4, True, False), (3, False, True), (5, True, 0):
        hand = tuple(random.randrange(9) for _ in range(size))
        allow = {"neg"} if neg else set()
        made = [v for v in sorted(brute.values(hand, allow, in_order, signs)) if v.denominator == 1]
        for target in map(int, random.sample(made, min(len(made), 2))):
            puzzle = ten.Puzzle(hand, target, in_order, allow, operations=signs, steps=steps)
            found = ten.solve(puzzle).solutions
            assert all(ten.check(puzzle, str(solution)).correct for solution in found)
            expected = brute.count_solutions(hand, target, in_order, neg, False, signs, steps)
            assert len(found) == expected, puzzle


@given(hands.filter(lambda hand: len(hand) < 4), st.sampled_from(list(ten.HouseRule)), signs, steps)
def test_ranges_and_house_rules_reach_what_a_brute_force_reaches(hand, rule, signs, steps):
    made, targets = brute.values(hand, {rule}, False, signs, steps), range(-4, 13)
    rules = {"allow": {rule}, "operations": signs, "steps": steps}
    ways = simplest_ways(ten.Puzzle(hand, **rules), targets, Budget()).simplest
    solved = [t for t in targets if ten.solve(ten.Puzzle(hand, t, **rules), limit=1).solutions]
    assert list(ways) == solved == [target for target in targets if target in made]


@settings(max_examples=150)
@given(hands, st.integers(-9, 30), st.booleans(), signs, steps)
@example((2, 3), 10, False, "/", ten.Steps.ANY)
@example((2, 3), 10, True, "-", ten.Steps.WHOLE)
def test_the_nearest_values_are_those_of_a_brute_force(hand, target, in_order, signs, steps):
    puzzle = ten.Puzzle(hand, target, in_order, operations=signs, steps=steps)
    made, nearest = brute.values(hand, (), in_order, signs, steps), ten.nearest(puzzle)
    wholes = {value for value in made if value.denominator == 1}
    for found, values in (nearest.exact, made), (nearest.whole, wholes):
        gap = min((abs(value - target) for value in values), default=None)
        assert [way.value for way in found] == sorted(v for v in values if abs(v - target) == gap)
        assert all(keeps_the_rules(way, puzzle) for way in found)


def test_one_to_nine_makes_100_in_eleven_ways():
    puzzle = ten.Puzzle(range(1, 10), 100, True, {"concat"}, operations="+-")
    found = ten.solve(puzzle, budget=Budget(), limit=2_000)
    assert (len(found.solutions), found.complete) == (11, True)
    assert str(found.solutions[0]) == "123-45-67+89"


def test_eight_eights_add_up_to_1000_in_one_way():
    puzzle = ten.Puzzle([8] * 8, 1000, allow={"concat"}, operations="+")
    assert list(map(str, ten.solve(puzzle).solutions)) == ["888+88+8+8+8"]


@pytest.mark.parametrize(
    ("code", "answer", "reason", "details"),
    [
        ("1,2,3,4=10;AS", "1+2+3+4", "correct", {"target": 10}),
        ("1,2,3,4=10;AS", "2(3)+4/1", "other-operation", {"sign": "*", "operations": "+-"}),
        ("1,2,3,4=10;AS", "2*3=6, 6+4=10, 10*1=10", "other-operation", {"sign": "*"}),
        ("3,3,8,8=24;i", "8/(3-8/3)", "bad-step", {"value": "8/3", "steps": "integer"}),
        ("0,6,7,9=10;i", "0-6+9+7", "correct", {}),
        ("0,6,7,9=10;w", "0-6+9+7", "bad-step", {"value": "-6", "steps": "whole"}),
        ("2,2,3,7=10;w", "2-2+3+7", "correct", {}),
    ],
)
def test_the_checker_names_the_rule_that_was_broken(code, answer, reason, details):
    verdict = ten.check(ten.Puzzle.from_code(code), answer)
    assert verdict.reason == reason and details.items() <= verdict.details.items()


@pytest.mark.parametrize(
    ("code", "looser", "solution"),
    [
        ("3,3,8,8=24;i", "3,3,8,8=24;", "8/(3-8/3)"),
        ("1,5,9=5;owAS", "1,5,9=5;oiAS", "1-5+9"),
        ("2,5=10;AS", "2,5=10;ASM", "2*5"),
    ],
)
def test_the_advice_first_lifts_a_restriction(code, looser, solution):
    change = ten.smallest_change(ten.Puzzle.from_code(code))
    assert (change.puzzle.code, str(change.solution)) == (looser, solution)


def test_hints_from_the_tiles_keep_the_rules():
    def is_undone(merges, numbers, **rules):
        puzzle = ten.Puzzle(numbers, **rules)
        guide, moves = Guide(puzzle, ten.solve(puzzle).solutions[0]), history(merges)
        return ladder(guide, [moves], moves).shown[0].about == "undo"

    assert is_undone("0-1", (1, 1, 2, 6), operations="+-")
    assert not is_undone("1-0", (1, 2, 2, 5))
    assert is_undone("1-0", (1, 2, 2, 5), operations="+-")


@pytest.mark.parametrize(
    ("signs", "whole", "level"),
    [("+-", True, level) for level in list(Level)[:3]]
    + [(signs, signs == "+-*/", level) for signs in ("+-*", "+-*/") for level in Level],
)
def test_a_dealt_hand_can_be_solved_within_its_rules(level, signs, whole):
    dealt = list(islice(ten.deal(level, Random(1), operations=signs, whole=whole), 8))
    assert len(dealt) == 8
    for puzzle in dealt:
        assert Fraction(10) in brute.values(puzzle.numbers, (), False, signs, puzzle.steps)
        assert (puzzle.operations, puzzle.steps == "whole") == (signs, whole)
        assert ten.grade(puzzle).level == level


@given(signs, steps, st.booleans())
def test_the_rules_survive_the_code(signs, steps, countdown):
    puzzle = ten.Puzzle((1, 2), 3, True, set(ten.HouseRule), countdown, signs[::-1], steps)
    assert ten.Puzzle.from_code(puzzle.code) == puzzle and puzzle.operations == signs


@pytest.mark.parametrize("signs", ["", "+^"])
def test_operations_are_some_of_the_four(signs):
    with pytest.raises(BadInput, match="bad-operations"):
        ten.Puzzle((1, 2), operations=signs)
