"""The solvers and a picture, side by side with peers and baselines.

    python -m bench.solvers [--peer NAME WORK COMMAND]... [--only WORK,...]

A peer's command stays running. For each line on stdin, such as `2 3 7 11 13 = 100` or
`59+12=98 2`, it finds all solutions and prints a line that starts with the seconds it took.
"""

import argparse
import contextlib
import io
import math
import shlex
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations, combinations_with_replacement, islice, product
from random import Random

import countdown_numbers_solver
import point24
from game24 import calc as game24

from bench.measuring import compare, seconds
from bot.drawing import raster
from bot.puzzles.limits import SHARED
from bot.puzzles.make10.puzzle import Make10
from bot.puzzles.make10.reply import hurried
from bot.puzzles.matchstick.pictures import puzzle_scene
from solver import Budget, squares, sticks, ten
from solver.sticks.places import cost, counts, places
from solver.ten.countdown import BAG
from solver.ten.targets import simplest_ways
from tests.solver.shapes import brute as shapes_brute
from tests.solver.sticks import brute

Puzzle = ten.Puzzle | sticks.Puzzle | squares.Puzzle
_SAMPLE = 300_000  # boards of a brute force that is too long to finish


def random_hands(size: int, count: int) -> list[Puzzle]:
    random = Random(952)
    return [
        ten.Puzzle(tuple(random.randint(2, 99) for _ in range(size)), 952) for _ in range(count)
    ]


def random_games(count: int) -> list[Puzzle]:
    random = Random(952)
    return [
        ten.Puzzle(tuple(random.sample(BAG, 6)), random.randint(101, 999), countdown=True)
        for _ in range(count)
    ]


WORKS: dict[str, list[Puzzle]] = {
    "digits": [ten.Puzzle(hand) for hand in combinations_with_replacement(range(10), 4)],
    "five": [ten.read("2 3 7 11 13 = 100")],
    "countdown": [ten.read("3 6 25 50 75 100 = 952", countdown=True)],
    "games": random_games(60),
    "six": random_hands(6, 10),
    "seven": random_hands(7, 10),
    "classic2": [sticks.Puzzle("59+12=98", 2)],
    "classic3": [sticks.Puzzle("59+12=98", 3)],
    "open2": [sticks.Puzzle("59+12=98", 2, rules=sticks.Rules.OPEN)],
    "roman2": [sticks.Puzzle("XVI-VII=XXIV", 2)],
    "largest4": [sticks.Puzzle("20261225", 4)],
    "squares-remove": [squares.read("3x3", remove=8, make=2)],
    "squares-move": [squares.read("..##/###.", moves=4, make=3)],
    "classic4": [sticks.Puzzle("1234+5678=9012", 4)],
}


def solve(puzzle: Puzzle) -> list[object]:
    """All solutions, written out as a peer's are."""
    if isinstance(puzzle, ten.Puzzle):
        return list(map(str, ten.solve(puzzle).solutions))
    if isinstance(puzzle, squares.Puzzle):
        return list(squares.solve(puzzle).solutions)
    return [answer.equation for answer in sticks.solve(puzzle).solutions]


def timed(solver: Callable[..., object]) -> Callable[[list[Puzzle]], float]:
    return lambda puzzles: seconds(lambda: [solver(puzzle) for puzzle in puzzles])


def countdown(puzzle: ten.Puzzle) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        countdown_numbers_solver.solve(list(puzzle.numbers), puzzle.target)


def every_move(puzzles: list[Puzzle]) -> float:
    """The tests' brute force. Where it cannot finish, a sample's time is scaled up."""
    (puzzle,) = puzzles
    if isinstance(puzzle, squares.Puzzle):
        return every_move_of_squares(puzzle)
    cells = brute.cells_of(puzzle.equation, puzzle.seven, False)
    full = sum(len(shape) for _, shape, _ in cells)
    empty = sum(len(set("".join(reads))) for _, _, reads in cells) - full
    total = math.comb(full, puzzle.count) * math.comb(empty, puzzle.count)

    def sample() -> object:
        boards = islice(brute.boards(puzzle.equation, puzzle.taken, puzzle.laid), _SAMPLE)
        if puzzle.goal:
            return max(filter(None, boards), default=None)
        return [text for text in boards if text and brute.is_true(text)]

    return seconds(sample) * max(total / _SAMPLE, 1)


