"""A level that climbs through the week, and one that follows the group."""

import asyncio
from itertools import pairwise
from statistics import fmean, pstdev

import pytest

from bot.game.schedules import adapting
from bot.game.schedules.adapting import Aims, GroupResult
from bot.game.schedules.reading import read_days
from bot.play.values import Typed
from bot.puzzles.registry import preset_for
from bot.store.schema import opened
from tests.bot.clock import DAY, HOUR
from tests.bot.game.fakes import CHANNEL, SERVER, Game
from tests.bot.game.schedules.groups import GROUPS, Group


@pytest.fixture
async def club(migrated_url):
    async with opened(migrated_url) as database:
        yield Game(database)


@pytest.mark.parametrize(
    ("days", "levels"),
    [
        ("every day", "easy easy medium medium hard hard expert easy"),
        ("weekdays", "easy easy medium hard expert easy"),
        ("sun-thu", "easy medium hard expert easy easy"),  # from Monday, its second day
        ("mon wed fri", "easy medium expert easy"),
        ("mon fri", "easy expert easy"),
        ("fri", "easy medium hard expert easy"),
    ],
)
async def test_climbing_is_spread_over_the_schedules_own_days(club, days, levels):
    await club.add(difficulty="climbing", days=read_days(days))
    await club.wait(HOUR)
    while len(club.courier.rounds()) < len(levels.split()):
        await club.wait(DAY)
    assert [round.level for round in club.courier.rounds()] == levels.split()


async def play(game, group, days):
    """The success to be expected from each day's puzzle."""
    expected = []
    for _ in range(days):
        round = await game.open_round()
        expected.append(group.success_at(round.score))
        await asyncio.gather(
            *(
                game.solve(id, round) if wins else game.play(id).answer(round, Typed("1+1=2"))
                for id, wins in group.play(round.score).items()
            )
        )
        await game.wait(DAY)
    return expected


@pytest.mark.parametrize("name", ["weak", "strong"])
async def test_a_real_schedule_settles_on_its_group_within_two_weeks(club, name):
    await club.add(kind="matchstick", difficulty="adaptive")
    await club.wait(HOUR)
    expected = await play(club, Group(*GROUPS[name][:2], seed=1), 18)
    assert abs(expected[0] - 0.75) > 0.2
    assert fmean(expected[12:]) == pytest.approx(0.75, abs=0.1)
    assert all(abs(a.score - b.score) < 0.25 for a, b in pairwise(club.courier.rounds()))


def aims_of(group, days, kind="24"):
    results, aims = [], []
    for day in range(days):
        aims.append(Aims(results[:-1])[preset := preset_for(kind, day)])
        if won := group.play(aims[-1]):
            results.append(GroupResult(preset, aims[-1], len(won), sum(won.values())))
    return aims


@pytest.mark.parametrize("name", ["weak", "strong"])
def test_a_mix_of_every_preset_also_settles_within_two_weeks(name):
    groups = [Group(*GROUPS[name][:2], seed) for seed in range(10)]
    success = fmean(group.success_at(aims_of(group, 14, "variety")[-1]) for group in groups)
    assert success == pytest.approx(0.75, abs=0.1)


def test_a_preset_that_is_too_easy_even_at_its_hardest_drags_no_other_along():
    settled = [GroupResult("24", 1, 9, 9), GroupResult("roman", 0.4, 8, 6)] * 30
    assert Aims(settled)["24"] > 0.95
    assert Aims(settled + settled[:1] * 20)["roman"] == pytest.approx(0.4, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_it_follows_a_group_that_improves(seed):
    size, ability, gain = GROUPS["improving"]
    aims = aims_of(group := Group(size, ability, seed, gain), 84)
    assert aims[-1] - aims[13] > 0.4
    assert group.success_at(aims[-1]) == pytest.approx(0.75, abs=0.15)


def test_it_is_steady_with_three_players():
    groups = [Group(*GROUPS["three"][:2], seed) for seed in range(10)]
    runs = [aims_of(group, 60)[14:] for group in groups]
    assert max(abs(a - b) for aims in runs for a, b in pairwise(aims)) < 0.1001
    assert fmean(map(pstdev, runs)) < 0.25 / 4  # a quarter of a level
    for aims in runs:
        assert fmean(map(groups[0].success_at, aims)) == pytest.approx(0.75, abs=0.1)


def test_each_preset_has_its_own_level_and_a_new_one_starts_between_them():
    aims = Aims([GroupResult("24", 0.8, 9, 9), GroupResult("roman", 0.1, 9, 2)] * 20)
    assert aims["roman"] < 0.1 and aims["24"] > 0.8
    assert aims["roman"] < aims["squares"] < aims["24"]


async def test_only_the_channels_own_closed_dailies_teach_it(club):
    async def learnt(channel):
        found = await adapting.results(club.database, SERVER, channel, club.clock())
        return [(result.tried, result.won) for result in found]

    await club.add(kind="matchstick", difficulty="adaptive")
    await club.wait(HOUR)
    round = await club.open_round()
    await club.play(2).hint(round)
    await club.play(3).answer(round, Typed("1+1=2"))
    for player in 1, 2:
        await club.solve(player)
    await club.solve(4, await club.play(4).practise("matchstick", None, 4))
    assert await learnt(CHANNEL) == []
    await club.wait(DAY)
    assert (await learnt(CHANNEL), await learnt(CHANNEL + 1)) == ([(3, 1.75)], [])
