"""One server's crowd, and what it costs that server and its neighbours."""

import asyncio
import re
import statistics
import sys
import time
from collections.abc import Awaitable, Iterator
from random import Random
from typing import Any

from bench.measuring import ms, percentile
from bench.stage import CLUB, NEIGHBOURS, REGULARS, Engine, Place, Stage
from tests.bot.process.scenes import form_of, right_answer, round_id_of
from tests.standin.people import Exchange, Person, custom_id
from tests.standin.process import Bot, until
from tests.standin.server import CHANNEL, SLOW, Discord

CROWD, CROWD_SECONDS = 1_500, 4


async def rush(
    discord: Discord, post: dict[str, Any], count: int = CROWD, seconds: float = CROWD_SECONDS
) -> tuple[list[Exchange], float]:
    """The replies to a steady stream of right answers, and the seconds until the last."""
    form, answer, start = form_of(post), right_answer(post), time.monotonic()

    async def send(n: int) -> Exchange:
        await asyncio.sleep(n * seconds / count)
        spaced = re.sub(r"\D", " " * (n % 5) + r"\g<0>" + " " * (n % 4), answer)
        return await Person(discord, REGULARS[n]).submit(form, spaced)

    return await asyncio.gather(*map(send, range(count))), time.monotonic() - start


async def neighbours(stage: Stage, places: Iterator[Place]) -> tuple[float, float]:
    """The slowest post and the slowest `/play` of three other servers, a second apart."""

    async def visit(delay: int, place: Place) -> tuple[float, float]:
        await asyncio.sleep(delay)
        (_, posted), played = await asyncio.gather(
            stage.post_now(place), stage.somebody(place).command("play", kind="make10")
        )
        return posted, played.finished

    posts, plays = zip(*await asyncio.gather(*map(visit, (1, 2, 3), places)), strict=True)
    return max(posts), max(plays)


def compare_neighbours(loud: tuple[float, float], quiet: tuple[float, float]) -> None:
    for what, busy, calm in zip(("post", "/play"), loud, quiet, strict=True):
        print(f"  another server's {what}: {ms(busy)}, quiet {ms(calm)}: {busy / calm:.1f}×")


async def crowd(engine: Engine) -> None:
    async with engine.club() as stage:
        await stage.start()
        places, (post, _) = iter(NEIGHBOURS), await stage.post_now(CLUB)
        await neighbours(stage, places)  # starts the workers
        quiet = await neighbours(stage, places)
        async with Discord(latency=SLOW) as other, Bot(other, "") as baseline:
            await baseline.start(sys.executable, "-m", "bench.bare")
            bare, bare_took = await rush(other, post)
        # The round closes within a second or two of the last answer.
        round_id, closes_at = round_id_of(post), int(stage.discord.now()) + 6
        await stage.sql(f"UPDATE rounds SET closes_at = {closes_at} WHERE id = {round_id}")
        reveal = f"round_id = {round_id} AND purpose = 'reveal'"
        await stage.sql(f"UPDATE posts SET due_at = {closes_at} WHERE {reveal}")
        (ours, took), loud = await asyncio.gather(
            rush(stage.discord, post), neighbours(stage, places)
        )
        title, posts = f"Answers: {post['embeds'][0]['title']}", stage.discord.channels[CHANNEL]
        (embed,) = await until(
            lambda: [e for m in posts for e in m["embeds"] if e["title"] == title]
        )
        counted = re.findall(r"([\d,]+) players solved", embed["description"])
        ((stored,),) = await stage.sql(
            f"SELECT count(solved_at) FROM plays WHERE round_id = {round_id}"
        )
    print(f"{CROWD:,} answers in {CROWD_SECONDS} s: {stored:,} stored, {counted[0]} in the reveal")
    print(f"  last verdict: {ms(took)}, the bare bot {ms(bare_took)}: {took / bare_took:.2f}×")
    wait, bare_wait = (max(reply.finished for reply in replies) for replies in (ours, bare))
    print(f"  longest wait: {ms(wait)}, the bare bot {ms(bare_wait)}: {wait / bare_wait:.1f}×")
    compare_neighbours(loud, quiet)


async def deals(engine: Engine) -> None:
    async with engine.club() as stage:
        await stage.start()
        places, (post, _) = iter(NEIGHBOURS), await stage.post_now(CLUB)
        await neighbours(stage, places)
        quiet = await neighbours(stage, places)
        plays = [
            asyncio.create_task(
                stage.somebody().command("play", kind="matchstick", difficulty="expert")
            )
            for _ in range(230)
        ]
        loud = await neighbours(stage, places)
        verdict = await stage.somebody().submit(form_of(post), right_answer(post))
        waiting = sum(play.cancel() for play in plays)
        assert "points" in verdict.text
        print(f"230 expert /plays, {waiting} still waiting: an answer took {ms(verdict.finished)}")
        compare_neighbours(loud, quiet)


