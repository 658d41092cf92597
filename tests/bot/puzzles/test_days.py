import subprocess
import sys
from collections import Counter
from itertools import product
from zlib import crc32

import pytest

from bot.puzzles import days
from bot.puzzles.presets import Preset
from bot.puzzles.registry import PRESETS


def test_a_week_climbs_on_four_digits_to_a_weekend_of_one_idea():
    week = [days.puzzles_of(number) for number in range(49, 56)]  # from a Monday
    assert {(first, second) for (first, _), (second, _), _ in week} == {("matchstick", "make10")}
    boards, hands, _ = ([puzzle for _, puzzle in column] for column in zip(*week, strict=True))
    scores = [hand.grade().score for hand in hands]
    assert scores == sorted(scores) and all(max(hand.hand.numbers) < 10 for hand in hands[:5])
    assert [board.grade().level.rank for board in boards] == [0, 0, 1, 1, 1, 2, 3]
    assert [(board.board.count, len(board.tricks)) for board in boards[4:]] == [
        (1, 0),
        (1, 1),
        (1, 1),
    ]
    assert len({puzzle.gist for day in week for _, puzzle in day}) == 21


def test_no_weekday_has_a_hand_twice_in_a_year_nor_one_of_the_first_days(monkeypatch):
    monkeypatch.setattr(days._Pile, "draw", lambda *_: None)
    last = {puzzle.gist: n for n in range(1, 46) for _, puzzle in days.puzzles_of(n)}
    for number in range(46, 900):
        if days.date_of(number).weekday() < 5:
            hand = days.puzzles_of(number)[1][1]
            assert max(hand.hand.numbers) < 10 and number - last.get(hand.gist, -400) > 366
            assert hand.gist in days._spoken_for()  # so that no pile deals it, as a ticket either
            last[hand.gist] = number


def test_the_first_45_days_keep_the_puzzles_that_were_released():
    codes = [puzzle.code for number in range(1, 46) for _, puzzle in days.puzzles_of(number)]
    assert crc32(" ".join(codes).encode()) == 2897739111
    assert codes[120:123] == ["7*9=9-16;m2c4", "5,13,13,13=10;", "t8x2.23c7fee;m3k6"]


def test_a_change_to_a_dealer_does_not_change_the_days_unnoticed():
    """Hosts on different releases share these, so a new value belongs in the changelog."""
    codes = [puzzle.code for number in (47, 54) for _, puzzle in days.puzzles_of(number)]
    assert codes == [
        *("2+3=4-1;m1o4", "1,3,3,6=10;", "3x3.6ffff6;r2k5"),
        *("879=84;m1o4", "3,6,8,12=10;", "t9x3.39fb9fdfe00;r4k8"),
    ]


def test_every_guest_comes_on_every_weekday():
    visits = Counter((days._guest(n), days.date_of(n).weekday()) for n in range(1, 731))
    assert len(visits) == 7 * (len(PRESETS) - 2)


def test_a_puzzle_can_be_dealt_in_one_fortnight_of_any_year():
    for preset, puzzle in days.puzzles_of(1):
        piles = (days._Avoided(days._Pile(fortnight), preset) for fortnight in range(60))
        allowed = [at for at, avoided in enumerate(piles) if puzzle.code not in avoided]
        assert allowed == [0, 28, 56] and (28 - 1) * 14 > 366


def test_a_day_in_ten_years_deals_no_more_than_one_now(monkeypatch):
    dealt, deal = [], Preset.deal
    monkeypatch.setattr(Preset, "deal", lambda *given: dealt.append(given) or deal(*given))
    days.puzzles_of(1 + 14 * 261)
    assert len(dealt) == 2  # and its hand is from a deck


def test_a_deck_with_nothing_in_the_pile_is_not_searched_again_and_again(monkeypatch):
    levels, deal = [], Preset.deal
    monkeypatch.setattr(Preset, "deal", lambda *given: levels.append(given[1]) or deal(*given))
    pile = days._Pile(0, {f"{sorted(hand)}=24" for hand in product(range(1, 14), repeat=4)})
    with pytest.raises(LookupError):
        pile.draw(1, "24", 0)
    assert set(Counter(levels).values()) == {2}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_deals_the_same(hash_seed):
    code = "from bot.puzzles.days import *; print([p.code for _, p in puzzles_of(57)])"
    run = subprocess.run(
        [sys.executable, "-c", code],
        env={"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
    )
    assert run.stdout.strip() == str([puzzle.code for _, puzzle in days.puzzles_of(57)])
