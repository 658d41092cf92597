"""Equal points are parted, and a daily can be played against the clock."""

import csv
import io
import math
import re
import time

import pytest

from bot.game.links import Seat
from bot.game.rounds.races import LOBBY_SECONDS
from tests.bot.chat.conftest import buttons, choices, puzzle_on, rows_of, text_of, titled
from tests.bot.clock import DAY, HOUR

ANSWER = "8/(1-1/5)"


async def table(world, period="week"):
    world.clock.now += 1
    reply = await world.admin.slash(world.channel, "leaderboard", period=period)
    return [line.replace("*", "") for line in text_of(reply).splitlines() if line.startswith("**")]


async def timed(world, puzzle="1158", **options):
    await world.schedule(kind="make10", time="1:00", clock=True, **options)
    await world.schedule("queue", puzzle=puzzle)
    await world.wait(HOUR)
    return titled(world.channel, "#1")[0]


async def test_equal_points_are_parted_by_ways_and_then_by_wrong_answers(world):
    post = await world.own_daily("2468")
    cy, di = (world.guild.add_member(world.env.create_user(name)) for name in ("cy", "di"))
    first, second, *_ = await world.ideas(post)
    for player, answers in {
        world.alice: ["2+4+6+8", first],
        world.bob: ["2+4+6+8", "2*4+6+8", first, first, second],
        cy: [first],
        di: [second],
    }.items():
        for typed in answers:
            await world.answer(player, post, typed)
    expected = [
        "1. bob · 40 points · 1 solved · 2 ways",
        "2. cy · 40 points · 1 solved · 1 way · 0 wrong",
        "2. di · 40 points · 1 solved · 1 way · 0 wrong",
        "4. alice · 40 points · 1 solved · 1 way · 1 wrong",
    ]
    assert await table(world) == await table(world, "all") == expected
    for seconds in 7 * DAY, 5:
        await world.wait(seconds)
    recap = text_of(titled(world.channel, "week's results")[0])
    assert recap.count("🥇") == 1
    assert re.findall(r"\*\*(\w+)\*\* · 40 points", recap) == ["bob", "cy", "di"]


async def test_a_timed_post_gives_nothing_away_until_it_closes(world):
    post = await timed(world, thread=True)
    await world.schedule(kind="24", time="1:30")
    await world.wait(HOUR)
    await world.alice.click(post, label="Start")
    await world.bob.slash(world.channel, "answer", answer="1+1")
    await world.answer(world.alice, (await world.alice.click(post, label="Start")).response)
    await world.wait(60)
    picker = await world.bob.slash(world.channel, "daily")
    posted = [r.json for r in world.env.http_requests if "/channels/" in r.path and r.json]
    seen = str([posted, choices(picker), await world.export()])
    assert "Solved by 1" in seen and not re.search(r"1\W1\W5\W8", seen) and not post.attachments
    await world.wait(DAY)
    assert "1 1 5 8" in text_of(titled(world.channel, "has closed")[0])
    assert "1 1 5 8" in await world.export()


@pytest.mark.parametrize("door", ["start", "daily", "wrong answer", "unreadable answer"])
async def test_time_runs_from_the_first_sight_by_any_door_even_after_forget_me(world, door):
    post, alice = await timed(world), world.alice
    world.clock.now += 100
    if door == "start":
        await alice.click(post, label="Start")
    elif door == "daily":
        await alice.slash(world.channel, "daily")
    else:
        await alice.slash(world.channel, "answer", answer="1+1+5+8" if "wrong" in door else "(")
    world.clock.now += 40
    await world.forget(alice)
    again = await alice.click(post, label="Start")
    assert "points · 1:10 · streak 1" in text_of(await world.solve(alice, again, 30))
    assert await table(world) == await table(world, "all")


async def test_time_parts_first_no_clock_is_slowest_and_the_reveal_names_the_fastest(world):
    post, cy = await timed(world, "2468"), world.guild.add_member(world.env.create_user("cy"))
    slow = await world.alice.click(post, label="Start")
    ideas = puzzle_on(slow.response).ideas()
    await cy.slash(world.channel, "answer", answer=ideas[0])  # told by a friend
    for idea in ideas[:3]:
        await world.solve(world.alice, slow, 20, idea)
    quick = await world.bob.click(post, label="Start")
    await world.solve(world.bob, quick, 4, "2+4+6+8")
    await world.solve(world.bob, quick, 5)
    assert [line.split(" · ")[::3] for line in await table(world)] == [
        ["1. bob", "⏱ 9.0 s"],
        ["2. alice", "⏱ 20.0 s"],
        ["3. cy", "no time"],
    ]
    rows = csv.DictReader(io.StringIO(await world.export()))
    assert {row["name"]: (row["seconds"], row["ways"]) for row in rows} == {
        "alice": ("20.0", "3"),
        "bob": ("9.0", "1"),
        "cy": ("", "1"),
    }
    await world.wait(DAY)
    assert "🥇 bob · 9.0 s\n🥈 alice · 20.0 s" in text_of(titled(world.channel, "Answers")[0])


