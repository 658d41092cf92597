"""How many puzzles each level can deal, counted up to 1,000, and how long one takes.

python -m bench.pools
"""

import time
from itertools import islice

from bench.measuring import ms
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS
from solver import Level

if __name__ == "__main__":
    for name, preset in PRESETS.items():
        for level in Level:
            start = time.process_time()
            count = len(set(islice(preset.deal(level, 0, Fields()), 1_000)))
            print(
                f"{name}, {level}: {count:,}, at {ms((time.process_time() - start) / count)} each",
                flush=True,
            )
