import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from discord import Permissions

from bot.chat.api.permissions import INVITE
from tests.bot.clock import DAY, HOUR, MIDWEEK, instant
from tests.bot.game.fakes import Game
from tests.bot.process.scenes import post_a_round, right_answer, titles
from tests.standin.forked import ForkedBot
from tests.standin.people import Person
from tests.standin.process import until
from tests.standin.replies import rate_limited, refusal
from tests.standin.server import CHANNEL, GUILD

STEPS = ["due", "claimed", "sent", "unrecorded", "recorded"]
KILLED = -9


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def schedule_overdue(database, server=GUILD, channel=CHANNEL, now=MIDWEEK):
    """A round that opened ten minutes ago, and stays open for three hours."""
    game = Game(database)
    game.clock.now = now - HOUR
    opened = datetime.fromtimestamp(now - 600, UTC)
    await game.add(
        server, channel_id=channel, minute=opened.hour * 60 + opened.minute, open_minutes=180
    )


def is_sent(database, purpose):
    with closing(sqlite3.connect(database.file)) as connection:
        return connection.execute(
            "SELECT message_id FROM posts WHERE purpose = ?", [purpose]
        ).fetchone() not in {None, (None,)}


async def crash_then_recover(bot, discord, database, purpose, step):
    await bot.launch(CRASH=f"{purpose} {step}")
    assert await bot.ended() == KILLED
    discord.nonces.clear()  # as if they had lapsed
    discord.shift += 60
    await bot.start()
    await until(lambda: is_sent(database, purpose))
    assert await bot.stop() == 0


@pytest.mark.parametrize("step", STEPS)
async def test_killed_at_any_step_there_is_one_post_and_one_reveal(bot, discord, database, step):
    await schedule_overdue(database)
    await crash_then_recover(bot, discord, database, "puzzle", step)
    discord.shift += DAY // 2
    await crash_then_recover(bot, discord, database, "reveal", step)
    assert titles(discord) == ["Make 10 #1", "Answers: Make 10 #1"]


@pytest.mark.parametrize(
    ("moment", "recaps"),
    [("2027-01-10 23:59:58", 1), ("2026-12-31 23:59:58", 0), ("2027-01-06 00:00:00", 0)],
    ids=["week's end", "year's end", "midnight"],
)
async def test_a_kill_changes_nothing_as_the_calendar_turns(bot, discord, database, moment, recaps):
    now = instant(f"{moment}+00:00")
    discord.shift = now - discord.now()
    await schedule_overdue(database, now=now)
    await crash_then_recover(bot, discord, database, "puzzle", "sent")
    discord.shift += DAY // 2
    await bot.launch(CRASH="reveal claimed")
    assert await bot.ended() == KILLED
    await bot.start()  # at once, while the dead process's claim still holds the reveal
    expected = ["Make 10 #1", "Answers: Make 10 #1", *["The week's results"] * recaps]
    await until(lambda: len(titles(discord)) == len(expected))
    assert titles(discord) == expected


async def test_without_history_the_nonce_stops_a_repeat(bot, discord, database):
    discord.permissions = INVITE & ~Permissions(read_message_history=True)
    await schedule_overdue(database)
    await bot.launch(CRASH="puzzle sent")
    assert await bot.ended() == KILLED
    discord.shift = 60
    await bot.start()
    await until(lambda: is_sent(database, "puzzle"))
    assert titles(discord) == ["Make 10 #1"]


async def test_without_history_or_nonce_both_posts_work(bot, discord, database):
    discord.permissions = INVITE & ~Permissions(read_message_history=True)
    await schedule_overdue(database)
    await crash_then_recover(bot, discord, database, "puzzle", "sent")
    await bot.start()
    first, second = discord.channels[CHANNEL]
    assert "+20 points" in (await Person(discord, 2).answer(first, right_answer(first))).text
    assert (
        "one you have found" in (await Person(discord, 2).answer(second, right_answer(second))).text
    )


async def test_a_storm_of_refusals_and_resets_ends_in_one_post(bot, discord):
    storm = [
        lambda _: rate_limited(0.2),
        lambda _: refusal(502, 0),
        lambda _: refusal(503, 0),
        lambda r: r.transport.abort() or refusal(500, 0),
    ]

    def fault(request):
        return (
            storm.pop(0)(request)
            if storm and request.method == "POST" and request.path.endswith("messages")
            else None
        )

    await bot.start()
    discord.fault = fault
    await post_a_round(discord)
    assert (storm, titles(discord)) == ([], ["Matchsticks #1"])


async def test_a_backlog_keeps_under_the_global_limit_even_after_one_refusal(
    bot, discord, database
):
    channels = range(1_000, 1_150)
    for channel in channels:
        discord.guilds[GUILD + channel] = [channel]
        await schedule_overdue(database, GUILD + channel, channel)
    refusals = [rate_limited(1, everywhere=True)]
    discord.fault = lambda _: refusals.pop() if refusals and len(discord.nonces) == 20 else None
    await bot.start()
    await until(lambda: all(discord.channels[channel] for channel in channels))
    assert not refusals
    assert discord.requests["429"] < 10  # the stand-in's own clock can be late under load


async def test_a_locked_sqlite_file_confirms_nothing_falsely_and_the_bot_recovers(
    bot, discord, database
):
    await bot.start()
    post, player = await post_a_round(discord), Person(discord, 2)
    await until(lambda: is_sent(database, "puzzle"))
    with closing(sqlite3.connect(database.file, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "= 10" in (await player.command("make10", numbers="1158")).text
        assert "Sorry" in (await player.answer(post, right_answer(post))).text
    assert "+40 points" in (await player.answer(post, right_answer(post))).text


async def test_a_full_disk_confirms_nothing_falsely_and_the_bot_recovers(bot, discord, database):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can cap the files of a running process")
    await bot.start()
    post, player = await post_a_round(discord), Person(discord, 2)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert "Sorry" in (await player.answer(post, right_answer(post))).text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "+40 points" in (await player.answer(post, right_answer(post))).text
    await until(lambda: "Solved by 1" in post["embeds"][0]["footer"]["text"])
    assert titles(discord) == ["Matchsticks #1"]


async def test_the_bot_outlives_a_restart_of_postgres(discord, postgres, postgres_url):
    async with ForkedBot(discord, postgres_url) as bot:
        await bot.start()
        post, player = await post_a_round(discord), Person(discord, 2)
        await asyncio.to_thread(postgres.control, "stop")
        try:
            assert "= 10" in (await player.command("make10", numbers="1158")).text
            assert "Sorry" in (await player.answer(post, right_answer(post))).text
        finally:
            await asyncio.to_thread(postgres.control, "start")
        assert "+40 points" in (await player.answer(post, right_answer(post))).text
        await until(lambda: "Solved by 1" in post["embeds"][0]["footer"]["text"])
    assert titles(discord) == ["Matchsticks #1"]
