"""Wrong clocks, and outages."""

import pytest

from bot.game.challenges import challenges
from bot.game.challenges.challenges import Where
from bot.game.rounds import races, rounds
from bot.game.rounds.dealing import Dealt
from bot.game.schedules import admin
from bot.game.scores import leaderboard, streaks
from bot.game.scores.leaderboard import Period
from bot.game.servers import servers
from bot.game.servers.members import Player
from solver import Level
from tests.bot.clock import DAY, HOUR, MINUTE, MONDAY
from tests.bot.game.delivery.test_scheduler import failing
from tests.bot.game.fakes import CHANNEL, SERVER
from tests.bot.play.test_service import ALICE


async def go_wrong(game, seconds):
    game.courier.clock_error += seconds
    await game.wait(seconds)


async def come_right(game, *, restart=False):
    game.clock.now -= game.courier.clock_error
    game.courier.clock_error = 0
    if restart:
        game.restart()
    await game.scheduler.maintain()
    await game.wait(0)


async def days_of_posts(game, days):
    """Which of the days since Monday get a puzzle, from now on."""
    before = len(game.courier.sent)
    for _ in range(days):
        await game.wait(DAY)
    return [(at - MONDAY) // DAY for what, _, at in game.courier.sent[before:] if what == "puzzle"]


@pytest.mark.parametrize(
    ("ahead", "restart"), [(3 * DAY, False), (30 * DAY, True), (3_650 * DAY, False)]
)
async def test_after_one_tick_with_the_clock_ahead_every_day_still_gets_its_post(
    game, ahead, restart
):
    schedule = await game.add()
    await game.wait(HOUR)
    await game.solve(ALICE)
    await game.live(20)
    await go_wrong(game, ahead)
    await come_right(game, restart=restart)
    assert (await game.open_round()).number == 2
    await game.solve(ALICE)
    await game.wait(DAY)
    await game.solve(ALICE)
    assert (await streaks.streak(game.database, schedule.id, ALICE, game.clock())).length == 3
    assert await days_of_posts(game, 32) == list(range(2, 34))
    assert [round.number for round in game.courier.rounds("reveal")] == list(range(1, 35))


async def test_a_round_that_a_fast_clock_posted_early_is_not_posted_again(game):
    await game.add()
    await go_wrong(game, 2 * HOUR)
    await come_right(game)
    assert (await game.open_round()).number == 1
    await game.wait(2 * HOUR)
    assert (len(game.courier.rounds()), await days_of_posts(game, 2)) == (1, [1, 2])


async def test_occurrences_that_a_wrong_clock_passed_over_are_posted(game):
    await game.add(open_minutes=30)
    await go_wrong(game, 30 * DAY + 5 * HOUR)
    await come_right(game)
    await game.wait(HOUR)
    assert [round.opens_at for round in game.courier.rounds()] == [MONDAY + HOUR]


async def test_a_post_that_failed_under_a_wrong_clock_is_tried_again_at_once(game):
    await game.add()
    game.courier.before = failing(OSError())
    await go_wrong(game, 30 * DAY + HOUR)
    await come_right(game)
    assert len(game.courier.rounds()) == 1


async def test_a_solve_under_a_wrong_clock_counts_in_its_own_week_only(game):
    await game.add()
    await go_wrong(game, 30 * DAY + HOUR)
    await game.solve(ALICE)
    await come_right(game)
    server = await servers.get(game.database, SERVER)
    assert [
        (
            await leaderboard.page(game.database, server, Period.WEEK, Player(ALICE), range(9), at)
        ).players
        for at in (MONDAY + DAY, MONDAY + 7 * DAY)
    ] == [1, 0]


async def test_a_race_started_under_a_wrong_clock_frees_its_channel(game):
    async def race():
        server = await servers.get(game.database, SERVER)
        await races.start(
            game.database, game.workers, server, CHANNEL, "mixed", Level.EASY, 2, game.clock
        )

    await go_wrong(game, 30 * DAY)
    await race()
    await come_right(game)
    await game.wait(MINUTE)
    await race()
    await game.wait(races.LOBBY_SECONDS)
    assert [what for what, _, _ in game.courier.sent] == ["podium", "puzzle"]


async def test_a_clock_that_falls_behind_changes_no_history(game):
    schedule = await game.add()
    await game.wait(HOUR)
    for day in range(5):
        if day != 1:
            await game.solve(ALICE)
        await game.wait(DAY)
    await game.scheduler.maintain()
    await go_wrong(game, -30 * DAY)
    await game.scheduler.maintain()
    await come_right(game)
    assert (await streaks.streak(game.database, schedule.id, ALICE, game.clock())).length == 3
    assert await days_of_posts(game, 2) == [6, 7]


async def test_a_clock_that_runs_ahead_erases_no_server_early(game):
    await game.add()
    await servers.left(game.database, SERVER, game.clock())
    await go_wrong(game, 60 * DAY)
    await game.scheduler.maintain()
    assert await admin.of_server(game.database, SERVER)


@pytest.mark.parametrize(("outages", "is_excused"), [(3, False), (13, True)])
@pytest.mark.parametrize("down", ["process", "api"])
async def test_short_outages_add_up(game, down, outages, is_excused):
    await game.add()
    await game.wait(HOUR)
    await game.live(20)
    for _ in range(outages):
        if down == "process":
            game.clock.now += 40
            game.restart()
        else:
            game.courier.is_up = False
            await game.live(40)
            game.courier.is_up = True
        await game.live(60)
    (round,) = await rounds.open_in(game.database, SERVER, game.clock())
    assert (round.lost_seconds, round.excused) == (50 * outages, is_excused)


async def test_a_post_that_failed_just_as_the_clock_jumped_is_not_put_off(game):
    async def jump(claimed):
        game.courier.before, game.courier.clock_error = None, 5 * HOUR
        game.clock.now += 5 * HOUR
        raise OSError

    await game.add()
    game.courier.before = jump
    await game.wait(HOUR)
    await come_right(game)
    assert len(game.courier.rounds()) == 1


@pytest.mark.parametrize("opponent_id", [None, 5])
async def test_a_challenge_set_while_the_clock_ran_ahead_runs_its_time(game, opponent_id):
    await go_wrong(game, 30 * DAY)
    dealt, span = (
        Dealt("make10", "1,1,5,8=10;", "easy", 0),
        range(game.clock(), game.clock() + HOUR),
    )
    await challenges.challenge(game.database, Where(SERVER, CHANNEL), dealt, 1, opponent_id, span)
    await game.wait(0)
    await come_right(game)
    await game.wait(HOUR - 1)
    assert await game.open_round() and not game.courier.rounds("reveal")
    await game.wait(1)
    assert [len(game.courier.rounds(purpose)) for purpose in ("puzzle", "reveal")] == [1, 1]
