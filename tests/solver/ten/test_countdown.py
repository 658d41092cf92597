from collections import Counter
from functools import cache
from itertools import combinations, islice
from random import Random

import pytest

from solver import Level, ten
from solver.ten import countdown
from tests.solver.ten import brute


@cache
def made_with_all(tiles):
    """By merging any two, as a contestant does."""
    if len(tiles) == 1:
        return set(tiles)
    made = set()
    for i, j in combinations(range(len(tiles)), 2):
        small, large, rest = tiles[i], tiles[j], tiles[:i] + tiles[i + 1 : j] + tiles[j + 1 :]
        exact = 0 if large % small else large // small
        for step in {large + small, large - small, large * small, exact} - {0}:
            made |= made_with_all(tuple(sorted((*rest, step))))
    return made


@pytest.mark.parametrize("level", Level)
def test_a_level_is_the_fewest_tiles_that_will_do(level):
    for game in islice(countdown.deal(level, Random(2)), 3):
        tiles = sorted(game.numbers)
        fewest = next(
            n
            for n in range(1, 7)
            if any(game.target in made_with_all(p) for p in combinations(tiles, n))
        )
        assert (fewest, ten.grade(game).level) == (3 + level.rank, level)
    made_with_all.cache_clear()


def test_a_year_of_games_comes_from_the_shows_tiles():
    games = set(islice(countdown.deal(Level.MEDIUM, Random(3)), 365))
    bag = Counter([*range(1, 11), *range(1, 11), 25, 50, 75, 100])
    assert len(games) == 365
    assert all(Counter(game.numbers) <= bag and 101 <= game.target <= 999 for game in games)


def test_a_target_that_cannot_be_made_has_no_grade():
    assert ten.grade(ten.read("1 1 2 2 3 3 = 999", countdown=True)) is None


@pytest.mark.parametrize(
    "hand", [(3, 6, 25, 50, 75, 100), (1, 1, 2, 2, 3, 3), (0, 7, 7, 9), (9999, 9999, 9999, 9999, 2)]
)
def test_one_pass_and_the_nearest_agree_with_a_brute_force(hand):
    values = brute.countdown_values(hand)
    assert ten.reachable(hand, range(1_000)) == sorted(value for value in values if value < 1_000)
    for target in range(100, 1_000, 59):
        puzzle = ten.Puzzle(hand, target, countdown=True)
        assert bool(ten.solve(puzzle).solutions) == (target in values)
        gap = min(abs(value - target) for value in values)
        nearest = {found.value for found in ten.nearest(puzzle).exact}
        assert nearest == values & {target - gap, target + gap}
