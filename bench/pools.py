"""How many puzzles each level can deal, and how long a fresh deal takes beside its picture.

python -m bench.pools
"""

import time
from itertools import islice

from bench.measuring import ms
from bot.game.rounds import dealing
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level

COUNTED, TIMED = 400, 20

if __name__ == "__main__":
    for name, preset in PRESETS.items():
        for level in Level:
            start = time.process_time()
            dealt = [dealing.deal(name, level, seed, 4, dealing.Seen()) for seed in range(TIMED)]
            middle = time.process_time()
            for each in dealt:
                puzzle_of(name, each.puzzle).picture()
            dealing_time, drawing_time = middle - start, time.process_time() - middle
            count = len(set(islice(preset.deal(level, 0, Fields()), COUNTED)))
            ratio = f"{ms(dealing_time / TIMED)}, {dealing_time / drawing_time:.1f}× its picture"
            print(
                f"{name}, {level}: {count}{'+' * (count == COUNTED)}; a deal takes {ratio}",
                flush=True,
            )
