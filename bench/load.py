"""The real process under load, against a slow stand-in on loopback.

python -m bench.load sqlite|postgres [NAME ...]

The names are crowd, deals, practice, leaderboard, stop, sprints, page, rate, heavy, member,
memory, reminders, schedules and today.
"""

import asyncio
import json
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from random import Random

import psutil

from bench import crowds, hog, traffic
from bench.measuring import ms, percentile
from bench.stage import CLUB, NEIGHBOURS, REGULARS, STRANGERS, THREE_YEARS, Engine, Place, Stage
from bot.clock import HOUR
from bot.game.servers.zones import date_in
from bot.puzzles import days
from bot.puzzles.registry import PRESETS
from solver import Level
from tests.bot.process.scenes import right_answer
from tests.standin.people import Exchange, Person
from tests.standin.process import Bot, until
from tests.standin.server import GUILD, SLOW, Discord

RANDOM = Random(10)
SCHEDULES = 10_000
SATURATING = 400  # people at once, which keeps a bot busy though each call to Discord is slow


def four_digits(discord: Discord) -> Awaitable[Exchange]:
    numbers = f"{RANDOM.randrange(10_000):04}"
    return Person(discord, next(STRANGERS)).command("make10", numbers=numbers)


async def many(act: Callable[[], Awaitable[Exchange]], count: int, at_once: int) -> list[float]:
    """The bot's own time for each."""
    turns = iter(range(count))

    async def person() -> list[float]:
        return [(await act()).own_time for _ in turns]

    people = await asyncio.gather(*(person() for _ in range(at_once)))
    return [seconds for times in people for seconds in times]


async def rate(engine: Engine) -> None:
    """The two bots take turns, so that a busy machine slows both alike."""

    async def per_second(discord: Discord) -> float:
        start = time.monotonic()
        await many(lambda: four_digits(discord), 5_000, SATURATING)
        return 5_000 / (time.monotonic() - start)

    async with engine.club() as stage, Discord(latency=SLOW) as other, Bot(other, "") as baseline:
        await baseline.start(sys.executable, "-m", "bench.bare")
        await stage.start()
        cold, *warm = [(await per_second(stage.discord), await per_second(other)) for _ in range(6)]
    medians = tuple(map(statistics.median, zip(*warm, strict=True)))
    for label, (ours, bare) in ("from a cold start", cold), ("afterwards", medians):
        print(f"/make10 {label}: {ours:.0f}/s, the bare bot {bare:.0f}/s: {ours / bare:.2f}×")


async def heavy(engine: Engine) -> None:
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
        return percentile(await many(lambda: four_digits(stage.discord), 4_000, 20), 0.99)

    acknowledged: list[float] = []
    async with engine.club() as stage:
        await stage.start()
        await many(lambda: four_digits(stage.discord), 5_000, SATURATING)
        quiet = await p99()
        hammers = [asyncio.create_task(hammer(stage.somebody())) for _ in range(20)]
        loud = await p99()
        for task in hammers:
            task.cancel()
    print(f"p99 with 20 heavy users: {ms(loud)}, quiet {ms(quiet)}: {loud / quiet:.1f}×")
    print(f"  their slowest acknowledgement: {ms(max(acknowledged))}")


