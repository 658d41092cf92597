import asyncio
from random import Random

import pytest

from bot.game.delivery import outbox
from bot.game.delivery.courier import Lost, Postponed
from bot.game.delivery.outbox import CLAIM_SECONDS
from bot.game.schedules import admin
from bot.game.servers import servers
from bot.game.servers.servers import Shards
from bot.puzzles.registry import PRESETS, puzzle_of
from bot.store.schema import opened
from tests.bot.clock import DAY, HOUR
from tests.bot.game.fakes import ADMIN, SERVER


def failing(error, times=1):
    left = [error] * times

    async def fail(claimed):
        if left:
            raise left.pop()

    return fail


async def test_two_processes_on_one_database_post_once(game, database_url):
    for channel in range(8):
        await game.add(SERVER + channel // 2, channel_id=channel)
    async with opened(database_url) as second:
        pair = game.scheduler, game.new_scheduler(second)
        for _ in range(3):
            game.clock.now += DAY
            await asyncio.gather(*(scheduler.settle() for scheduler in pair))
    assert (len(game.courier.rounds()), len(game.courier.rounds("reveal"))) == (24, 16)
    assert all(len(sent) == 1 for sent in game.courier.history.values())


async def test_each_process_posts_for_its_own_shards(game):
    even, odd = 2 << 22, 3 << 22
    await game.add(even, channel_id=1)
    await game.add(odd, channel_id=2)
    game.scheduler = game.new_scheduler(shards=Shards(2, (1,)))
    await game.wait(HOUR)
    assert [round.server_id for round in game.courier.rounds()] == [odd]


async def test_a_post_whose_reply_was_lost_is_found_and_not_sent_again(game):
    await game.add()
    game.courier.after = failing(ConnectionResetError())
    await game.wait(HOUR)
    await game.wait(2)
    await game.wait(DAY)
    sent = [purpose for purpose, _, _ in game.courier.sent]
    assert sent == ["puzzle", "reveal", "puzzle", "count"]


async def test_retries_back_off_and_count_as_lateness(game):
    await game.add()
    tries = []

    async def refuse(claimed):
        tries.append(game.clock())
        raise OSError

    game.courier.before = refuse
    await game.wait(HOUR)
    for _ in range(40):
        await game.wait(1)
    assert [at - tries[0] for at in tries] == [0, 2, 6, 14, 30]
    assert await outbox.lateness(game.database, Shards(), game.clock()) == 40


async def test_a_hung_channel_delays_no_other_and_keeps_its_claim(game):
    await game.add(channel_id=1)
    await game.add(channel_id=2)
    release = asyncio.Event()

    async def hang(claimed):
        if claimed.post.channel_id == 1:
            await release.wait()

    game.courier.before = hang
    await game.wait(0)
    game.clock.now += HOUR
    for _ in range(4):
        await game.scheduler.tick()
        game.clock.now += CLAIM_SECONDS - 1
        assert not await outbox.claim(game.database, Shards(), game.clock(), 10, [])
    assert [round.channel_id for round in game.courier.rounds()] == [2]
    release.set()
    await game.wait(0)
    assert [round.channel_id for round in game.courier.rounds()] == [2, 1]


async def test_after_an_outage_only_an_open_round_is_posted_and_ended_ones_are_revealed(game):
    await game.add(channel_id=1)
    await game.add(channel_id=2, open_minutes=30)
    await game.wait(HOUR)
    await game.wait(40 * DAY + HOUR)
    later = sorted((round.channel_id, purpose) for purpose, round, _ in game.courier.sent[2:])
    assert later == [(1, "count"), (1, "puzzle"), (1, "reveal"), (2, "count"), (2, "reveal")]


async def test_a_post_that_failed_until_its_round_closed_is_dropped_with_its_reveal(game):
    await game.add(open_minutes=30)
    game.courier.before = failing(OSError())
    await game.wait(HOUR)
    await game.wait(HOUR)
    await game.wait(5)
    assert game.courier.sent == []


async def test_a_lasting_fault_pauses_and_warns_once(game):
    await game.add()
    await game.wait(HOUR)
    game.courier.before = failing(Lost("channel-gone"), 2)
    await game.wait(DAY)
    await game.wait(3 * DAY)
    (schedule,) = await admin.of_server(game.database, SERVER)
    assert (schedule.state, schedule.fault, game.courier.warned) == (
        "paused",
        "channel-gone",
        ["channel-gone"],
    )
    assert len(game.courier.sent) == 1


async def test_in_a_crowd_puzzles_go_before_reveals(game):
    for n in range(130):
        await game.add(SERVER + n, channel_id=n)
    await game.wait(HOUR)
    await game.wait(DAY)
    order = [purpose for purpose, _, _ in game.courier.sent[130:]]
    assert (set(order[:120]), len(order)) == ({"puzzle"}, 390)


async def test_no_puzzle_returns_to_a_channel_until_the_pool_is_used_up(game, monkeypatch):
    pool = {"1,2,3,4=10;", "0,1,4,5=10;", "1,1,3,5=10;", "0,2,3,5=10;", "1,1,4,4=10;"}
    monkeypatch.setattr(
        PRESETS["make10"],
        "deal",
        lambda level, seed, fields, avoid=(), after=(): (
            puzzle_of("make10", c) for c in Random(seed).sample(sorted(pool), 5) if c not in avoid
        ),
    )
    await game.add()
    await game.add(minute=120)
    for _ in range(6):
        await game.wait(DAY)
    puzzles = [round.puzzle for round in sorted(game.courier.rounds(), key=lambda round: round.id)]
    assert set(puzzles[:5]) == pool
    assert puzzles[5:] == puzzles[:7]


@pytest.mark.parametrize(("days", "kept"), [(29, True), (30, False)])
async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(game, days, kept):
    await game.add()
    await game.wait(HOUR)
    await servers.reconcile(game.database, Shards(), present=set(), now=game.clock())
    await game.wait(days * DAY)
    await game.scheduler.maintain()
    assert len(game.courier.sent) == 1
    assert bool(await admin.of_server(game.database, SERVER)) == kept


async def test_a_server_that_adds_the_bot_again_keeps_its_data(game):
    await game.add()
    await servers.left(game.database, SERVER, game.clock())
    await servers.reconcile(game.database, Shards(), present={SERVER}, now=game.clock())
    await game.wait(60 * DAY)
    await game.scheduler.maintain()
    assert await admin.of_server(game.database, SERVER)


async def test_a_rate_limit_is_waited_out_for_as_long_as_it_asks(game):
    await game.add()
    game.courier.before = failing(Postponed(599.5))
    await game.wait(HOUR)
    await game.wait(599)
    assert not game.courier.sent
    await game.wait(1)
    assert game.courier.sent


async def test_two_channels_of_a_server_never_play_one_puzzle_at_once(game):
    for channel in range(4):
        await game.add(channel_id=channel)
    await game.wait(HOUR)
    assert len({round.puzzle for round in game.courier.rounds()}) == 4


async def test_a_reveal_follows_its_schedule_off_a_dead_channel(game):
    schedule = await game.add(channel_id=1)
    await game.wait(HOUR)
    await admin.edit(game.database, schedule, ADMIN, {"channel_id": 2}, game.clock())

    async def gone(claimed):
        if claimed.post.channel_id == 1:
            raise Lost("channel-gone")

    game.courier.before = gone
    await game.wait(DAY)
    assert (len(game.courier.rounds("reveal")), game.courier.warned) == (1, [])


async def test_an_edit_that_was_slow_to_land_does_not_reopen_a_revealed_round(game):
    schedule = await game.add()
    await game.wait(HOUR)
    await game.wait(DAY)
    await admin.edit(game.database, schedule, ADMIN, {"minute": 600}, game.clock() - 1)
    assert (await game.open_round()).number == 2


async def test_a_schedule_that_cannot_be_worked_out_stops_no_other(game):
    broken = await game.add()
    await game.add(SERVER + 1, channel_id=2)
    async with admin.changing(game.database, broken) as (_, schedule):
        schedule.zone = "Atlantis/Capital"
    await game.wait(HOUR)
    assert [round.channel_id for round in game.courier.rounds()] == [2]


async def test_a_held_round_gets_its_thread_on_resume(game):
    schedule = await game.add(thread=True)
    game.courier.before = failing(Lost("no-access"))
    for _ in range(3):
        await game.wait(HOUR)
    await admin.resume(game.database, schedule, game.clock())
    for _ in range(3):
        await game.wait(10)
    assert [purpose for purpose, _, _ in game.courier.sent] == ["puzzle", "thread"]


async def test_a_mended_schedule_resumes_by_itself_but_one_that_an_admin_paused_does_not(game):
    await game.add(channel_id=1)
    unwanted = await game.add(channel_id=2)
    game.courier.before = failing(Lost("no-access"), 2)
    await game.wait(HOUR)
    await game.live(30)
    await admin.pause(game.database, unwanted)
    assert not game.courier.sent
    game.courier.has_access = True
    await game.live(10)
    assert [round.channel_id for round in game.courier.rounds()] == [1]


@pytest.mark.parametrize(("has_access", "tries"), [(True, 4), (None, 3)])
async def test_a_refusal_that_nothing_explains_is_tried_hourly_and_told_once(
    game, has_access, tries
):
    tried = []

    async def refuse(claimed):
        tried.append(claimed)
        raise Lost("refused")

    await game.add()
    game.courier.before, game.courier.has_access = refuse, has_access
    await game.wait(HOUR)
    for _ in range(15):
        await game.scheduler.maintain()
        await game.wait(HOUR // 6)
    assert (len(tried), game.courier.warned) == (tries, ["refused"])


async def test_a_fault_that_returns_after_a_repair_is_told_again(game):
    await game.add(open_minutes=5)
    for wait in HOUR, DAY - HOUR - 20:
        game.courier.before, game.courier.has_access = failing(Lost("no-access")), False
        await game.wait(wait)
        await game.live(10)
        await game.wait(HOUR)
        game.courier.has_access = True
        await game.live(10)
    assert (game.courier.sent, game.courier.warned) == ([], ["no-access"] * 2)


async def test_a_recap_waits_for_a_reveal_that_discord_is_slow_to_take(game):
    await game.add(days=1, open_minutes=60)
    await game.wait(HOUR)

    async def refuse_reveals(claimed):
        if claimed.post.purpose == "reveal" and claimed.post.claims < 4:
            raise ConnectionError

    game.courier.before = refuse_reveals
    for seconds in HOUR, *[1] * 20:
        await game.wait(seconds)
    said = [purpose for purpose, _, _ in game.courier.sent if purpose != "count"]
    assert said == ["puzzle", "reveal", "recap"]
