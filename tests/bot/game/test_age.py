"""A game that is years old, or crowded, does no more work for each thing that it does."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest
from sqlalchemy import event

from bot.game.delivery import outbox
from bot.game.delivery.outbox import CLAIM_SECONDS
from bot.game.records import forget
from bot.game.rounds import rounds, scoring, turns
from bot.game.rounds.dealing import Seen, deal
from bot.game.schedules import admin
from bot.game.scores import leaderboard, ratings
from bot.game.scores.leaderboard import Period
from bot.game.servers import members, servers
from bot.game.servers.members import Player
from bot.game.servers.servers import Shards
from bot.puzzles.registry import PRESETS
from bot.store.schema import opened
from solver import Level
from solver.ten import dealing
from tests import plans
from tests.bot.clock import DAY, HOUR, MONDAY
from tests.bot.game.fakes import ADMIN, CHANNEL, SERVER, Game, InlineWorkers
from tests.bot.history import add_schedules, age, pool


@contextmanager
def statements(database):
    seen = []

    def note(connection, cursor, statement, parameters, context, is_many):
        seen.append((statement, parameters[0] if isinstance(parameters, list) else parameters))

    event.listen(database.engine.sync_engine, "before_cursor_execute", note)
    yield seen
    event.remove(database.engine.sync_engine, "before_cursor_execute", note)


class StuckDeals(InlineWorkers):
    async def run(self, lane, job, *arguments):
        await asyncio.Event().wait()


async def test_neither_a_post_nor_a_renewal_waits_for_a_deal(game):
    await game.add()
    await game.wait(0)
    await game.add(SERVER + 1, channel_id=2)
    game.workers, landed = StuckDeals(), asyncio.Event()
    game.restart()
    game.courier.after = lambda _: landed.wait()
    game.clock.now += HOUR
    running = asyncio.create_task(game.scheduler.run())
    async with asyncio.timeout(30):
        for _ in range(3):
            while game.scheduler.ticked_at != game.clock() or not game.courier.sent:
                await asyncio.sleep(0.02)
            game.clock.now += CLAIM_SECONDS - 1
            assert not await outbox.claim(game.database, Shards(), game.clock(), 10, [])
    assert [round.channel_id for round in game.courier.rounds()] == [CHANNEL]
    running.cancel()
    landed.set()
    await asyncio.wait([running])
    await game.scheduler.stop(1)


@pytest.mark.parametrize("change", ["kind", "difficulty", "seven"])
async def test_a_puzzle_dealt_ahead_follows_a_change(game, change):
    schedule = await game.add(kind="matchstick")
    await game.wait(0)
    if change == "seven":
        await servers.choose(game.database, SERVER, None, 3)
    else:
        choices = {change: {"kind": "make10", "difficulty": "hard"}[change]}
        await admin.edit(game.database, schedule, ADMIN, choices, game.clock())
    await game.wait(HOUR)
    round = await game.open_round()
    assert (round.kind, round.level, round.puzzle[-1]) == {
        "kind": ("make10", "easy", ";"),
        "difficulty": ("matchstick", "hard", "4"),
        "seven": ("matchstick", "easy", "3"),
    }[change]


async def test_after_an_outage_a_climbing_schedule_posts_that_days_level(game):
    await game.add(kind="matchstick", difficulty="climbing")
    await game.wait(0)
    await game.wait(4 * DAY + HOUR)
    assert (await game.open_round()).level == "hard"


def test_a_used_up_pool_is_graded_once_and_gives_the_longest_unseen(monkeypatch):
    seen, graded, grade = tuple(pool("make10", "medium", 5_000)), [], dealing.grade
    others = (*pool("24", "medium", 2), *pool("make10", "easy", 2), *pool("roman", "easy", 1))
    assert deal("make10", Level.MEDIUM, 1, 4, Seen(others + seen)).puzzle == seen[0]
    monkeypatch.setattr(dealing, "grade", lambda puzzle: graded.append(puzzle) or grade(puzzle))
    assert deal("make10", Level.MEDIUM, 2, 4, Seen(seen[:-1])).puzzle == seen[-1]
    assert deal("make10", Level.MEDIUM, 3, 4, Seen((*seen, seen[0]))).puzzle == seen[1]
    assert graded == []


def test_used_up_pools_of_different_games_do_not_have_each_other_graded_again(monkeypatch):
    pools = {kind: tuple(pool(kind, "expert", 5_000)) for kind in ("make10", "24", "ticket")}
    graded, grade = [], dealing.grade

    def deal_from_each():
        for kind, seen in pools.items():
            assert deal(kind, Level.EXPERT, 1, 4, Seen(seen)).puzzle == seen[0]

    deal_from_each()
    monkeypatch.setattr(dealing, "grade", lambda puzzle: graded.append(puzzle) or grade(puzzle))
    deal_from_each()
    assert len(graded) == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_when_a_new_puzzle_is_slow_to_find_only_one_from_long_ago_returns(preset, monkeypatch):
    monkeypatch.setattr("bot.game.rounds.dealing._SECONDS_FOR_A_RARE_ONE", -1)
    [old], since = pool(preset, "medium", 1), pool("make10", "easy", 365)
    assert deal(preset, Level.MEDIUM, 0, 4, Seen((old, *since))).puzzle == old
    assert deal(preset, Level.MEDIUM, 0, 4, Seen((old, *since[1:]))).puzzle != old


async def test_a_crowd_is_stored_in_a_few_statements_with_each_players_own_streak(game):
    await game.add()
    await game.wait(HOUR)
    await asyncio.gather(*(game.solve(user_id) for user_id in range(1, 601, 2)))
    await game.wait(DAY)
    round = await game.open_round()

    async def play(user_id):
        await rounds.get(game.database, round.id)
        return (await game.solve(user_id, round)).reward.streak.length

    with statements(game.database) as seen:
        assert await asyncio.gather(*map(play, range(1, 601))) == [2, 1] * 300
    assert len(seen) < 60
    assert (await rounds.results(game.database, round)).solvers == 600


async def test_one_servers_crowd_leaves_connections_for_another(database):
    async def hold(database, _):
        async with database.read() as session:
            await session.connection()
            await release.wait()

    release, theirs = asyncio.Event(), database.share("crowd")
    crowd = asyncio.gather(
        *(hold(theirs, n) if n % 2 else theirs.shared(hold, n) for n in range(99))
    )
    async with asyncio.timeout(20):
        await asyncio.sleep(0.2)
        assert await database.share("other").note("none") is None
    release.set()
    await crowd


async def test_totals_agree_with_the_plays_through_a_migration_and_after_it(database_url):
    async with opened(database_url, "1") as database:
        places = [(SERVER, CHANNEL, "matchstick", "medium")]
        await add_schedules(database, places, MONDAY + 20 * DAY + HOUR)
        await age(database, 20, players=range(1, 31))
    async with opened(database_url) as database:
        game = Game(database)
        await game.wait(21 * DAY)
        await asyncio.gather(*(game.solve(user_id) for user_id in [*range(25, 35), 25]))
        await forget.forget(database, 3, game.clock())
        server = await servers.get(database, SERVER)
        summed, totals = [
            await leaderboard.page(database, server, p, Player(1), range(50), game.clock())
            for p in (Period.MONTH, Period.ALL)
        ]
        assert (totals, totals.players) == (summed, 33)
        assert await members.points_of(database, SERVER, 34) == 40
        assert totals.mine.tally == (totals.mine.tally.points, 21 - 1, 20, 0, 0, 20)


@pytest.mark.parametrize("index", ["race_id", "owner_id", "author_id"])
async def test_the_watch_on_every_tests_queries_notices_a_missing_index(migrated_url, index):
    async with opened(migrated_url) as database:
        game = Game(database)
        with plans.queries() as seen:
            await game.add()
            await game.wait(HOUR)
            await game.solve(1)
            await turns.last_answer(database, await game.open_round(), 1)
            await members.rename(database, SERVER, Player(1, "Ann"))
            await admin.everywhere(database)
            await game.play(1).practise("make10", Level.EASY, 4)
            await forget.forget(database, 1, game.clock())
    assert plans.whole_table_reads(seen, database.file) == {}
    with closing(sqlite3.connect(database.file)) as connection:
        connection.execute(f"DROP INDEX ix_rounds_{index}")
    assert any(index in query for query in plans.whole_table_reads(seen, database.file))


async def test_a_crowd_in_practice_is_stored_in_a_few_statements_with_each_players_own_rating(game):
    players = range(1, 201)
    games = [await game.play(id).practise("make10", Level.EASY, 4, id % 3) for id in players]
    for seen in 0, 1:
        await game.play(1).hint(games[0], seen=seen)

    async def play(user_id, round):
        round = await rounds.get(game.database.share(user_id), round.id)
        return (await game.solve(user_id, round)).reward.rating

    with statements(game.database) as seen:
        told = await asyncio.gather(*map(play, players, games))
    assert len(seen) < 40
    assert told == [await game.play(id).rating("make10") for id in players]
    assert told[0] < told[3] == told[6] > 1_000


async def test_a_rating_rests_on_years_of_rounds_but_reads_only_the_latest(
    database_url, monkeypatch
):
    async with opened(database_url, "1") as database:
        await add_schedules(database, [(SERVER, CHANNEL, "make10", "medium")], MONDAY + HOUR)
        await age(database, 200, players=range(1, 3))
    async with opened(database_url) as database:
        game, wanted = Game(database), {}
        for id in 1, 2:  # before there is any checkpoint
            wanted[id] = (await ratings.history(database, id, game.clock()))["make10"][-1].rating
        assert [await game.play(id).rating("make10") for id in wanted] == [*wanted.values()]
        monkeypatch.setattr(ratings, "rated", counted := Mock(wraps=scoring.rated))
        round = await game.play(1).practise("make10", Level.EASY, 4)
        told = (await game.solve(1, round)).reward.rating
        assert told == scoring.rated(wanted[1], round.score, 1)
        assert await game.play(2).rating("make10") == wanted[2]
        assert counted.call_count < 10
        assert (await ratings.history(database, 1, game.clock()))["make10"][-1].rating == told


async def test_a_practice_round_that_is_gone_fails_nobody_else_in_its_batch(game):
    games = [await game.play(id).practise("make10", Level.EASY, 4) for id in (1, 2)]
    await forget.forget(game.database, 1, game.clock())
    gone, solved = await asyncio.gather(*map(game.solve, (1, 2), games), return_exceptions=True)
    assert gone.reason == "round-gone" and solved.reward


async def test_forgetting_a_player_in_a_crowd_of_practice_deadlocks_with_nobody(game):
    async def start(user_id):
        round = await game.play(user_id).practise("make10", Level.EASY, 4)
        await game.play(user_id).hint(round)
        return round

    async def crowd(delay):
        await asyncio.sleep(delay)
        turns = (game.play(id).join(round) for id, round in games.items())
        return await asyncio.gather(*turns, return_exceptions=True)

    games = {id: await start(id) for id in range(2, 22)}
    for step in range(25):
        games[1] = await start(1)
        forgotten = forget.forget(game.database, 1, game.clock())
        _, (*others, own) = await asyncio.gather(forgotten, crowd(step / 1000))
        assert others == [None] * 20 and (own is None or own.reason == "round-gone")