async def memory(engine: Engine) -> None:
    def megabytes() -> str:
        """PSS counts once the libraries that the processes share; RSS counts them in each."""
        main = psutil.Process(stage.bot.process.pid)
        sizes = [process.memory_full_info() for process in [main, *main.children()]]
        return f"{sum(s.pss for s in sizes) / 1e6:.0f} ({sum(s.rss for s in sizes) / 1e6:.0f})"

    def anything() -> Awaitable[Exchange]:
        person, roll = stage.somebody(), RANDOM.randrange(100)
        if roll < 2:
            return person.command(
                "matchstick", equation=f"{RANDOM.randrange(10)}+{RANDOM.randrange(10)}=4"
            )
        if roll < 4:
            return person.command(RANDOM.choice(["play", "help", "stats", "daily"]))
        if roll < 8:
            return person.answer(post, RANDOM.choice([answer, "1+1+1"]))
        return four_digits(stage.discord)

    async with engine.club() as stage:
        await stage.start()
        post, _ = await stage.post_now(CLUB)
        answer = right_answer(post)
        await stage.somebody().command("make10", numbers="1234567")
        await four_digits(stage.discord)
        print(f"Memory at rest, with all workers started: {megabytes()} MB PSS (RSS)")
        sizes = []
        for _ in range(10):
            await many(anything, 10_000, 100)
            sizes.append(megabytes())
    print(f"  after each 10,000 of 100,000 interactions: {', '.join(sizes)} MB")


async def reminders(engine: Engine) -> None:
    """Nobody has had one before, and Discord blocks new inboxes for two minutes on the way."""

    def received(player: int) -> int:
        """An inbox has its player's id, which a neighbour's channel may have too."""
        return sum(not message["embeds"] for message in stage.discord.channels[player])

    async with engine.club() as stage:
        discord, players = stage.discord, REGULARS[:1_000]
        await stage.sql(f"UPDATE members SET reminded_in = 'en' WHERE user_id <= {players[-1]}")
        await stage.start()
        await stage.post_now(CLUB)
        _, quiet = await stage.post_now(NEIGHBOURS[0])
        await stage.sql(f"UPDATE posts SET due_at = {int(discord.now())} WHERE user_id > 0")
        start = time.monotonic()
        await asyncio.sleep(30)
        _, loud = await stage.post_now(NEIGHBOURS[1])
        discord.rates.inboxes_blocked_until = discord.now() + 120
        while not all(counts := [received(id) for id in players]):
            assert time.monotonic() - start < 7_200
            await asyncio.sleep(1)
        took, sent = time.monotonic() - start, sum(counts)
        ((subscribed,),) = await stage.sql("SELECT count(reminded_in) FROM members")
    print(f"{len(players):,} reminders due together: {sent:,} sent in {took / 60:.0f} min")
    print(f"  refused as too fast: {discord.requests['40003']}; still subscribed: {subscribed:,}")
    print(f"  another server's post: {ms(loud)}, quiet {ms(quiet)}: {loud / quiet:.1f}×")


def fleet_places() -> list[Place]:
    return [
        (GUILD + n, 1_000 + n, RANDOM.choice(list(PRESETS)), RANDOM.choice(list(Level)).value)
        for n in range(SCHEDULES)
    ]


async def schedules(engine: Engine) -> None:
    """Each has yesterday's round to reveal, and today's to post."""
    async with engine.fleet(fleet_places(), THREE_YEARS) as stage:
        await all_due_at_once(stage, "own puzzles", messages=2)


async def today(engine: Engine) -> None:
    """The same with a month of history, and then with each posting Today instead."""
    places = fleet_places()
    async with engine.fleet(places, 30) as stage:
        own = await all_due_at_once(stage, "own puzzles", messages=2)
    async with engine.fleet(places, 30) as stage:
        await switch_to_today(stage)
        todays = await all_due_at_once(stage, "Today", messages=1)
    ratios = (f"{ours / theirs:.2f}×" for ours, theirs in zip(todays, own, strict=True))
    print("Today against own puzzles: {} the time, {} the processor's".format(*ratios))


