"""Fit the ten puzzle's grade to people's solving times, and cross-validate it.

python -m bench.difficulty human-24.csv
"""

import argparse
import csv
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import rankdata, spearmanr

from solver import Budget, ten
from solver.arithmetic import Value
from solver.ten.grading import traits
from solver.ten.search import Part, Search

TARGET, FOLDS = 24, 10
Array = NDArray[np.float64]


def paths(search: Search, part: Part, value: Value) -> list[Array]:
    """The summed traits of each path to `value`."""
    if len(part) == 1:
        return [np.zeros(1)]
    found = []
    for way in search.ways(part, value):
        _, left_part, left, right_part, right = way
        step = np.array(traits(way, value, TARGET, part == search.hand))
        sides = paths(search, left_part, left), paths(search, right_part, right)
        found += [step + one + other for one, other in product(*sides)]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rows = list(csv.DictReader(parser.parse_args().data.read_text().splitlines()))
    puzzles = [ten.read(row["Puzzles"], target=TARGET) for row in rows]
    slowness = rankdata([float(row["AMT (s)"]) for row in rows]) / len(rows)
    searches = [Search(puzzle, Budget()) for puzzle in puzzles]
    found = [paths(search, search.hand, (TARGET, 1)) for search in searches]
    marks = np.array([path for hand in found for path in hand])
    owner = np.repeat(np.arange(len(found)), [len(hand) for hand in found])
    different = np.array([len(set(puzzle.numbers)) for puzzle in puzzles])

    def score(model: Array) -> Array:
        *costs, slope, per_number, offset = model
        ease = np.bincount(owner, np.exp(-marks @ costs))
        return 1 / (1 + np.exp(slope * np.log(ease) - per_number * different - offset))

    def fit(chosen: NDArray[np.bool_]) -> Array:
        start = np.array([0.0] * marks.shape[1] + [0.5, 0, 0])
        # The small penalty keeps the cost of a fraction finite.
        return least_squares(lambda m: np.r_[(score(m) - slowness)[chosen], 0.05 * m], start).x

    fold = np.random.default_rng(0).permutation(len(rows)) % FOLDS
    held_out = np.zeros(len(rows))
    for k in range(FOLDS):
        held_out[fold == k] = score(fit(fold != k))[fold == k]
    ideas = [-len(ten.solve(puzzle).ideas) for puzzle in puzzles]
    print(f"Spearman, {FOLDS}-fold cross-validation: {spearmanr(held_out, slowness)[0]:.3f}")
    print(f"Spearman, counting ideas: {spearmanr(ideas, slowness)[0]:.3f}")
    print("Step costs, slope, per number, offset:", fit(fold >= 0).round(2).tolist())


if __name__ == "__main__":
    main()
