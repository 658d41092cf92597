"""Hints that lead to a solution, from the figure as a player has it."""

from collections import Counter
from collections.abc import Sequence

from solver.results import Hint
from solver.squares.lattice import Edges
from solver.squares.puzzle import Puzzle
from solver.squares.solving import Solution, squares_of


def hints(
    puzzle: Puzzle, solutions: Sequence[Solution], figures: Sequence[Edges] = ()
) -> list[Hint]:
    """The sizes of the squares, and then all but the last stick.

    `figures` are what the player has had after each move. The first hint says to undo any that
    lead to no solution.
    """
    for undone, figure in enumerate(reversed([puzzle.sticks, *figures])):
        changed = figure ^ puzzle.sticks
        for solution in solutions:
            if changed < {*solution.taken, *solution.laid}:
                sizes = Counter(square.size for square in squares_of(puzzle, solution))
                taken, laid = ([e for e in edges if e not in changed] for edges in solution)
                # The last edge is left to find, unless it is the only one.
                told = [*taken, *laid][:-1] or [*taken, *laid]
                halves = told[: (len(told) + 1) // 2], told[(len(told) + 1) // 2 :]
                steps = [Hint("sticks", {"edges": half}) for half in halves if half]
                return [
                    Hint("sizes", {"sizes": dict(sorted(sizes.items())), "undo": undone}),
                    *steps,
                ]
    return []
