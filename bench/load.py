"""The real process under load, against the stand-in on loopback.

python -m bench.load [rate heavy crowd leaderboard memory schedules]
"""

import asyncio
import itertools
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from random import Random

import psutil

from bench.measuring import ms, percentile
from bot.store.schema import opened
from tests.bot.clock import DAY
from tests.bot.game.fakes import Game, NumberingWorkers
from tests.bot.process.scenes import post_a_round, right_answer
from tests.standin.people import Exchange, Person
from tests.standin.process import Bot, until
from tests.standin.server import GUILD, Discord

USERS = itertools.count(1_000)  # a new person each time, so that nobody meets the cooldown
RANDOM = Random(10)
SCHEDULES = 10_000

ADD_ROUND = """INSERT INTO rounds
    (mode, server_id, number, kind, puzzle, level, score, opens_at, closes_at, until_next, excused)
    VALUES ('daily', ?, 1, 'make10', '1,2,3,4=10;', 'easy', 0.1, ?, ?, 0, 0)"""
ADD_PLAY = """INSERT INTO plays (round_id, user_id, server_id, tries, hints, solved_at)
    VALUES (?, ?, ?, 1, ?, ?)"""
ADD_ANSWERS = """INSERT OR IGNORE INTO answers (play_id, idea, text)
    SELECT id, '1+2+3+4', '1+2+3+4' FROM plays"""
SET_PUZZLES = """UPDATE rounds
    SET puzzle = CASE kind WHEN 'make10' THEN '1,2,3,4=10;' ELSE '6+4=4;m1c4' END"""


def somebody(discord: Discord) -> Person:
    return Person(discord, next(USERS))


def four_digits(discord: Discord) -> Awaitable[Exchange]:
    return somebody(discord).command("make10", numbers=f"{RANDOM.randrange(10_000):04}")


async def many(
    act: Callable[[], Awaitable[Exchange]], count: int, at_once: int
) -> list[tuple[float, float]]:
    """The seconds until each was acknowledged, and until it was answered."""
    turns = iter(range(count))

    async def person() -> list[tuple[float, float]]:
        return [(done.acknowledged, done.finished) for _ in turns if (done := await act())]

    return [
        times
        for some in await asyncio.gather(*(person() for _ in range(at_once)))
        for times in some
    ]


async def rate(discord: Discord, bot: Bot, _: Path) -> None:
    """The two bots take turns, so that a busy machine slows both alike."""

    async def per_second(discord: Discord) -> float:
        start = time.monotonic()
        await many(lambda: four_digits(discord), 5_000, 32)
        return 5_000 / (time.monotonic() - start)

    async with Discord() as other, Bot(other, "") as baseline:
        await baseline.start(sys.executable, "-m", "bench.bare")
        await bot.start()
        cold, *warm = [(await per_second(discord), await per_second(other)) for _ in range(8)]
    medians = tuple(map(statistics.median, zip(*warm, strict=True)))
    for label, (ours, bare) in ("from a cold start", cold), ("afterwards", medians):
        print(f"/make10 {label}: {ours:.0f}/s, the bare bot {bare:.0f}/s: {ours / bare:.2f}×")


async def heavy(discord: Discord, bot: Bot, _: Path) -> None:
    async def hammer(person: Person) -> None:
        while True:
            hand = " ".join(str(RANDOM.randrange(9_000, 10_000)) for _ in range(7))
            board = "+".join(str(RANDOM.randrange(10)) for _ in range(11)) + "=88"
            if person.id % 2:
                done = await person.command(
                    "make10", numbers=hand, allow="concat,neg,pow,sqrt,fact"
                )
            else:
                done = await person.command("matchstick", equation=board, moves=4, rules="open")
            acknowledged.append(done.acknowledged)
            await asyncio.sleep(RANDOM.uniform(0, 1))

    async def p99() -> float:
        times = await many(lambda: four_digits(discord), 10_000, 4)
        acknowledged.extend(first for first, _ in times)
        return percentile([last for _, last in times], 0.99)

    acknowledged: list[float] = []
    await bot.start()
    await many(lambda: four_digits(discord), 10_000, 32)
    quiet = await p99()
    hammers = [asyncio.create_task(hammer(somebody(discord))) for _ in range(20)]
    loud = await p99()
    for task in hammers:
        task.cancel()
    print(f"p99 with 20 heavy users: {ms(loud)}, quiet {ms(quiet)}: {loud / quiet:.1f}×")
    print(f"Slowest acknowledgement: {ms(max(acknowledged))}")


async def crowd(discord: Discord, bot: Bot, file: Path) -> None:
    await bot.start()
    post = await post_a_round(discord)
    answer, people = right_answer(post), [somebody(discord) for _ in range(1_000)]
    forms = await asyncio.gather(*(person.click(post, "Answer") for person in people))
    sent = await asyncio.gather(
        *(p.submit(form.message, answer) for p, form in zip(people, forms, strict=True))
    )
    with closing(sqlite3.connect(file)) as database:
        (stored,) = database.execute("SELECT count(*) FROM answers").fetchone()
    slowest = max(done.acknowledged for done in forms + sent)
    print(f"1,000 answers at once: {stored:,} stored, acknowledged within {ms(slowest)},", end=" ")
    print(f"last verdict after {ms(max(done.finished for done in sent))}")