async def practice(engine: Engine) -> None:
    """Regulars, whose ratings rest on years of rounds, answer a daily and then a round each."""

    async def at_once(what: str, games: list[dict[str, Any]], sign: str) -> float:
        pairs = zip(people, games, strict=True)
        answers = [person.submit(form_of(game), right_answer(game)) for person, game in pairs]
        loud, *replies = await asyncio.gather(neighbours(stage, places), *answers)
        stored, took = sum(sign in r.text for r in replies), max(r.finished for r in replies)
        print(f"400 answers at once to {what}: {stored} stored, the last after {ms(took)}")
        compare_neighbours(loud, quiet)
        return took

    async def deal(kind: str) -> list[dict[str, Any]]:
        games: list[Exchange] = []
        for start in range(0, len(people), 100):
            some = people[start : start + 100]
            games += await asyncio.gather(*(p.command("play", kind=kind) for p in some))
        return [game.message for game in games]

    async with engine.club() as stage:
        await stage.start()
        places, (post, _) = iter(NEIGHBOURS), await stage.post_now(CLUB)
        people = [Person(stage.discord, id) for id in REGULARS[:400]]
        for person in people:
            person.patience = 120
        fresh, familiar = await deal("matchstick"), await deal(CLUB[2])
        quiet = await neighbours(stage, places)
        daily = await at_once("one daily", [post] * len(people), "points")
        for which, games in ("a preset new to them", fresh), ("the daily's preset", familiar):
            took = await at_once(f"practice of {which}", games, "Your rating")
            print(f"  against the daily: {took / daily:.1f}×")


async def leaderboard(engine: Engine) -> None:
    """In the bot's own time, since Discord's slowness would hide any difference."""

    async def median(act: Any, count: int = 30) -> float:
        return statistics.median([(await act()).own_time for _ in range(count)])

    def table(period: str) -> Awaitable[Exchange]:
        return stage.somebody().command("leaderboard", period=period)

    def answer() -> Awaitable[Exchange]:
        return stage.somebody().submit(form_of(post), right_answer(post))

    async def keep_asking() -> None:
        while True:
            await table("all")

    async with engine.club() as stage:
        await stage.start()
        post, _ = await stage.post_now(CLUB)
        ((answers,),) = await stage.sql("SELECT count(*) FROM answers")
        week, ever = await median(lambda: table("week")), await median(lambda: table("all"))
        alone, asking = await median(answer), asyncio.create_task(keep_asking())
        beside = await median(answer)
        asking.cancel()
    print(
        f"/leaderboard of {answers:,} answers: all time {ms(ever)}, "
        f"the week {ms(week)}: {ever / week:.1f}×"
    )
    print(f"  an answer meanwhile: {ms(beside)}, alone {ms(alone)}: {beside / alone:.1f}×")


async def stop(engine: Engine) -> None:
    async with engine.club() as stage:
        await stage.start()
        post, _ = await stage.post_now(CLUB)
        answers = asyncio.create_task(rush(stage.discord, post, 600, 0))
        await until(lambda: stage.discord.exchanges)
        await asyncio.sleep(0.2)
        in_flight, start = len(stage.discord.exchanges), time.monotonic()
        status = await stage.bot.stop()
        took, (replies, _) = time.monotonic() - start, await answers
        round_id = round_id_of(post)
        ((stored,),) = await stage.sql(
            f"SELECT count(solved_at) FROM plays WHERE round_id = {round_id}"
        )
    right, again = (sum(s in reply.text for reply in replies) for s in ("points", "send it again"))
    print(f"SIGTERM with {in_flight} of 600 answers in flight: exit {status} after {ms(took)}")
    print(f"  {stored} stored, {right} told so, {again} told to send it again")


async def sprints(engine: Engine) -> None:
    """Each runner answers every 4 to 12 seconds, and the bare bot gets the same answers."""

    async def runner(person: Person, random: Random) -> list[Exchange]:
        await asyncio.sleep(random.uniform(0, 20))
        cover = (await person.command("sprint")).message
        await asyncio.sleep(2)
        shown, timed = (await person.click(cover, "Start")).message, []
        while time.monotonic() < start + 90:
            await asyncio.sleep(random.uniform(4, 12))
            id = custom_id(shown, "Answer").replace("leganswer", "legsubmit").rsplit(":", 2)[0]
            answer = await asyncio.to_thread(right_answer, shown)
            reply = await person.submit({"custom_id": id}, answer, on=shown)
            assert "Right" in reply.text, reply.message
            shown = reply.message
            if time.monotonic() > start + 25:  # once all are going
                timed.append(reply)
                bare.append(await Person(other, person.id).command("make10", numbers="1158"))
        return timed

    async def daily(count: int = 60) -> float:
        """An answer to another server's, at the 95th percentile."""
        waits = []
        for _ in range(count):
            reply = await stage.somebody(NEIGHBOURS[-1]).submit(form_of(post), right_answer(post))
            waits.append(reply.finished)
        return percentile(waits, 0.95)

    async with engine.club() as stage, Discord(latency=SLOW) as other, Bot(other, "") as baseline:
        await baseline.start(sys.executable, "-m", "bench.bare")
        await stage.start()
        places, (post, _) = iter(NEIGHBOURS), await stage.post_now(NEIGHBOURS[-1])
        await neighbours(stage, places)
        quiet, calm = await neighbours(stage, places), await daily()
        bare, start = list[Exchange](), time.monotonic()
        runs = asyncio.gather(*(runner(stage.somebody(), Random(n)) for n in range(200)))
        await asyncio.sleep(40)
        loud, busy = await neighbours(stage, places), await daily()
        ours = [reply for replies in await runs for reply in replies]
    print(f"200 sprints, {len(ours):,} right answers. The next puzzle, at the 95th percentile:")
    for what, part in ("as a player waits", "finished"), ("the bot's own part", "own_time"):
        took, floor = (percentile([getattr(r, part) for r in rs], 0.95) for rs in (ours, bare))
        print(f"  {what}: {ms(took)}, a bare reply {ms(floor)}: {took / floor:.2f}×")
    print(f"  another server's answer: {ms(busy)}, quiet {ms(calm)}: {busy / calm:.1f}×")
    compare_neighbours(loud, quiet)
