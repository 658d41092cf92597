import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import BadInput, ten


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "7 7 8 9",
            "7789",
            "7,7,8,9",
            "7, 7, 8, 9",
            "[7, 7, 8, 9]",
            "７　７　８　９",
            "７、７、８、９",
        ],
        *[
            "77-89",
            "numbers: 7 7 8 9",
            "`7 7 8 9`",
            "/make10 7789",
            "7\u200b 7\t8\u00a09\n",
            "**7789**",
        ],
        *["7 - 7 - 8 - 9", "7・7・8・9", "7 7 8 9 = 10", "7789 to 10", "7️⃣7️⃣8️⃣9️⃣", "[7789]"],
    ],
)
def test_a_hand_is_read_as_people_type_it(typed):
    assert ten.read(typed) == ten.Puzzle((7, 7, 8, 9))


@pytest.mark.parametrize(
    ("typed", "numbers", "target"),
    [
        ("0119", (0, 1, 1, 9), 10),
        ("12/25", (1, 2, 2, 5), 10),
        ("3 3 8 8 = 24", (3, 3, 8, 8), 24),
        ("1 2 3 → -4", (1, 2, 3), -4),
        ("10 10 4 4", (10, 10, 4, 4), 10),
        ("10-10-4-4", (10, 10, 4, 4), 10),
        ("A 5 J K", (1, 5, 11, 13), 10),
        ("a t q k", (1, 10, 12, 13), 10),
        ("12 36", (12, 36), 10),
        ("25 40 = 1,000", (25, 40), 1000),
    ],
)
def test_digits_are_split_only_when_they_are_bare(typed, numbers, target):
    assert ten.read(typed) == ten.Puzzle(numbers, target)


@pytest.mark.parametrize(
    ("typed", "options", "reason"),
    [
        ("-1 2 3 4", {}, "negative-number"),
        ("1 2 −3 4", {}, "negative-number"),
        ("7", {}, "too-few-numbers"),
        ("", {}, "too-few-numbers"),
        ("7 7 8 nine", {}, "not-a-number"),
        ("1.5 2 3 4", {}, "not-whole"),
        ("1 2 3 4 5 6 7 8", {}, "too-many-numbers"),
        ("1 2 3 4 5 6 7 8 9 10 11 12", {"keep_order": True}, "too-many-numbers"),
        ("10000 1", {}, "number-too-large"),
        ("1 2 = 2.5", {}, "bad-target"),
        ("1 2 = 1000000000", {}, "target-too-large"),
        ("1 2 = 3", {"target": 4}, "two-targets"),
        ("1 2", {"allow": "log"}, "unknown-rule"),
        ("1 " * 101, {}, "too-long"),
    ],
)
def test_a_bad_hand_is_refused_with_its_reason(typed, options, reason):
    with pytest.raises(BadInput) as refusal:
        ten.read(typed, **options)
    assert refusal.value.reason == reason


@given(
    st.lists(st.integers(0, 9999), min_size=2, max_size=7),
    st.integers(-999, 999),
    st.booleans(),
    st.frozensets(st.sampled_from(list(ten.HouseRule))),
    st.booleans(),
)
def test_a_puzzle_survives_its_code(numbers, target, keep_order, allow, countdown):
    puzzle = ten.Puzzle(numbers, target, keep_order, allow, countdown)
    assert ten.Puzzle.from_code(puzzle.code) == puzzle
