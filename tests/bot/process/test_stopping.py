"""A stop leaves nobody on "thinking"."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest

from bot.store.schema import opened
from tests.bot.clock import DAY, MIDWEEK, MINUTE
from tests.bot.history import THREE_YEARS, add_schedules, age
from tests.bot.process.scenes import form_of, post_a_round, query, right_answer, titles
from tests.standin.forked import ForkedBot
from tests.standin.people import Person
from tests.standin.process import RIGGED, ROOT, until
from tests.standin.server import CHANNEL, GUILD, SLOW, Discord

THROUGH_RUN = "import runpy, sys; sys.exit(runpy.run_path('run')['wait_for'](sys.argv[1:]))"


def answers(discord, post, people):
    form, typed = form_of(post), right_answer(post)
    return asyncio.gather(*(person.submit(form, typed) for person in people))


@asynccontextmanager
async def stopping(bot, discord, number):
    """The bot has begun to stop, and Discord's silence keeps it from having finished."""
    discord.responding.clear()
    os.killpg(bot.process.pid, number)  # as a console or a service manager does
    await until(lambda: "Stopping, with" in bot.log)
    yield
    discord.responding.set()


@pytest.mark.long
async def test_an_old_database_takes_a_crowd_through_a_stop_and_reveals_it_by_name(database_url):
    due = MIDWEEK + MINUTE
    async with opened(database_url, "1") as database:
        await add_schedules(database, [(GUILD, CHANNEL, "make10", "medium")], due)
        await age(database, THREE_YEARS, players=range(100, 110))
    async with Discord(latency=SLOW) as discord, ForkedBot(discord, database_url) as bot:
        discord.shift = MINUTE
        await bot.start()
        assert "No solution" in (await Person(discord, 2).command("make10", numbers="7 7 8 9")).text
        await until(lambda: "Make 10 #1,096" in titles(discord))
        (post,) = [m for m in discord.channels[CHANNEL] if "#1,096" in m["embeds"][0]["title"]]
        assert (
            "**1.** <@100>" in (await Person(discord, 2).command("leaderboard", period="all")).text
        )
        people = [Person(discord, id, nick=f"Solver {id}") for id in range(100, 400)]
        assert "streak 1,096" in (await answers(discord, post, people[:1]))[0].text
        before = answers(discord, post, people[1:200])
        await until(lambda: len(discord.exchanges) >= 100)
        async with stopping(bot, discord, signal.SIGTERM):
            after = answers(discord, post, people[200:])
        replies = [*await after, *await before]
        assert await bot.ended() == 0
        told = [
            person
            for person, reply in zip(people[200:] + people[1:200], replies, strict=True)
            if "points · streak" not in reply.text
        ]
        assert sum("send it again" in reply.text for reply in replies) == len(told)
        assert told[:100] == people[200:]
        await bot.start()
        assert all("points · streak" in again.text for again in await answers(discord, post, told))
        await bot.stop()
        discord.shift += DAY
        await bot.start()
        await until(lambda: "Answers: Make 10 #1,096" in titles(discord))
    assert "300 players solved it. First in: Solver 100, Solver " in str(discord.channels[CHANNEL])
    assert "Traceback" not in bot.log


async def test_whoever_cannot_be_served_in_time_gets_their_answer_back(bot, discord, sqlite_url):
    await bot.start()
    post = await post_a_round(discord, kind="make10")
    await until(lambda: query(bot, "SELECT 1 FROM posts WHERE message_id"))
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        first = answers(discord, post, [Person(discord, 2)])
        await asyncio.sleep(2)
        second = answers(discord, post, [Person(discord, 3)])  # queued behind the first
        await asyncio.sleep(0.5)
        bot.process.terminate()
        (reply,), _ = await asyncio.gather(second, first)
    told, typed = reply.text.splitlines()
    assert ("send it again" in told, typed.replace("\\", "")) == (True, right_answer(post))
    assert await bot.ended() == 0


async def test_ctrl_c_through_run_on_windows_gets_the_same_wind_down(bot, discord):
    discord.latency = SLOW
    await bot.start(sys.executable, "-c", THROUGH_RUN, *RIGGED, "bot", cwd=ROOT, WINDOWS="1")
    post = await post_a_round(discord)
    crowd = answers(discord, post, [Person(discord, id) for id in range(100, 150)])
    await until(lambda: discord.exchanges)
    async with stopping(bot, discord, signal.SIGINT):
        os.killpg(bot.process.pid, signal.SIGINT)  # impatiently, again
    stored = sum("points" in reply.text for reply in await crowd)
    assert (await bot.ended(), bot.log.endswith("Stopped\n")) == (0, True), bot.log
    assert query(bot, "SELECT count(*) FROM answers") == [(stored,)]
