"""How many puzzles each level can deal, counted up to 1,000, and how long one takes.

python -m bench.pools
"""

import time
from itertools import islice
from random import Random

from bench.measuring import ms
from solver import Level
from solver.kinds import KINDS

if __name__ == "__main__":
    for name, kind in KINDS.items():
        for level in Level:
            start = time.process_time()
            count = len(set(islice(kind.deal(level, Random(0), 4, ()), 1_000)))
            print(
                f"{name}, {level}: {count:,}, at {ms((time.process_time() - start) / count)} each",
                flush=True,
            )
