"""Every solution of a puzzle, and what to offer when it has none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.budget import Budget, OutOfBudget
from solver.squares.lattice import SQUARES, Edge, Outline, in_reading_order, to_origin, transformed
from solver.squares.puzzle import MAX_SQUARES, MAX_STICKS, Puzzle
from solver.squares.search import Search


class Solution(NamedTuple):
    """Edges are pairs of points, `(x, y)` from the top left."""

    taken: tuple[Edge, ...]
    laid: tuple[Edge, ...]


@dataclass(frozen=True)
class Result:
    """`ideas` has one solution for each, up to the board's symmetries."""

    solutions: tuple[Solution, ...]
    ideas: tuple[Solution, ...]
    complete: bool


@dataclass(frozen=True)
class Change:
    """A puzzle with another count of sticks or of squares, and its solutions."""

    puzzle: Puzzle
    result: Result


def solve(puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None) -> Result:
    """Find every solution once, or as many as `budget` and `limit` allow."""
    found: list[Solution] = []
    complete = True
    try:
        for solution in _found(puzzle, budget or Budget()):
            if len(found) == limit:
                complete = False
                break
            found.append(solution)
    except OutOfBudget:
        complete = False
    found.sort()
    mirrors, ideas = _mirrors(puzzle) if len(found) > 1 else [], []
    met: set[frozenset[Edge]] = set()
    for solution in found:
        if frozenset(changed := solution.taken + solution.laid) not in met:
            ideas.append(solution)
            met.update(frozenset(map(mirror.__getitem__, changed)) for mirror in mirrors)
    return Result(tuple(found), tuple(ideas), complete)


def smallest_change(
    puzzle: Puzzle, *, budget: Budget | None = None, limit: int | None = None
) -> Change | None:
    """The nearest count of sticks that has a solution; failing that, of squares."""
    budget = budget or Budget()
    counts = sorted(range(1, MAX_STICKS[puzzle.action] + 1), key=lambda n: abs(n - puzzle.count))
    makes = sorted(range(1, MAX_SQUARES + 1), key=lambda n: abs(n - puzzle.make))
    for looser in (
        *(replace(puzzle, count=count) for count in counts[1:]),
        *(replace(puzzle, make=make) for make in makes[1:] if make <= len(puzzle.outlines)),
    ):
        result = solve(looser, budget=budget, limit=limit)
        if result.solutions:
            return Change(looser, result)
        if not result.complete:
            break
    return None


def squares_of(puzzle: Puzzle, solution: Solution) -> list[Outline]:
    return puzzle.squares_in(puzzle.sticks.difference(solution.taken).union(solution.laid))


def idea_of(puzzle: Puzzle, solution: Solution) -> Solution:
    """The one that stands for it in `Result.ideas`."""
    return min(
        Solution(*(tuple(in_reading_order(map(mirror.__getitem__, edges))) for edges in solution))
        for mirror in _mirrors(puzzle)
    )


def _found(puzzle: Puzzle, budget: Budget) -> Iterator[Solution]:
    bit = {edge: 1 << at for at, edge in enumerate(puzzle.places)}

    def bits(edges: Iterable[Edge]) -> int:
        return sum(map(bit.__getitem__, edges))

    start, sizes = bits(puzzle.sticks), {outline.size for outline in puzzle.outlines}
    search = Search(start, puzzle.taken, puzzle.laid, budget)
    for allowed in [{size} for size in sorted(sizes)] if puzzle.equal else [sizes]:
        shapes = [bits(outline.edges) for outline in puzzle.outlines if outline.size in allowed]
        barred = [bits(outline.edges) for outline in puzzle.outlines if outline.size not in allowed]
        for figure in search.figures(shapes, puzzle.make, barred):
            taken, laid = start & ~figure, figure & ~start
            yield Solution(*(tuple(e for e in bit if bit[e] & some) for some in (taken, laid)))


def _mirrors(puzzle: Puzzle) -> list[dict[Edge, Edge]]:
    """Where each place goes, under each symmetry that the board has."""
    found = []
    for matrix in SQUARES.symmetries:
        image, shift = to_origin(puzzle.sticks, matrix)
        if image == puzzle.sticks:
            found.append({e: min(transformed([e], matrix, shift)) for e in puzzle.places})
    return found
