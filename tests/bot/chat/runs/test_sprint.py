import asyncio
import re
from unittest.mock import AsyncMock

from bot.chat.calls.alarms import Alarms
from bot.game.servers import servers
from bot.game.servers.servers import Shards
from bot.i18n.words import Words
from bot.workers.pool import Lane
from tests.bot.chat.conftest import buttons, puzzle_on, text_of
from tests.bot.clock import DAY

SKIP = "Skip (−10 s)"


async def started(world, player, kind="make10"):
    shown = await player.slash(world.channel, "sprint", kind=kind)
    await world.press(player, shown, "Start", 60)
    return shown


def seconds_left(world, shown):
    return int(re.search(r"ends <t:(\d+)", text_of(shown))[1]) - world.clock()


async def sprint(world, player, solves, kind="make10"):
    shown = await started(world, player, kind)
    for _ in range(solves):
        await world.solve(player, shown, 5)
    await world.press(player, shown, SKIP, 180)
    return shown


async def test_it_climbs_faults_cost_time_and_its_end_shows_what_was_missed(world):
    alice, levels = world.alice, []
    shown = await started(world, alice, "mixed")
    assert seconds_left(world, shown) == 180
    for _ in range(13):
        levels.append(shown.response.embeds[0].footer.text)
        await world.solve(alice, shown, 5)
    assert levels[::4] == [
        f"Matchsticks · {level}" for level in ("Easy", "Medium", "Hard", "Expert")
    ]
    assert levels[1] == "Make 10 · Easy" and seconds_left(world, shown) == 115
    skipped = puzzle_on(shown.response)
    await world.solve(alice, shown, 1, "((")
    assert seconds_left(world, shown) == 114
    await world.solve(alice, shown, 1, "1+1")
    assert seconds_left(world, shown) == 108
    await world.press(alice, shown, SKIP)
    assert seconds_left(world, shown) == 97
    late = puzzle_on(shown.response)
    await world.solve(alice, shown, 97)
    assert "Time's up: 13 solved" in text_of(shown) and "your best to beat" in text_of(shown)
    assert all(p.answer_text(Words(), p.ideas()[0]) in text_of(shown) for p in (skipped, late))
    shared = await world.press(alice, shown, "Share")
    assert (
        "Sprint: Mix · 13 solved · 🏆 a new best" in text_of(shared) and shared.response.attachments
    )
    assert "Start" in buttons(await world.press(world.bob, shared, "Play"))


async def test_a_server_has_a_table_of_each_kinds_bests_which_its_erasure_empties(world):
    await sprint(world, world.alice, 1)
    assert "A new best! Your old one was 1" in text_of(await sprint(world, world.alice, 3))
    assert "Your best is 3" in text_of(worse := await sprint(world, world.alice, 2))
    assert "2 solved · best 3" in text_of(await world.press(world.alice, worse, "Share"))
    await sprint(world, world.bob, 4, "24")
    table = await world.press(world.bob, await sprint(world, world.bob, 2), "Server's bests")
    assert "**1.** alice · 3 solved\n**2.** bob · 2 solved" in text_of(table)
    await world.bob.select(table.response, ["24"])
    assert "**1.** bob · 4 solved" in text_of(table) and "alice" not in text_of(table)
    assert (await world.export()).count(",sprint,") == 5
    await servers.left(world.database, world.guild.id, world.clock())
    await servers.purge(world.database, Shards(), world.clock() + 30 * DAY)
    assert await world.rows("SELECT DISTINCT server_id FROM runs") == [(None,)]
    assert "Sprint, Make 10: **3**" in text_of(await world.alice.user.slash("stats"))


async def test_a_restart_costs_a_run_neither_its_score_nor_its_time(world):
    shown = await started(world, world.alice)
    await world.solve(world.alice, shown, 20)
    world.clock.now += 10
    await world.scheduler.maintain()
    world.clock.now += 600
    await world.restart()
    again = await world.alice.slash(world.channel, "sprint")
    assert "1 solved" in text_of(again) and seconds_left(world, again) == 150
    await world.press(world.alice, again, SKIP, 150)
    world.clock.now += 1
    await world.restart()
    await world.scheduler.maintain()  # which gives back no time once the answers are out
    await world.solve(world.alice, shown, 0)
    assert "Time's up: 1 solved" in text_of(shown)


async def test_an_answer_sent_in_time_counts_though_it_is_read_late(world):
    shown = await started(world, world.alice)
    form = await world.press(world.alice, shown, "Answer", 179)
    typed, world.stamp_error = puzzle_on(shown.response).ideas()[0], 3
    world.clock.now += 3
    await world.alice.submit_modal(form, {"answer": typed})
    assert "1 solved" in text_of(shown) and await world.rows("SELECT score FROM runs") == [(1,)]


async def test_the_result_comes_by_itself_when_the_time_is_up(world):
    shown = await started(world, world.alice)
    await world.solve(world.alice, shown, 30)
    *_, (_, seconds, ring) = world.alarms
    assert 150 < seconds < 153
    world.clock.now += round(seconds)
    await ring()
    assert "Time's up: 1 solved" in text_of(shown)


async def test_an_alarm_rings_once_at_its_latest_setting():
    alarms, rung = Alarms(), asyncio.Queue()
    for name, seconds in ("put off", 0), ("kept", 0.01):
        alarms.set("run", seconds, lambda name=name: rung.put(name))
    assert await rung.get() == "kept" and rung.empty()


async def test_the_next_puzzle_is_ready_and_a_keypad_stays(world, monkeypatch):
    shown, dealt, run = await started(world, world.alice), [], type(world.workers).run

    async def noting(workers, lane, job, *arguments):
        dealt.extend(["1 solved" in text_of(shown)] * (lane in {Lane.DEALING, Lane.STEADY}))
        return await run(workers, lane, job, *arguments)

    monkeypatch.setattr(type(world.workers), "run", noting)
    await world.solve(world.alice, shown)
    assert dealt == [True]  # one more is drawn, after the reply
    puzzle = puzzle_on(shown.response)
    await world.press(world.alice, shown, "Play by touch")
    await world.touch(world.alice, shown, puzzle)
    assert "2 solved" in text_of(shown) and {"Undo", "Type", SKIP} <= buttons(shown).keys()


async def test_no_alarm_ends_a_run_while_discord_cannot_be_reached(world, monkeypatch):
    shown = await started(world, world.alice)
    world.clock.now += 10
    await world.scheduler.maintain()
    with monkeypatch.context() as cut:
        cut.setattr("bot.chat.api.watch.api_answers", AsyncMock(return_value=False))
        world.clock.now += 10
        await world.scheduler.maintain()
        world.clock.now += 200
        await world.alarms[-1][2]()
    await world.solve(world.alice, shown, 0)
    assert "1 solved" in text_of(shown) and seconds_left(world, shown) == 170


async def test_the_solver_waits_until_its_asker_is_past_that_puzzle(world):
    shown = await started(world, world.alice)
    asked = {"numbers": puzzle_on(shown.response).bare(Words())}
    replies = [await by.slash(world.channel, "make10", **asked) for by in (world.alice, world.bob)]
    await world.press(world.alice, shown, SKIP, 180)
    replies.append(await world.alice.slash(world.channel, "make10", **asked))
    assert ["= 10" in text_of(reply) for reply in replies] == [False, True, True]
