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
        ("2, 5, 8, 25, 50 and 9", (2, 5, 8, 25, 50, 9), 10),
        ("4, 6, 7 & 9", (4, 6, 7, 9), 10),
        ("Make 24 from 3, 3, 8 and 8", (3, 3, 8, 8), 24),
        ("How do you make 24 with 3 3 8 8?", (3, 3, 8, 8), 24),
        ("Use the 4 numbers 1 1 5 8 to make 10", (1, 1, 5, 8), 10),
        ("I have a 2, 3, 5 and 5", (2, 3, 5, 5), 10),
        ("1) 3 4 7 8", (3, 4, 7, 8), 10),
        ("make ten with 1 1 5 8 in any order", (1, 1, 5, 8), 10),
        ("make 24 3388", (3, 3, 8, 8), 24),
        ("Make 100 from 1-6", (1, 2, 3, 4, 5, 6), 100),
        ("3478を10にする", (3, 4, 7, 8), 10),
        ("3 4 7 8 を1回ずつ使って24を作る", (3, 4, 7, 8), 24),
        ("24 from 3 3 8 8", (3, 3, 8, 8), 24),
        ("「3,4,7,8で10を作る」", (3, 4, 7, 8), 10),
        ("24を3、3、8、8で作る", (3, 3, 8, 8), 24),
        ("2，3，5，5.", (2, 3, 5, 5), 10),
        ("3.0,4.0,7.0,8.0", (3, 4, 7, 8), 10),
        ("12:34", (1, 2, 3, 4), 10),
        ("1,2,3,4?", (1, 2, 3, 4), 10),
        ("1,2,3,4 = 24, ?", (1, 2, 3, 4), 24),
        ("・・28", (0, 0, 2, 8), 10),
        ("・1-23", (0, 1, 2, 3), 10),
        ("横浜 500 さ 34-78", (3, 4, 7, 8), 10),
        ("1,000 2 3", (1000, 2, 3), 10),
        ("7 7 8 9 =", (7, 7, 8, 9), 10),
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
        ("1,2,,4", {}, "empty-cell"),
        *((typed, {}, "not-a-number") for typed in ("1,2,3,-", "1;?;3;4", "1 2 3 NaN", "1 2 null")),
        ("1.5 2 3 4", {}, "not-whole"),
        ("AK 12 13", {}, "not-a-number"),
        ("1½ 2 3", {}, "not-whole"),
        ("1,500 2 3", {}, "one-or-two"),
        ("1 2 3 4 5 6 7 8", {}, "too-many-numbers"),
        ("1 2 3 4 5 6 7 8 9 10 11 12", {"keep_order": True}, "too-many-numbers"),
        ("10000 1", {}, "number-too-large"),
        ("1 2 = 2.5", {}, "bad-target"),
        ("1 2 = 1000000000", {}, "target-too-large"),
        ("1 2 = 3", {"target": 4}, "two-targets"),
        ("1 2", {"allow": "log"}, "unknown-rule"),
        ("1 " * 101, {}, "too-many-numbers"),
        ("1 " * 201, {}, "too-many-digits"),
        ("1 2 " + "a" * 4_000, {}, "too-long"),
        ("1 2 3 4 with decimals", {}, "unsure"),
        *((typed, {}, "unsure") for typed in ("assignment 2024", "sign up 2024")),
        ("4 4 4 4 = 1..9", {}, "one-target"),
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


@pytest.mark.parametrize(
    "typed", ["1□2□3□4 = 10", "1 _ 2 _ 3 _ 4", "1 2 3 4 in order", "1,2,3,4 順番を変えずに10"]
)
def test_a_hand_can_ask_for_its_order_to_be_kept(typed):
    assert ten.read(typed) == ten.Puzzle((1, 2, 3, 4), keep_order=True)


@pytest.mark.parametrize("typed", ["put signs between 3478", "put signs into 3478"])
def test_signs_go_between_bare_digits(typed):
    assert ten.read(typed) == ten.Puzzle((3, 4, 7, 8), keep_order=True, allow={"concat"})


@given(st.text("0123456789", min_size=3, max_size=7), st.booleans())
def test_the_quick_way_with_bare_digits_reads_as_the_long_way_does(digits, joins):
    allow = ["concat"] * joins
    assert ten.read(digits, allow=allow) == ten.read(f"`{digits}`", allow=allow)
