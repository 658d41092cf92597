"""How long One like it takes beside Next, each with its picture, and how often it settles for less.

python -m bench.likeness
"""

import asyncio
import time
from collections import Counter
from statistics import quantiles

from bench.measuring import ms
from bot.play.ledgers import History, MemoryLedger
from bot.play.service import PlayService
from bot.play.view import puzzle_in
from bot.puzzles.registry import PRESETS
from bot.workers.pool import Lane, Workers
from solver import Level

DEALS = 25  # of each level


async def measure(workers: Workers, preset: str) -> str:
    nexts, likes, notes = [], [], Counter[str]()
    for level in Level:
        for _ in range(DEALS):
            play, start = PlayService(workers, MemoryLedger(History())), time.perf_counter()
            round = await play.practise(preset, level, 4)
            await workers.run(Lane.STEADY, puzzle_in(round).picture)
            nexts.append(time.perf_counter() - start)
            wanted = (await play.give_up(round)).likeness
            start = time.perf_counter()
            alike, note = await play.practise_like(wanted, 4)
            await workers.run(Lane.STEADY, puzzle_in(alike).picture)
            likes.append(time.perf_counter() - start)
            notes[note or "alike"] += 1
    usual, like = (quantiles(times, n=20) for times in (nexts, likes))
    ratios = (f"{ms(like[at])}, {like[at] / usual[at]:.1f}× Next" for at in (9, 18))
    return "{}: median {}; 95th percentile {}; {}".format(preset, *ratios, dict(notes))


async def main() -> None:
    workers = Workers()
    for preset in PRESETS:
        print(await measure(workers, preset), flush=True)
    await workers.close()


if __name__ == "__main__":
    asyncio.run(main())
