import subprocess
import sys
from collections import Counter
from itertools import product

import pytest

from bot.puzzles import days
from bot.puzzles.presets import Preset
from bot.puzzles.registry import PRESETS


def test_a_week_has_the_two_regulars_and_a_guest_and_grows_harder():
    week = [days.puzzles_of(number) for number in range(1 + 14 * 3, 1 + 14 * 3 + 7)]
    week = week[-1:] + week[:-1]  # day 1 is a Tuesday
    assert {(first, second) for (first, _), (second, _), _ in week} == {("matchstick", "make10")}
    ranks = [sum(puzzle.grade().level.rank for _, puzzle in day) for day in week]
    assert ranks == [0, 1, 3, 4, 6, 7, 9]
    gists = [puzzle.gist for day in week for _, puzzle in day]
    assert len(set(gists)) == 21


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
    assert len(dealt) == 3


def test_a_deck_with_nothing_in_the_pile_is_not_searched_again_and_again(monkeypatch):
    levels, deal = [], Preset.deal
    monkeypatch.setattr(Preset, "deal", lambda *given: levels.append(given[1]) or deal(*given))
    pile = days._Pile(0, {f"{sorted(hand)}=24" for hand in product(range(1, 14), repeat=4)})
    with pytest.raises(LookupError):
        pile.draw(1, "24", 0)
    assert set(Counter(levels).values()) == {2}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_deals_the_same(hash_seed):
    code = "from bot.puzzles.days import *; print([p.code for _, p in puzzles_of(4)])"
    run = subprocess.run(
        [sys.executable, "-c", code],
        env={"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
    )
    assert run.stdout.strip() == str([puzzle.code for _, puzzle in days.puzzles_of(4)])
