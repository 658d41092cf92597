"""The matchstick solver against that of an earlier release, taking turns in one process.

python -m bench.release FOLDER    a checkout of that release
"""

import gc
import importlib
import sys
import time
from types import ModuleType

from bench.measuring import compare

BOARDS = "6+4=4;m1{}4", "59+12=98;m2{}4", "59+12=98;m3{}4", "1+2+3+4=68;m2{}4", "88+88=88;m2{}4"


def load(folder: str) -> ModuleType:
    for name in [name for name in sys.modules if name.partition(".")[0] == "solver"]:
        del sys.modules[name]
    sys.path.insert(0, folder)
    return importlib.import_module("solver.sticks")


def once(sticks: ModuleType, code: str) -> float:
    puzzle = sticks.Puzzle.from_code(code)
    gc.collect()
    start = time.process_time()
    sticks.solve(puzzle)
    return time.process_time() - start


if __name__ == "__main__":
    both = load("."), load(sys.argv[1])
    for code in (board.format(rules) for rules in "co" for board in BOARDS):
        ours, theirs = zip(*([once(s, code) for s in both] for _ in range(30)), strict=True)
        compare(code, min(ours), "the release", min(theirs))