async def leaderboard(discord: Discord, bot: Bot, file: Path) -> None:
    def store(rounds: range) -> None:
        """Each round is solved by 2,000 players; the first five are this week's."""
        now = int(time.time())
        with closing(sqlite3.connect(file)) as database, database:
            for number in rounds:
                at = now if number < 5 else now - 35 * DAY - number * DAY
                round_id = database.execute(
                    ADD_ROUND,
                    (GUILD, at, at),
                ).lastrowid
                database.executemany(
                    ADD_PLAY,
                    [
                        (round_id, user, GUILD, user % 3, at)
                        for user in RANDOM.sample(range(5_000), 2_000)
                    ],
                )
            database.execute(ADD_ANSWERS)

    async def median(period: str, count: int) -> float:
        times = await many(
            lambda: somebody(discord).command("leaderboard", period=period), count, 1
        )
        return statistics.median(last for _, last in times)

    await bot.start()
    await post_a_round(discord)
    store(range(5))
    small = await median("week", 50)
    await asyncio.to_thread(store, range(5, 500))
    large = await median("week", 50)
    print(
        f"/leaderboard: {ms(large)} with 1,000,000 answers, "
        f"{ms(small)} with 10,000: {large / small:.1f}×"
    )
    print(f"The same for all time: {ms(await median('all', 3))}")


async def memory(discord: Discord, bot: Bot, _: Path) -> None:
    def megabytes() -> str:
        """PSS counts once the libraries that the processes share; RSS counts them in each."""
        main = psutil.Process(bot.process.pid)
        sizes = [process.memory_full_info() for process in [main, *main.children()]]
        return f"{sum(s.pss for s in sizes) / 1e6:.0f} ({sum(s.rss for s in sizes) / 1e6:.0f})"

    def anything() -> Awaitable[Exchange]:
        person, roll = somebody(discord), RANDOM.randrange(100)
        if roll < 2:
            return person.command(
                "matchstick", equation=f"{RANDOM.randrange(10)}+{RANDOM.randrange(10)}=4"
            )
        if roll < 4:
            return person.command(RANDOM.choice(["play", "help", "stats", "daily"]))
        if roll < 8:
            return person.answer(post, RANDOM.choice([answer, "1+1=3"]))
        return four_digits(discord)

    await bot.start()
    post = await post_a_round(discord)
    answer = right_answer(post)
    await somebody(discord).command("make10", numbers="1234567")
    await four_digits(discord)
    print(f"Memory at rest, with all workers started: {megabytes()} MB PSS (RSS)")
    sizes = []
    for _ in range(10):
        await many(anything, 10_000, 16)
        sizes.append(megabytes())
    print(f"After each 10,000 of 100,000 interactions: {', '.join(sizes)} MB")


async def schedules(discord: Discord, bot: Bot, file: Path) -> None:
    """Each has yesterday's round to reveal, and today's to post."""
    due = (int(time.time()) // DAY + 2) * DAY + 3_600
    async with opened(f"sqlite:///{file}") as database:
        game = Game(database, NumberingWorkers())
        game.clock.now = due - DAY - 60
        for n in range(SCHEDULES):
            discord.guilds[GUILD + n + 1] = [1_000 + n]
            level = RANDOM.choice(["easy", "medium", "hard", "expert"])
            await game.add(
                GUILD + n + 1,
                channel_id=1_000 + n,
                kind=RANDOM.choice(["make10", "matchstick"]),
                difficulty=level,
            )
        await game.wait(60)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(SET_PUZZLES)
    discord.shift = due - time.time() - 30
    await bot.start()
    await until(lambda: time.time() + discord.shift >= due)
    start, waits = time.monotonic(), []
    while sum(map(len, discord.channels.values())) < 2 * SCHEDULES:
        assert time.monotonic() - start < 1_200
        waits.append((await four_digits(discord)).finished)
        await asyncio.sleep(0.25)
    took, floor = time.monotonic() - start, 2 * SCHEDULES / 50
    await asyncio.sleep(5)
    sent = sorted(
        (int(m["id"]), "Answers" in m["embeds"][0]["title"])
        for held in discord.channels.values()
        for m in held
    )
    once = sum(len(messages) == 2 for messages in discord.channels.values())
    early = sum(is_reveal for _, is_reveal in sent[:SCHEDULES])
    print(
        f"{SCHEDULES:,} posts and reveals: {took:.0f} s, "
        f"the limit allows {floor:.0f} s: {took / floor:.2f}×"
    )
    print(
        f"Channels with exactly one of each: {once:,}; "
        f"reveals in the first half: {early}; 429s: {discord.requests['429']}"
    )
    print(f"/make10 meanwhile: p99 {ms(percentile(waits, 0.99))}, slowest {ms(max(waits))}")


async def main(names: list[str]) -> None:
    for work in rate, heavy, crowd, leaderboard, memory, schedules:
        if work.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "tenstick.db")
                async with Discord() as discord, Bot(discord, f"sqlite:///{file}") as bot:
                    await work(discord, bot, file)
                assert not discord.violations, discord.violations[:5]
                assert "Traceback" not in bot.log, bot.log[:5_000]


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