def every_move_of_squares(puzzle: squares.Puzzle) -> float:
    def sample() -> object:
        shapes, ways, _ = shapes_brute.moves("squares", puzzle.sticks, puzzle.taken, puzzle.laid)
        figures = (puzzle.sticks.difference(a).union(b) for a, b in islice(ways, _SAMPLE))
        return [f for f in figures if len(shapes_brute.sizes_made(f, shapes) or ()) == puzzle.make]

    free = shapes_brute.moves("squares", puzzle.sticks, 0, 0)[2]
    total = math.comb(len(puzzle.sticks), puzzle.taken) * math.comb(free, puzzle.laid)
    return seconds(sample) * max(total / _SAMPLE, 1)


def every_board(puzzle: sticks.Puzzle) -> list[str]:
    """A stronger baseline: only boards of real symbols within the sticks, each one evaluated."""
    row, goal = places(puzzle), cost(puzzle.taken, puzzle.laid)

    def extend(text: str, spent: int) -> list[str]:
        if len(text) == len(row):
            return [text] if spent == goal and brute.is_true(text) else []
        fitting = (o for o in row[len(text)] if max(counts(spent + o.cost)) <= puzzle.count)
        return [
            found for option in fitting for found in extend(text + option.text, spent + option.cost)
        ]

    return extend("", 0)


def outside(command: str) -> Callable[[list[Puzzle]], float]:
    def measure(puzzles: list[Puzzle]) -> float:
        with subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as peer:

            def ask(puzzle: Puzzle) -> float:
                if isinstance(puzzle, ten.Puzzle):
                    print(*puzzle.numbers, "=", puzzle.target, file=peer.stdin, flush=True)
                else:
                    print(puzzle.equation, puzzle.count, file=peer.stdin, flush=True)
                return float(peer.stdout.readline().split()[0])

            ask(puzzles[0])  # to warm it up
            times, end = [], time.monotonic() + 1
            while time.monotonic() < end:
                times.append(sum(map(ask, puzzles)))
        return statistics.median(times)

    return measure


PEERS = [
    ("game24", "digits,five", timed(lambda p: game24.solve(list(p.numbers), p.target))),
    ("point24", "digits", timed(lambda p: point24.solve(*p.numbers, p.target))),
    ("countdown-numbers-solver", "countdown", timed(countdown)),
    (
        "every move",
        "classic2,classic3,classic4,roman2,largest4,squares-remove,squares-move",
        every_move,
    ),
    ("every board", "classic2,classic3,classic4", timed(every_board)),
]


def picture() -> None:
    puzzle = sticks.Puzzle("59+12=98")
    ready = raster.paint(puzzle_scene(puzzle), raster.PNG_ZOOM)
    size = len(raster.png(puzzle_scene(puzzle))) / 1000
    ours = seconds(lambda: raster.png(puzzle_scene(puzzle)))
    compare(
        f"PNG of {size:.0f} kB",
        ours,
        "saving a ready image",
        seconds(lambda: ready.save(io.BytesIO(), "PNG")),
    )


def memory() -> None:
    tracemalloc.start()
    for puzzle in WORKS["seven"][:3]:
        solve(puzzle)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()  # it would slow whatever is timed next
    print(f"Peak memory of a seven-number search: {peak / 1e6:.0f} MB")


