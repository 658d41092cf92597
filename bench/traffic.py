"""Strangers on the web page, and what they cost Discord's answers and posts."""

import asyncio
import itertools
import resource
import statistics
import sys
from collections import Counter
from contextlib import suppress

import aiohttp

from bench.crowds import compare_neighbours, neighbours
from bench.measuring import ms
from bench.stage import CLUB, NEIGHBOURS, Engine
from tests.bot.process.scenes import form_of, right_answer
from tests.ports import free_port

STALLED, BUSY, SECONDS = 1_030, 60, 40

_PATHS = [
    "/api/solve/make10?allow=concat,neg,pow,sqrt,fact&numbers=9001,9002,9003,9004,9005,{}",
    "/api/solve/make10?numbers=2,3,5,{}",
    "/play/matchstick?level=expert&n={}",
    "/matchstick?equation={}-4%3D4&moves=2",
]


async def page(engine: Engine) -> None:
    async def answers() -> float:
        form, answer = form_of(post), right_answer(post)
        times = [(await stage.somebody().submit(form, answer)).own_time for _ in range(30)]
        return statistics.median(times)

    async with engine.club() as stage:
        port = free_port()
        stage.bot.settings |= {"PUBLIC_URL": f"http://127.0.0.1:{port}", "WEB_PORT": str(port)}
        await stage.start()
        places, (post, _) = iter(NEIGHBOURS), await stage.post_now(CLUB)
        await neighbours(stage, places)
        quiet, alone, logged = await neighbours(stage, places), await answers(), len(stage.bot.log)
        # In a process of their own, so that they do not hold up the stand-in.
        strangers = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, str(port))
        await asyncio.sleep(8)
        loud, beside = await neighbours(stage, places), await answers()
        assert strangers.returncode is None
        await strangers.wait()
        print(f"  an answer meanwhile: {ms(beside)}, quiet {ms(alone)}: {beside / alone:.1f}×")
        compare_neighbours(loud, quiet)
        print(f"  the log grew by {len(stage.bot.log) - logged} characters")


async def crowd_the_page(port: int) -> None:
    async def stall() -> None:
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(b"GET / HTTP/1.1\r\nHost: ")
                await reader.read()
                writer.close()
            await asyncio.sleep(10)

    async def browse(client: int) -> None:
        headers = {"X-Forwarded-For": f"203.0.113.{client}"}
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=headers) as session:
            for n in numbers:
                try:
                    async with session.get(_PATHS[client % len(_PATHS)].format(n)) as response:
                        await response.read()
                        replies[str(response.status)] += 1
                except aiohttp.ClientError:
                    replies["cut"] += 1

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    numbers, replies = itertools.cycle(range(10_000)), Counter[str]()
    clients = [*(stall() for _ in range(STALLED)), *map(browse, range(BUSY))]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*clients), SECONDS)
    print(f"{STALLED:,} stalled and {BUSY} busy clients for {SECONDS} s: {dict(replies)}")


if __name__ == "__main__":
    asyncio.run(crowd_the_page(int(sys.argv[1])))
