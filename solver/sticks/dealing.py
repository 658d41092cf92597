"""Fair puzzles, made by moving sticks backwards from true equations."""

from collections.abc import Container, Iterator
from dataclasses import replace
from random import Random

from solver.results import Level
from solver.sticks.grading import grade
from solver.sticks.places import cost, counts, places
from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.solving import solve
from solver.sticks.truth import is_true, is_well_made

MAX_ANSWERS = 3

_SUMS = 5_000  # how many true equations one deal draws on, where a level has more
_ONE_DIGIT, _TWO_DIGITS, _THREE_DIGITS = range(10), range(10, 100), range(100, 1000)
# For each level: the moves, and the two numbers of the sums that it starts from.
_RECIPES = {
    Level.EASY: [(1, _ONE_DIGIT, _ONE_DIGIT)],
    Level.MEDIUM: [(2, _ONE_DIGIT, _ONE_DIGIT), (1, _TWO_DIGITS, _TWO_DIGITS)],
    Level.HARD: [(2, _TWO_DIGITS, _TWO_DIGITS)],
    Level.EXPERT: [(3, _THREE_DIGITS, _THREE_DIGITS)],
}


def deal(
    level: Level, random: Random, *, seven: int = 4, avoid: Container[str] = ()
) -> Iterator[Puzzle]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`."""
    met = set()
    streams = [_scrambles(random, seven, *recipe) for recipe in _RECIPES[level]]
    while streams:
        stream = random.choice(streams)
        for puzzle in stream:
            if puzzle not in met and puzzle.code not in avoid:
                met.add(puzzle)
                if _is_fair(puzzle, level):
                    yield puzzle
                    break
        else:
            streams.remove(stream)


def _is_fair(puzzle: Puzzle, level: Level) -> bool:
    if not is_well_made(puzzle.equation) or is_true(puzzle.equation):
        return False
    if not solve(puzzle, limit=MAX_ANSWERS).complete:
        return False
    fewer = (replace(puzzle, count=n, rules=Rules.OPEN) for n in range(1, puzzle.count))
    if any(solve(shortcut, limit=1).solutions for shortcut in fewer):
        return False
    difficulty = grade(puzzle)
    return difficulty is not None and difficulty.level == level


def _scrambles(random: Random, seven: int, moves: int, xs: range, ys: range) -> Iterator[Puzzle]:
    """One scramble of each true equation in turn, round and round until none is left."""
    equations = _true_equations(random, xs, ys)
    unused: dict[str, list[str]] = {}
    while equations:
        at = random.randrange(len(equations))
        equation = equations[at]
        if equation not in unused:
            unused[equation] = _boards(Puzzle(equation, moves, seven=seven))
        if boards := unused[equation]:
            yield Puzzle(boards.pop(random.randrange(len(boards))), moves, seven=seven)
        else:
            del equations[at]


def _true_equations(random: Random, xs: range, ys: range) -> list[str]:
    """Sums and differences whose result has no more digits than their numbers."""
    pairs = range(len(xs) * len(ys))
    equations = []
    for pair in random.sample(pairs, min(len(pairs), _SUMS)):
        x, y = xs[pair // len(ys)], ys[pair % len(ys)]
        if x + y <= xs[-1]:
            equations.append(f"{x}+{y}={x + y}")
        if x >= y:
            equations.append(f"{x}-{y}={x - y}")
    return equations


def _boards(puzzle: Puzzle) -> list[str]:
    """Every board that the puzzle's moves can lead to, true or not."""
    by_cost = {0: [""]}
    for place in places(puzzle):
        ahead: dict[int, list[str]] = {}
        for spent, boards in by_cost.items():
            for option in place:
                if max(counts(spent + option.cost)) <= puzzle.count:
                    ahead.setdefault(spent + option.cost, []).extend(
                        b + option.text for b in boards
                    )
        by_cost = ahead
    return by_cost.get(cost(puzzle.count, puzzle.count), [])
