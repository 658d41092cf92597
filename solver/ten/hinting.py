"""Hints, from the start or from the tiles that a player has made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product

from solver.arithmetic import BASIC, Value
from solver.results import Hint
from solver.ten.expression import Expression
from solver.ten.puzzle import Puzzle
from solver.ten.rules import apply
from solver.ten.tiles import MERGE, can_merge, tiles

Steps = tuple[Expression, ...]  # that are left to do
_Work = tuple[str, tuple[Value, ...]]  # a step as a player sees it: a sign, and the values it joins


def hints(solution: Expression) -> list[Hint]:
    """A ladder to a solution: its last operation, its last step, then its first steps.

    With all three, at most one step is left to find.
    """
    return _rungs(solution.steps())


def history(merges: str) -> list[str]:
    return [merges[:end] for end in range(0, len(merges) + 1, MERGE)]


@dataclass(frozen=True)
class Guide:
    """A position is the merges so far."""

    puzzle: Puzzle
    simplest: Expression

    def way(self, merges: str, told: Sequence[Hint], last: Steps | None) -> Steps | None:
        whole = tuple((last[-1] if last else self.simplest).steps())
        if not merges:
            return whole
        return _onward(self.puzzle, merges, tuple(map(_work, whole)), len(told))

    def next_hint(self, way: Steps, merges: str, told: Sequence[Hint]) -> Hint | None:
        return next(iter(_rungs(way)[len(told) :]), None)

    def restated(self, told: Sequence[Hint], way: Steps, merges: str) -> list[Hint]:
        return [*told[:2], *_rungs(way)[2 : len(told)]]

    def holds(self, merges: str, other: str) -> bool:
        return merges.startswith(other)


def _rungs(steps: Sequence[Expression]) -> list[Hint]:
    if not steps:
        return []
    ladder = [Hint("last-operation", {"symbol": steps[-1].symbol})]
    ladder.append(Hint("last-step", {"step": steps[-1]}))
    if len(steps) > 1:
        ladder.append(Hint("first-step", {"step": steps[0], "steps": steps[:-2] or steps[:1]}))
    return ladder


def _work(step: Expression) -> _Work:
    values = [operand.pair for operand in step.operands]
    return step.symbol, tuple(sorted(values) if BASIC[step.symbol].commutes else values)


@lru_cache(maxsize=256)  # each move replays the presses before it
def _onward(puzzle: Puzzle, merges: str, liked: tuple[_Work, ...], told: int) -> Steps | None:
    """The fewest steps that end as the `liked` ones do, as far as so many hints have told that."""
    row, tried = tiles(puzzle, merges), set[object]()

    def is_ending(step: Expression) -> bool:
        return step.pair == (puzzle.target, 1) and _work(step)[:told] == liked[-1][:told]

    def rank(step: Expression) -> int:
        return liked.index(work) if (work := _work(step)) in liked else len(liked)

    counts = range(1, len(row)) if puzzle.countdown else [len(row) - 1]
    return next(
        filter(None, (_finish(puzzle, row, n, is_ending, rank, tried) for n in counts)), None
    )


def _finish(
    puzzle: Puzzle,
    row: list[Expression],
    count: int,
    is_ending: Callable[[Expression], bool],
    rank: Callable[[Expression], int],
    tried: set[object],
) -> Steps | None:
    """In so many steps. At most five tiles are left, so every merge can be tried."""
    values = [tile.pair for tile in row]
    if (state := (count, *(values if puzzle.keep_order else sorted(values)))) in tried:
        return None
    tried.add(state)
    merges = [
        (apply(symbol, row[left], row[right]), left, right)
        for (left, right), symbol in product(permutations(range(len(row)), 2), BASIC)
        if not (BASIC[symbol].commutes and left > right)
        and can_merge(puzzle, row, left, symbol, right)
    ]
    if count == 1:
        return next(((step,) for step, *_ in merges if is_ending(step)), None)
    for step, left, right in sorted(merges, key=lambda merge: rank(merge[0])):
        merged = [*row[:right], step, *row[right + 1 :]]
        del merged[left]
        if rest := _finish(puzzle, merged, count - 1, is_ending, rank, tried):
            return step, *rest
    return None
