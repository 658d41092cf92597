"""What must be seen in a solution. The hardest of those things is a figure's theme."""

from itertools import combinations
from typing import NamedTuple

from solver.results import Theme
from solver.shapes.lattice import Outline
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of, solve


class Traits(NamedTuple):
    is_crossing: bool  # two hollow shapes overlap
    is_nested: bool  # a shape lies inside a hollow one
    hollow: list[int]  # the sizes of the large shapes that are not just the edge of whole cells
    serves_two: bool  # a stick breaks, or finishes, two cells at once
    large: int  # shapes of several cells, which have to be counted


def traits(puzzle: Puzzle, solution: Solution) -> Traits:
    before, after = puzzle.shapes_in(puzzle.sticks), shapes_of(puzzle, solution)
    serves_two = any(
        sum(stick in cell.edges for cell in _cells(shapes)) > 1
        for sticks, shapes in zip(solution, (before, after), strict=True)
        for stick in sticks
    )
    area = puzzle.table.areas
    filled = sum(map(area.__getitem__, _cells(after)))
    hollow = {area[shape]: shape.size for shape in after if area[shape] & ~filled}
    return Traits(
        any(a & b not in {0, a, b} for a, b in combinations(hollow, 2)),
        any(area[inner] & outer == area[inner] != outer for inner in after for outer in hollow),
        sorted(hollow.values()),
        serves_two,
        len(after) - len(_cells(after)),
    )


def theme(puzzle: Puzzle) -> Theme | None:
    """That of its likeliest idea. None with no solution, or if no shape is to be left."""
    return next((theme_of(puzzle, idea) for idea in solve(puzzle).ideas), None)


def theme_of(puzzle: Puzzle, idea: Solution) -> Theme | None:
    if not puzzle.make:
        return None
    is_crossing, is_nested, hollow, serves_two, large = traits(puzzle, idea)
    if is_crossing or is_nested:
        return Theme("overlap" if is_crossing else "nested")
    if hollow:
        return Theme("hollow", {"size": hollow[-1]})
    if serves_two:
        return Theme("shared-side")
    return Theme("every-size", {"count": large}) if large else Theme("cells")


def _cells(shapes: list[Outline]) -> list[Outline]:
    return [shape for shape in shapes if shape.size == 1]
