"""Squares and triangles beside OR-Tools' CP-SAT, for all solutions of the same figures.

python -m bench.shapes
"""

import statistics
import time
from dataclasses import replace

from ortools.sat.python import cp_model

from bench.measuring import compare, ms, seconds
from bot.puzzles.limits import SHARED
from bot.puzzles.shapes import reply
from solver import squares, triangles
from solver.shapes.gallery import GALLERY
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import solve

PATIENCE = 20  # seconds for the peer, after which its time is a lower bound

# Besides the gallery's.
FIGURES = {
    squares: [
        *["2x2 remove 2 make 2", "2x2 remove 4 make 2", "2x2 move 4 make 2", "2x2 add 8 make 8"],
        *["3x3 remove 4 make 5", "3x3 remove 6 make 3", "3x3 remove 6 make 0", "3x3 move 4 make 7"],
        *["3x3 move 8 make 3", "3x3 move 8 make 7", "4x3 remove 10 make 6", "4x3 move 8 make 5"],
    ],
    triangles: [
        *["hexagon remove 3 make 3", "hexagon add 2 make 8", "hexagon add 6 make 10"],
        *["hexagon move 8 make 4", "triangle 3 remove 4 make 5", "triangle 3 move 4 make 6"],
        *["triangle 3 move 6 make 4", "star move 4 make 6", "triangle 3 remove 3 make 6"],
        *["triangle 4 remove 9 make 7", "triangle 4 move 4 make 12", "triangle 4 move 8 make 6"],
        "triangle 4 leave none",
    ],
}


class _Counter(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


def by_cp_sat(puzzle: Puzzle) -> int | None:
    """It is given only the shapes within reach, and need not write its solutions out."""
    model = cp_model.CpModel()
    has = {edge: model.new_bool_var("") for edge in puzzle.places}
    whole = {outline: model.new_bool_var("") for outline in puzzle.outlines}
    for outline, is_whole in whole.items():
        model.add_bool_and([has[edge] for edge in outline.edges]).only_enforce_if(is_whole)
        model.add_bool_or([is_whole, *(~has[edge] for edge in outline.edges)])
    for edge in has if puzzle.make else ():
        model.add_bool_or([~has[edge], *(whole[o] for o in whole if edge in o.edges)])
    model.add(sum(whole.values()) == puzzle.make)
    model.add(sum(has[edge] for edge in puzzle.sticks) == len(puzzle.sticks) - puzzle.taken)
    model.add(sum(has[edge] for edge in has if edge not in puzzle.sticks) == puzzle.laid)
    solver, counter = cp_model.CpSolver(), _Counter()
    solver.parameters.enumerate_all_solutions = True  # which needs a single worker
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, PATIENCE
    status = solver.solve(model, counter)
    return counter.found if status in {cp_model.OPTIMAL, cp_model.INFEASIBLE} else None


def ratio(typed: str, puzzle: Puzzle) -> float:
    """Each run has a fresh puzzle, with nothing of its own cached."""
    found, start = len(solve(puzzle).solutions), time.perf_counter()
    counted, theirs = by_cp_sat(puzzle), time.perf_counter() - start
    if counted not in {None, found}:
        raise AssertionError(f"{typed}: {found} solutions, but CP-SAT has {counted}")
    if theirs < 1:
        theirs = seconds(lambda: by_cp_sat(replace(puzzle)), at_least=0.5)
    ours = seconds(lambda: solve(replace(puzzle)), at_least=0.5)
    compare(
        f"{typed}: {found:,}", ours, "CP-SAT, unfinished" if counted is None else "CP-SAT", theirs
    )
    return theirs / ours


if __name__ == "__main__":
    for shapes, more in FIGURES.items():
        lattice = shapes.Puzzle.lattice
        named = [each.typed for each in GALLERY[lattice]]
        puzzles = {typed: shapes.read(typed) for typed in named + more}
        ratios = [ratio(*each) for each in puzzles.items()]
        slowest = max(
            seconds(lambda p=p: reply.solve(p, SHARED), at_least=0.1) for p in puzzles.values()
        )
        print(
            f"{lattice.name}: {statistics.median(ratios):.1f}× in the median, {min(ratios):.1f}× "
            f"at worst; the slowest reply takes {ms(slowest)}"
        )
