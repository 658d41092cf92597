"""Verdicts on answers, which name sticks and places by their numbers: `3 7`, or `3>12 7>14`."""

import re

from solver.normalise import plain
from solver.results import BadInput, Verdict
from solver.shapes.lattice import Edge, Edges, sides_of
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of, sticks_after


def check(puzzle: Puzzle, typed: str) -> Verdict:
    """Judge the figure that the numbers leave. What cannot be read raises `BadInput`.

    The reasons say "squares" on either lattice, so that one program can read both.
    """
    solution = read_answer(puzzle, typed)
    answer, shapes = written(puzzle, solution), shapes_of(puzzle, solution)
    if (len(solution.taken), len(solution.laid)) != (puzzle.taken, puzzle.laid):
        done = {"taken": len(solution.taken), "laid": len(solution.laid)}
        return Verdict(
            "wrong-count", answer, done | {"action": puzzle.action, "count": puzzle.count}
        )
    if len(shapes) != puzzle.make:
        return Verdict("wrong-squares", answer, {"count": len(shapes), "make": puzzle.make})
    if puzzle.equal and len({shape.size for shape in shapes}) > 1:
        return Verdict("unequal-squares", answer)
    if loose := loose_sticks(puzzle, solution):
        first = min(number_of(puzzle, edge) for edge in loose)
        return Verdict("loose-stick", answer, {"number": first})
    return Verdict("correct", answer)


def loose_sticks(puzzle: Puzzle, solution: Solution) -> Edges:
    """Those that should be on a shape, and are not."""
    sticks = sticks_after(puzzle, solution) if puzzle.make else frozenset()
    return sticks - sides_of(shapes_of(puzzle, solution))


def number_of(puzzle: Puzzle, edge: Edge) -> int:
    """By which players name a stick or a place."""
    return puzzle.places.index(edge) + 1


def read_answer(puzzle: Puzzle, typed: str) -> Solution:
    """A number says by itself whether it is a stick to take or a place to fill."""
    numbers = list(map(int, re.findall(r"\d+", plain(typed))))
    if not numbers:
        raise BadInput("type-the-sticks")
    for number in numbers:
        if not 1 <= number <= len(puzzle.places):
            raise BadInput("no-such-stick", number=number, limit=len(puzzle.places))
        if numbers.count(number) > 1:
            raise BadInput("stick-twice", number=number)
    edges = [puzzle.places[number - 1] for number in sorted(numbers)]
    taken = tuple(edge for edge in edges if edge in puzzle.sticks)
    return Solution(taken, tuple(edges[len(taken) :]))


def written(puzzle: Puzzle, solution: Solution) -> str:
    taken, laid = ([str(number_of(puzzle, edge)) for edge in edges] for edges in solution)
    if len(taken) == len(laid):
        return " ".join(f"{source}>{place}" for source, place in zip(taken, laid, strict=True))
    return " ".join(taken + laid)
