"""Playing by taps: two tiles and a sign merge into one, until one tile is left."""

import re

from solver.results import BadInput
from solver.ten.checking import apply
from solver.ten.expression import Expression, number
from solver.ten.puzzle import Puzzle


def tiles(puzzle: Puzzle, merges: str) -> list[Expression]:
    """The tiles after `merges`, where `2/1` divides the third tile by the second."""
    if not re.fullmatch(r"([0-8][-+*/][0-8]){0,8}", merges):
        raise BadInput("bad-code")
    row = [number(value) for value in puzzle.numbers]
    for at in range(0, len(merges), 3):
        left, symbol, right = int(merges[at]), merges[at + 1], int(merges[at + 2])
        if left == right or max(left, right) >= len(row):
            raise BadInput("bad-code")
        row[right] = apply(symbol, row[left], row[right])
        del row[left]
    return row
