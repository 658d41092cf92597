"""How long the heaviest puzzles wait for their whole reply, with its advice and its picture.

python -m bench.replies
"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from random import Random

import aiohttp

from bench.measuring import ms
from bench.stage import STRANGERS
from bot.puzzles.registry import PUZZLES
from tests.ports import free_port
from tests.standin.people import Person
from tests.standin.process import Bot, until
from tests.standin.server import Discord

PROMISED_SECONDS, EACH = 2, 4
_UNTIL_READY = 20  # seconds after a start, by when the bot has started its workers
_ALL_RULES = "with the house rules"


def heavy(random: Random) -> Iterator[tuple[str, str]]:
    """Each with its command. Most have no solution, or too many to list."""

    def hand(count: int, most: int) -> str:
        return " ".join(str(random.randint(1, most)) for _ in range(count))

    def board(terms: int, most: int) -> str:
        left = "+".join(str(random.randrange(most)) for _ in range(terms))
        return f"{left}={random.randrange(10 * most)}"

    for _ in range(EACH):
        moves, shapes = random.randint(5, 8), random.randint(2, 12)
        yield "make10", f"{hand(4, 9_999)} = 77777 {_ALL_RULES}"
        yield "make10", f"{hand(5, 13)} = {random.randrange(100)} {_ALL_RULES}"
        yield "make10", f"{hand(6, 99)} = {random.randrange(10**7)}"
        yield "make10", f"{hand(7, 9)} = 24"
        yield "make10", f"{hand(7, 9_999)} = 952"
        yield "make10", f"{hand(7, 9_999)} = 952 {_ALL_RULES}"
        yield "make10", f"{hand(7, 99)} = 1..1000"
        yield "matchstick", f"{board(10, 10)} move {moves - 2} tricks allowed"
        yield "matchstick", f"{board(3, 10_000)} move {moves - 4}"
        yield "matchstick", board(4, 1_000)
        yield "matchstick", f"{random.randrange(10**20)} move {moves - 2}"
        yield "squares", f"{random.choice(['4x4', '5x5', '6x6'])} move {moves} make {3 * shapes}"
        yield "squares", f"5x5 remove {moves + 4} make {shapes + 10}"
        yield "squares", f"4x4 make {shapes}"
        yield "triangles", f"triangle {random.randint(4, 5)} move {moves} make {shapes}"


async def in_discord(discord: Discord, name: str, text: str) -> None:
    done = await Person(discord, next(STRANGERS)).command(
        name, **{PUZZLES[name].subject.name: text}
    )
    discord.exchanges[done.token] = done
    if "No solution" in done.text and name == "make10" and text.split().index("=") > 4:
        await until(lambda: done.messages[1:])  # its advice


async def main() -> None:
    async def fetch(path: str, name: str, text: str) -> None:
        async with web.get(path + name, params={PUZZLES[name].subject.name: text}) as response:
            assert response.status == 200, (text, await response.text())
            await response.read()

    address = f"http://127.0.0.1:{(port := free_port())}"
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Discord() as discord,
            Bot(discord, f"sqlite:///{folder}/db", PUBLIC_URL=address, WEB_PORT=str(port)) as bot,
            aiohttp.ClientSession(address) as web,
        ):
            await bot.start()
            await asyncio.sleep(_UNTIL_READY)
            doors = {
                "Discord": lambda *asked: in_discord(discord, *asked),
                "The page": lambda *asked: fetch("/", *asked),
                "The API": lambda *asked: fetch("/api/solve/", *asked),
            }
            for seed, (door, ask) in enumerate(doors.items()):
                # No two doors share a result. The page's first reply waits for its workers.
                asked = [("triangles", "triangle 4 move 8 make 6")] * (seed < 2)
                times = {}
                for name, text in [*asked, *heavy(Random(seed))]:
                    start = time.monotonic()
                    await ask(name, text)
                    times[text] = time.monotonic() - start
                late = sum(took > PROMISED_SECONDS for took in times.values())
                usual = ms(statistics.median(times.values()))
                print(f"{door}: {late} of {len(times)} took too long; the median is {usual}")
                for text in sorted(times, key=times.__getitem__)[:-6:-1]:
                    print(f"  {ms(times[text])}: {text}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
