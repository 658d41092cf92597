import csv
from itertools import islice
from random import Random
from statistics import correlation

import pytest

from solver import Level, ten


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def test_the_grade_follows_how_long_people_take(data):
    rows = list(csv.DictReader((data / "human-24.csv").read_text().splitlines()))
    scores = [ten.grade(ten.read(row["Puzzles"], target=24)).score for row in rows]
    assert correlation(ranks(scores), ranks([float(row["AMT (s)"]) for row in rows])) > 0.875


def test_the_grade_carries_over_to_ten():
    for easy in (
        ten.read("1234"),
        ten.read("2 5"),
        ten.read("235"),
        ten.read("1234", keep_order=True),
    ):
        assert ten.grade(easy).level == Level.EASY
    assert {ten.grade(ten.read(hand)).level for hand in ["1158", "1199", "1337", "3478"]} == {
        Level.EXPERT
    }


def test_there_is_no_grade_without_a_solution_or_past_five_numbers():
    assert ten.grade(ten.read("7789")) is None
    assert ten.grade(ten.read("123456")) is None
    assert ten.grade(ten.read("12345")) is not None


@pytest.mark.parametrize("level", Level)
def test_a_deal_gives_different_solvable_hands_of_the_level(level):
    hands = list(islice(ten.deal(level, Random(1)), 100))
    assert len(set(hands)) == 100
    assert all(ten.solve(hand).solutions and ten.grade(hand).level == level for hand in hands)
    assert all(max(hand.numbers) <= 9 for hand in hands[:30])
    assert next(ten.deal(level, Random(1), avoid={hands[0].code})) == hands[1]


@pytest.mark.parametrize("keep_order", [False, True])
def test_every_level_lasts_a_year(keep_order):
    for level in Level:
        hands = {p.numbers for p in islice(ten.deal(level, Random(1), keep_order=keep_order), 365)}
        assert len(hands) == 365
        assert max(map(max, hands)) <= (12 if keep_order else 15)


def test_24_keeps_to_its_deck():
    hands = [hand.numbers for level in Level for hand in ten.deal(level, Random(1), target=24)]
    assert (len(set(hands)), min(map(min, hands)), max(map(max, hands))) == (1_362, 1, 13)


@pytest.mark.parametrize("seed", range(3))
def test_expert_hands_with_an_insight_come_first(seed):
    order = ["".join(map(str, p.numbers)) for p in islice(ten.deal(Level.EXPERT, Random(seed)), 37)]
    insights, sums = ["1158", "1199", "1337", "3478", "9999"], ["3449", "3477", "7899"]
    assert max(map(order.index, insights)) < min(map(order.index, sums))


def test_another_order_of_a_ticket_that_was_seen_comes_after_the_new_ones():
    def dealt(avoid):
        tickets = ten.deal(Level.EASY, Random(1), keep_order=True, avoid=avoid)
        return [sorted(ticket.numbers) for ticket in islice(tickets, 100)]

    seen = next(ten.deal(Level.EASY, Random(1), keep_order=True))
    backwards = ten.Puzzle(seen.numbers[::-1], keep_order=True)
    assert backwards != seen
    assert dealt({backwards.code})[:-1] == dealt(set())[1:]