@pytest.mark.parametrize("skew", [0, 50, -50])
async def test_a_busy_bot_and_a_wrong_host_clock_cost_nobody_a_second(world, monkeypatch, skew):
    world.stamp_error = skew
    post, run = await timed(world), world.workers.run.__func__

    async def slowly(*job):
        world.clock.now += 2
        return await run(*job)

    monkeypatch.setattr(type(world.workers), "run", slowly)
    form = await world.alice.click(
        (await world.alice.click(post, label="Start")).response, label="Answer"
    )
    world.clock.now += 12 + 8
    world.stamp_error += 8  # it waits so long to be read
    assert "12.0 s" in text_of(await world.alice.submit_modal(form, {"answer": ANSWER}))


async def test_an_outage_is_not_on_a_players_clock(world):
    post = await timed(world)
    await world.scheduler.maintain()
    shown = await world.alice.click(post, label="Start")
    world.clock.now += 10
    await world.scheduler.maintain()
    world.clock.now += 300
    await world.restart()
    await world.scheduler.maintain()
    assert "15.0 s" in text_of(await world.solve(world.alice, shown, 5))


async def test_an_admin_who_previews_a_timed_puzzle_has_started_their_clock(world):
    await world.schedule(kind="make10", time="1:00", clock=True)
    assert "against the clock" in text_of(await world.schedule("list"))
    await world.schedule("preview")
    await world.scheduler.maintain()
    await world.wait(HOUR)
    shown = await world.admin.click(world.channel.last_message, label="Start")
    assert "1:00:05" in text_of(await world.solve(world.admin, shown, 5))
    await world.schedule("edit", clock=False)
    await world.wait(DAY)
    assert rows_of(world.channel.last_message)[0]["components"][0]["label"] == "Answer"


async def test_a_race_shows_times_and_the_quicker_of_equals_is_first(world):
    lobby = await world.alice.slash(world.channel, "race", puzzles=2)
    await world.bob.click(lobby.response, label="Join")
    await world.wait(LOBBY_SECONDS)
    for player, seconds in (world.alice, 30), (world.bob, 7):
        world.clock.now += seconds
        verdict = await world.answer(player, world.channel.last_message)
        assert f"{seconds}.0 s" in text_of(verdict) and not buttons(verdict)
        await world.wait(5)
    assert titled(world.channel, "alice takes it! ⏱ 30.0 s")
    assert titled(world.channel, "🥇 bob: 1 puzzle · 7.0 s\n🥈 alice: 1 puzzle · 30.0 s")


async def test_a_failed_reply_gives_no_time_back(world):
    shown = await world.alice.click(await timed(world), label="Start")
    for failed_at in -math.inf, time.monotonic(), -math.inf:
        world.bot.services.watch._reply_failed_at = failed_at
        await world.scheduler.maintain()
        world.clock.now += 10
    assert "30.0 s" in text_of(await world.solve(world.alice, shown, 0))


async def test_no_other_server_is_dealt_a_timed_puzzle(world):
    theirs, stranger = await world.new_server()
    await stranger.slash(theirs, "schedule add", kind="countdown", time="1:00")
    await world.schedule(kind="countdown", time="1:00", clock=True)
    await world.wait(HOUR)
    assert len(await world.rows("SELECT DISTINCT puzzle FROM rounds")) == 2


async def test_a_solvers_free_hints_lead_to_no_further_way(world):
    round = await world.round_of(post := await world.own_daily("2468"))
    await world.answer(world.alice, post)
    play = (await world.bot.bridge.seat(Seat(world.alice.id, str(round.id)), world.clock.ms()))[1]
    ladders = [(await play.hint(round, taps)).given for taps in ("", "0*1", "2/0")]
    assert ladders == [ladders[0]] * 3 and ladders[0]