async def switch_to_today(stage: Stage) -> None:
    """As if they had posted it yesterday, with the same players."""
    number = days.number_of(date_in("UTC", stage.due)) - 1
    latest = f"SELECT id FROM rounds WHERE closes_at >= {stage.due}"
    players = f"SELECT server_id, {number}, user_id, 20, 1, 0 FROM members"
    legs = json.dumps([[["make10", "1,2,3,4=10;", "easy", 0], {"solved_at": 1}]] * 3)
    for statement in (
        "UPDATE schedules SET kind = 'today', next_puzzle = NULL",
        f"DELETE FROM posts WHERE purpose = 'reveal' AND round_id IN ({latest})",
        f"UPDATE rounds SET mode = 'today-post', number = {number} WHERE id IN ({latest})",
        f"INSERT INTO day_scores (server_id, number, user_id, points, solved, wrong) {players}",
        f"""INSERT INTO runs (stamp, mode, user_id, number, kind, seven, opens_at, closes_at,
            to_beat, score, legs, shared)
            VALUES ('x', 'today', 1, {number}, '', 4, 1, 1, 0, 3, '{legs}', false)""",
    ):
        await stage.sql(statement.replace(":", r"\:"))


async def all_due_at_once(stage: Stage, name: str, messages: int) -> tuple[float, float]:
    """The seconds that it takes, and those that the bot's processes spend on it."""
    discord, start = stage.discord, time.monotonic()
    await stage.start()
    print(f"Starting, and dealing {name} for {SCHEDULES:,}: {time.monotonic() - start:.0f} s")
    await stage.bot.stop()
    discord.shift += stage.due - discord.now() - 30
    await stage.bot.start()
    await until(lambda: discord.now() >= stage.due, 90)

    def of_rounds(held: list[dict]) -> list[dict]:
        return [m for m in held if "week's results" not in m["embeds"][0]["title"]]

    def spent() -> float:
        main = psutil.Process(stage.bot.process.pid)
        return sum(sum(process.cpu_times()[:2]) for process in [main, *main.children()])

    async def put_off() -> int:
        """Reveals that would give away an open round, or a live day of Today."""
        soon = f"due_at BETWEEN {stage.due + HOUR // 2} AND {stage.due + 2 * HOUR}"
        return len(await stage.sql(f"SELECT 1 FROM posts WHERE purpose = 'reveal' AND {soon}"))

    start, before, waits, owed = time.monotonic(), spent(), [], messages * SCHEDULES
    while sum(len(of_rounds(held)) for held in discord.channels.values()) < owed:
        if not len(waits) % 10:
            owed = messages * SCHEDULES - await put_off()
        assert time.monotonic() - start < 1_200, stage.bot.log[-5_000:]
        waits.append((await four_digits(discord)).own_time)
    took, cost, floor = time.monotonic() - start, spent() - before, owed / 50
    await asyncio.sleep(5)
    sent = sorted(
        (int(message["id"]), "Answers" in message["embeds"][0]["title"], len(message["embeds"]))
        for held in discord.channels.values()
        for message in of_rounds(held)
    )
    once = sum(len(of_rounds(held)) == messages for held in discord.channels.values())
    early = sum(is_reveal for _, is_reveal, _ in sent[:SCHEDULES])
    print(
        f"Their {len(sent):,} messages: {took:.0f} s, the limit {floor:.0f} s: {took / floor:.2f}×"
    )
    print(f"  reveals that wait, so as to spoil nothing: {await put_off():,}")
    print(f"  channels with each once: {once:,}; reveals among the first {SCHEDULES:,}: {early}")
    print(
        f"  cards of results: {sum(embeds > 1 for *_, embeds in sent):,}; processor: {cost:.0f} s"
    )
    print(
        f"  429s: {discord.requests['429']}; /make10 meanwhile: p99 {ms(percentile(waits, 0.99))}"
    )
    return took, cost


async def main(database: str, *names: str) -> None:
    crowded = crowds.crowd, crowds.deals, crowds.practice, crowds.leaderboard, crowds.stop
    with ExitStack() as stack:
        engine = Engine(database, stack)
        for work in (
            *crowded,
            crowds.sprints,
            traffic.page,
            rate,
            heavy,
            hog.member,
            memory,
            reminders,
            schedules,
            today,
        ):
            if work.__name__ in names or not names:
                await work(engine)


if __name__ == "__main__":
    if sys.argv[1:2] not in (["sqlite"], ["postgres"]):
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
