import asyncio

import pytest
from sqlalchemy import func, select

from bot.game import links
from bot.game.records import forget
from bot.game.rounds import races, rounds
from bot.game.rounds.dealing import Dealt
from bot.game.schedules import admin, opening, queues, reminders
from bot.game.scores import leaderboard, streaks
from bot.game.scores.leaderboard import Period
from bot.game.servers import members, servers
from bot.game.servers.members import Player
from bot.play.values import Typed
from bot.store.models import Answer, Base, Round
from solver import Level
from tests.bot.clock import DAY, HOUR
from tests.bot.game.fakes import ADMIN, CHANNEL, SERVER

ALICE, BOB = 11_111, 22_222


async def test_answers_at_once_count_once(game):
    await game.add()
    await game.wait(HOUR)
    attempts = await asyncio.gather(*(game.solve(ALICE) for _ in range(8)))
    assert [bool(attempt.reward) for attempt in attempts].count(True) == 1
    async with game.database.read() as session:
        assert await session.scalar(select(func.count(Answer.id))) == 1


async def test_only_one_of_a_crowd_takes_a_races_round(game):
    server = await servers.get(game.database, SERVER)
    start = (
        races.start(
            game.database, game.workers, server, CHANNEL, "mixed", Level.EASY, 2, game.clock
        )
        for _ in range(3)
    )
    started = await asyncio.gather(*start, return_exceptions=True)
    assert sum(not isinstance(first, Exception) for first in started) == 1
    await game.wait(races.LOBBY_SECONDS)
    round = await game.open_round()
    attempts = await asyncio.gather(*(game.solve(user_id, round) for user_id in range(1, 9)))
    assert [bool(attempt.reward) for attempt in attempts].count(True) == 1


async def test_500_answers_in_a_minute_are_a_few_edits_and_the_last_is_right(game):
    await game.add()
    await game.wait(HOUR)
    round, counts = await game.open_round(), []

    async def note_count(claimed):
        counts.append(claimed.round.solvers)

    game.courier.before = note_count
    for second in range(80):
        players = range(second * 10, second * 10 + 10) if second < 50 else ()
        await asyncio.gather(*(game.solve(user_id + 1, round) for user_id in players))
        await game.wait(1)
    assert len(counts) <= 5
    assert counts[-1] == 500


async def test_a_trick_counts_for_the_same_points(game):
    await game.add(kind="matchstick")
    await game.wait(HOUR)
    async with game.database.write() as session:
        round = await session.get(Round, (await game.open_round()).id)
        round.puzzle = "6+4=4;m1c4"
    assert (await game.play(ALICE).answer(round, Typed("5+4=9"))).reward.points == 20
    assert await members.points_of(game.database, SERVER, ALICE) == 20
    assert (await rounds.results(game.database, round)).found == {"5+4=9": 1}


async def test_a_streak_counts_rounds_through_weekends_and_edits_and_ends_at_a_miss(game):
    schedule = await game.add(days=0b001_0001)  # Monday and Friday

    async def streak(user_id):
        return (await streaks.streak(game.database, schedule.id, user_id, game.clock())).length

    await game.wait(HOUR)
    await game.solve(ALICE)
    await game.wait(4 * DAY)
    assert await streak(ALICE) == 1
    await game.solve(ALICE)
    await admin.edit(
        game.database, schedule, ADMIN, {"zone": "Asia/Tokyo", "minute": 600}, game.clock()
    )
    await game.wait(3 * DAY)
    await game.solve(ALICE)
    await game.wait(4 * DAY)
    await game.solve(BOB)
    assert [await streak(who) for who in (ALICE, BOB, None)] == [3, 1, 4]
    await game.wait(3 * DAY)
    assert [await streak(who) for who in (ALICE, BOB, None)] == [0, 1, 4]


async def test_the_bots_own_outage_ends_no_streak(game):
    schedule = await game.add()
    await game.wait(HOUR)
    await game.solve(ALICE)
    await game.wait(DAY)
    await game.scheduler.maintain()
    game.clock.now += 3 * DAY
    game.restart()
    await game.scheduler.maintain()
    await game.wait(0)
    await game.solve(ALICE)
    assert (await streaks.streak(game.database, schedule.id, ALICE, game.clock())).length == 2


async def test_a_leaderboards_week_begins_on_monday_in_the_servers_zone(game):
    await game.add(zone="Asia/Tokyo", minute=600)
    await game.wait(HOUR)
    await game.solve(ALICE)
    server = await servers.get(game.database, SERVER)

    async def players(period, at):
        return (
            await leaderboard.page(game.database, server, period, Player(ALICE), range(10), at)
        ).players

    midnight = game.clock() + 7 * DAY - 10 * HOUR
    assert [await players(Period.WEEK, midnight - 1), await players(Period.WEEK, midnight)] == [
        1,
        0,
    ]
    assert [await players(period, midnight + 30 * DAY) for period in list(Period)[:6]] == [
        0,
        0,
        0,
        1,
        1,
        0,
    ]


async def test_forgetting_a_player_leaves_no_trace_of_them(game):
    await game.add()
    await game.wait(HOUR)
    await game.solve(ADMIN)
    await game.solve(ADMIN, await game.play(ADMIN).practise("mixed", None, 4))
    (schedule,) = await admin.of_server(game.database, SERVER)
    for target in 10, 11:
        await queues.add(
            game.database, schedule, [Dealt("make10", f"1,2,3,4={target};", "easy", 0)], ADMIN
        )
    await reminders.start(game.database, SERVER, Player(ADMIN), "en", game.clock())
    await links.sign(game.database, links.Seat(ADMIN, "1"), game.clock())
    await game.every_run(ADMIN, ALICE)
    await game.every_run(ALICE, ADMIN)
    await game.wait(DAY)
    await forget.forget(game.database, ADMIN, game.clock())
    assert (await game.open_round()).solvers == 0
    async with game.database.read() as session:
        for table in Base.metadata.sorted_tables:
            for column in {"user_id", "owner_id", "admin_id", "author_id", "opponent_id"} & set(
                table.c.keys()
            ):
                assert ADMIN not in list(await session.scalars(select(table.c[column])))
        assert await session.scalar(select(func.count(Answer.id))) == 0


@pytest.mark.parametrize("mishap", ["posted late", "short outage", "edit", "post-now", "none"])
async def test_a_round_that_players_were_robbed_of_ends_no_streak(game, mishap):
    schedule = await game.add(open_minutes=5 if mishap == "short outage" else None)
    await game.wait(HOUR)
    await game.solve(ALICE)
    await game.wait(DAY + 23 * HOUR * (mishap == "posted late"))
    if mishap == "short outage":
        await game.scheduler.maintain()
        game.clock.now += 240
        await game.scheduler.maintain()
    elif mishap == "edit":
        await admin.edit(game.database, schedule, ADMIN, {"minute": 0}, game.clock())
    elif mishap == "post-now":
        (schedule,) = await admin.of_server(game.database, SERVER)
        await opening.post_now(game.database, game.workers, schedule, 4, game.clock())
    await game.wait(DAY)
    assert (await streaks.streak(game.database, schedule.id, ALICE, game.clock())).length == (
        mishap != "none"
    )
