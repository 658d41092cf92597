"""Every question of a shape."""

import math
import re
from collections.abc import Iterator
from itertools import product

from solver.normalise import plain
from solver.results import BadInput
from solver.sticks.truth import is_true, is_well_made

MAX_BOARDS = 2_000_000


def boards_of_shape(shape: str) -> Iterator[str]:
    """The false equations of a shape such as `x±y=z`: a letter is any digit, and ± either sign."""
    text = plain(shape).replace(" ", "").replace("+/-", "±").replace("+-", "±")
    if not re.fullmatch(r"\w+([-+*/±]\w+)*=\w+([-+*/±]\w+)*", text, re.ASCII):
        raise BadInput("bad-shape")
    cells = ["+-" if c == "±" else "0123456789" if c.isidentifier() else c for c in text]
    if math.prod(map(len, cells)) > MAX_BOARDS:
        raise BadInput("shape-too-large", limit=MAX_BOARDS)
    boards = map("".join, product(*cells))
    return (board for board in boards if is_well_made(board) and not is_true(board))
