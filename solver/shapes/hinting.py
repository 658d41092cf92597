"""Hints that lead to a solution, from the figure as a player has it."""

from collections import Counter
from collections.abc import Sequence

from solver.results import Hint
from solver.shapes.lattice import Edge, Edges
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of

_HIDDEN_AMONG = 3


def hints(
    puzzle: Puzzle, solutions: Sequence[Solution], figures: Sequence[Edges] = ()
) -> list[Hint]:
    """The sizes of the shapes, all but the last stick, and if there is room, a clue to that.

    `figures` are what the player has had after each move. The first hint says to undo any that
    lead to no solution.
    """
    for undone, figure in enumerate(reversed([puzzle.sticks, *figures])):
        changed = figure ^ puzzle.sticks
        for solution in solutions:
            if changed < {*solution.taken, *solution.laid}:
                sizes = Counter(shape.size for shape in shapes_of(puzzle, solution))
                taken, laid = ([e for e in edges if e not in changed] for edges in solution)
                *told, last = *taken, *laid
                halves = told[: (len(told) + 1) // 2], told[(len(told) + 1) // 2 :]
                steps = [Hint("sticks", {"edges": half}) for half in halves if half]
                if len(steps) < len(halves):
                    steps.append(Hint("among", {"edges": _hiding(puzzle, last)}))
                return [
                    Hint("sizes", {"sizes": dict(sorted(sizes.items())), "undo": undone}),
                    *steps,
                ]
    return []


def _hiding(puzzle: Puzzle, edge: Edge) -> list[Edge]:
    """It, and a few others of its kind."""
    alike = [e for e in puzzle.places if (e in puzzle.sticks) == (edge in puzzle.sticks)]
    start = min(alike.index(edge) // _HIDDEN_AMONG * _HIDDEN_AMONG, len(alike) - _HIDDEN_AMONG)
    return alike[max(start, 0) :][:_HIDDEN_AMONG]
