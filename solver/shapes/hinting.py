"""Hints that lead to a solution, from the figure as a player has it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from solver.hinting import MAX_HINTS, from_the_start
from solver.results import Hint
from solver.shapes.lattice import Edge, Edges
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of

_HIDDEN_AMONG = 3


def hints(puzzle: Puzzle, solutions: Sequence[Solution]) -> list[Hint]:
    """The sizes of the shapes, all but the last stick, and if there is room, a clue to that."""
    return from_the_start(Guide(puzzle, solutions), puzzle.sticks)


@dataclass(frozen=True)
class Guide:
    """A position is the sticks on the table."""

    puzzle: Puzzle
    solutions: Sequence[Solution]

    def way(self, sticks: Edges, told: Sequence[Hint], last: Solution | None) -> Solution | None:
        needed = self._changed(sticks) | _named_in(told)
        for solution in [last, *self.solutions] if last else self.solutions:
            if needed <= {*solution.taken, *solution.laid} and (
                not told or told[0] == self._sizes(solution)
            ):
                return solution
        return None

    def next_hint(self, way: Solution, sticks: Edges, told: Sequence[Hint]) -> Hint | None:
        if not told:
            return self._sizes(way)
        known = self._changed(sticks) | _named_in(told)
        left = [edge for edge in (*way.taken, *way.laid) if edge not in known]
        if tellable := left if told[-1].about == "among" else left[:-1]:
            half = tellable[: (len(tellable) + 1) // 2]
            return Hint("sticks", {"edges": half if len(told) == 1 else tellable})
        if left and len(told) < MAX_HINTS:
            return Hint("among", {"edges": _hiding(self.puzzle, left[0]), "last": left[0]})
        return None

    def restated(self, told: Sequence[Hint], way: Solution, sticks: Edges) -> list[Hint]:
        changed, found = self._changed(sticks), list(told[:1])
        for hint in told[1:]:
            if not _named_in([hint]) <= changed:
                edges = [edge for edge in hint.details["edges"] if edge not in changed]
                found.append(Hint(hint.about, {"edges": edges}))
        return found

    def holds(self, sticks: Edges, other: Edges) -> bool:
        return self._changed(sticks) >= self._changed(other)

    def _changed(self, sticks: Edges) -> Edges:
        return sticks ^ self.puzzle.sticks

    def _sizes(self, solution: Solution) -> Hint:
        sizes = Counter(shape.size for shape in shapes_of(self.puzzle, solution))
        return Hint("sizes", {"sizes": dict(sorted(sizes.items()))})


def _named_in(told: Sequence[Hint]) -> set[Edge]:
    """The edges that they say are to change."""
    plain = {edge for hint in told if hint.about == "sticks" for edge in hint.details["edges"]}
    return plain | {hint.details["last"] for hint in told if hint.about == "among"}


def _hiding(puzzle: Puzzle, edge: Edge) -> list[Edge]:
    """It, and a few others of its kind."""
    alike = [e for e in puzzle.places if (e in puzzle.sticks) == (edge in puzzle.sticks)]
    start = min(alike.index(edge) // _HIDDEN_AMONG * _HIDDEN_AMONG, len(alike) - _HIDDEN_AMONG)
    return alike[max(start, 0) :][:_HIDDEN_AMONG]