def no_solution() -> None:
    def beside_the_search(label: str, puzzles: list[Puzzle], laps: int) -> None:
        """They take turns, so that a busy machine slows both alike."""
        for part, work in ("verdict", hurried), ("whole reply", lambda p, s: Make10(p).solve(s)):
            ours = partial(timed(lambda puzzle, work=work: work(puzzle, SHARED)), puzzles)
            times = [(ours(), timed(ten.solve)(puzzles)) for _ in range(laps)]
            reply, search = sorted(times, key=lambda lap: lap[0] / lap[1])[laps // 2]
            compare(f"{label}, the {part}", reply, "the search", search)

    beside_the_search("one hand", [ten.read("65 99 59 62 85 50 = 952")], 5)
    unsolvable = list(islice((hand for hand in random_hands(6, 3_000) if not solve(hand)), 60))
    beside_the_search("ten random hands", unsolvable[:10], 5)
    beside_the_search("sixty", unsolvable, 1)


def targets() -> None:
    hand = 3, 6, 25, 50, 75, 100
    each = [ten.Puzzle(hand, target, countdown=True) for target in range(100, 1000)]
    searches = seconds(lambda: [ten.solve(puzzle, limit=1) for puzzle in each])
    compare("targets", seconds(lambda: ten.reachable(hand)), "900 searches", searches)


def every_target() -> None:
    wanted = range(1, 101)
    for typed in "4 4 4 4", "2027 with the house rules", "1 2 3 4 5 6":
        hand = ten.read(typed)
        searches = timed(ten.solve)([replace(hand, target=target) for target in wanted])
        one_pass = seconds(partial(simplest_ways, hand, wanted, Budget()))
        compare(f"{typed} to 1..100", one_pass, "100 searches", searches)


def restricted() -> None:
    """The slowest and the median of every narrower set of rules, beside the usual rules."""

    def briefly(hands: list[Puzzle]) -> float:
        return seconds(lambda: list(map(solve, hands)), at_least=0.5)

    signs = ["".join(some) for count in range(1, 5) for some in combinations("+-*/", count)]
    nine = [ten.Puzzle(tuple(range(1, 10)), 100, keep_order=True)]
    works = {name: WORKS[name] for name in ("digits", "five", "six")}
    for name, hands in (works | {"seven": WORKS["seven"][:3], "1 to 9 in order": nine}).items():
        laps = []
        for operations, steps in product(signs, ten.Steps):
            narrower = [replace(hand, operations=operations, steps=steps) for hand in hands]
            if narrower != hands:
                laps.append((*map(briefly, (narrower, hands)), f"{operations} {steps}"))
        laps.sort(key=lambda lap: lap[0] / lap[1])
        for label, (ours, usual, rules) in ("median", laps[len(laps) // 2]), ("slowest", laps[-1]):
            compare(f"{name}, {label}: {rules}", ours, "the usual rules", usual)


def census() -> None:
    start, hands = time.perf_counter(), set(combinations(sorted(BAG), 6))
    counts = [len(ten.reachable(hand)) for hand in hands]
    print(
        f"{len(hands):,} Countdown hands make {sum(counts):,} targets, and {counts.count(900):,} "
        f"make them all: {time.perf_counter() - start:.0f} s"
    )


OTHERS = {
    work.__name__: work
    for work in (no_solution, targets, every_target, restricted, picture, memory, census)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--peer", nargs=3, action="append", default=[], metavar=("NAME", "WORK", "COMMAND")
    )
    parser.add_argument("--only", default=",".join([*WORKS, *OTHERS]), help="default: %(default)s")
    options = parser.parse_args()
    peers = PEERS + [(name, works, outside(command)) for name, works, command in options.peer]
    print(f"Python {sys.version.split()[0]}\n| work | Tenstick | peer | its time | Tenstick is |")
    for work in options.only.split(","):
        if work not in WORKS:
            OTHERS[work]()
            continue
        for name, works, measure in peers:
            if work in works.split(","):
                # A close race is run several times over, so that a busy machine slows both alike.
                laps = range(1 if name in {peer[0] for peer in PEERS} else 9)
                times = [(timed(solve)(WORKS[work]), measure(WORKS[work])) for _ in laps]
                ours, theirs = sorted(times, key=lambda lap: lap[0] / lap[1])[len(times) // 2]
                compare(work, ours, name, theirs)


if __name__ == "__main__":
    main()
