"""From what someone typed or drew to a puzzle."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import product

from solver.normalise import excerpt
from solver.results import BadInput
from solver.squares.lattice import Edges, edge, of_cells
from solver.squares.puzzle import MAX_CELLS, Puzzle
from solver.tasks import Action, task_in

MAX_LENGTH = 1_000

_PLAIN = str.maketrans(
    dict.fromkeys("■◼⬛", "#")
    | dict.fromkeys("・·。", ".")
    | dict.fromkeys("−–—―ー─━", "-")
    | dict.fromkeys("│┃¦", "|")
    | dict.fromkeys("┌┐└┘├┤┬┴┼", "+")
    | dict.fromkeys("×*X", "x")
    | dict.fromkeys('`"\r\ufeff\ufe0f\u200b', "")
)
_FIGURE = re.compile(r"\b\d ?x ?\d\b|[#.]*#[#./]*")
_MAKE = re.compile(r"(?:make|leave) (\d+)|(\d+) squares?")


def read(
    typed: str,
    *,
    make: int | None = None,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
) -> Puzzle:
    """Read `3x3`, rows of cells such as `###/##.`, or a drawing. One stick moves unless said.

    The text may hold the task too, as in `3x3 remove 8 make 2`.
    """
    counts = {Action.MOVE: moves, Action.ADD: add, Action.REMOVE: remove}
    asked = [(count, action) for action, count in counts.items() if count is not None]
    if len(asked) > 1:
        raise BadInput("two-actions")
    if len(typed) > MAX_LENGTH:
        raise BadInput("too-long", limit=MAX_LENGTH)
    board, task = _plain(typed), ""
    if re.search("[a-z]{3}", board.lower()) and (figure := _FIGURE.search(board)):
        board, task = figure[0], _FIGURE.sub(" ", board, 1).lower()
    if said := _MAKE.search(task):
        make = make or int(said[1] or said[2])
    sticks = _sticks(board)
    if make is None:
        raise BadInput("needs-make")
    return Puzzle(sticks, make, *task_in(_MAKE.sub(" ", task), *asked))


def looks_like_a_figure(typed: str) -> bool:
    return "=" not in typed and bool(_FIGURE.search(_plain(typed)))


def _is_drawing(text: str) -> bool:
    return bool(re.search("[-|]", text))


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).translate(_PLAIN).expandtabs()
    return re.sub("[□◻⬜]", "." if "#" in text else "#", text)  # beside full boxes, it is empty


def _sticks(text: str) -> Edges:
    if grid := re.fullmatch(r"\s*(\d+) ?(?:x|by) ?(\d+)\s*", text):
        if max(map(int, grid.groups())) > MAX_CELLS:
            raise BadInput("figure-too-large", limit=MAX_CELLS)
        return of_cells(product(range(int(grid[1])), range(int(grid[2]))))
    if stray := re.search(r"[^-|+o./\s]+" if _is_drawing(text) else r"[^#./\s]+", text):
        raise BadInput("not-a-figure", text=excerpt(stray[0]))
    if _is_drawing(text):
        return _drawn(re.split(r"[/\n]", text))
    rows = re.split(r"\s*/\s*|\s+", text.strip())
    return of_cells((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")


def _drawn(rows: Sequence[str]) -> Edges:
    """A stick may be any number of characters long, so its length is found from the drawing."""
    columns = ["".join(row[x : x + 1] or " " for row in rows) for x in range(max(map(len, rows)))]
    level, upright = _runs(rows, "-"), _runs(columns, "|")
    if not level or not upright:
        raise BadInput("bad-figure")
    across, down = {x for x, _, _ in upright}, {y for y, _, _ in level}
    level, upright = _to_corners(level, across), _to_corners(upright, down)
    xs = _scale(across | {end for _, *ends in level for end in ends})
    ys = _scale(down | {end for _, *ends in upright for end in ends})
    return frozenset(
        [edge((x, ys[y]), (x + 1, ys[y])) for y, a, b in level for x in range(xs[a], xs[b])]
        + [edge((xs[x], y), (xs[x], y + 1)) for x, a, b in upright for y in range(ys[a], ys[b])]
    )


_Run = tuple[int, int, int]  # its line, and where on it it starts and ends


def _runs(lines: Sequence[str], mark: str) -> list[_Run]:
    runs = ((at, re.finditer(f"[{mark}]+", line)) for at, line in enumerate(lines))
    return [(at, run.start(), run.end() - 1) for at, found in runs for run in found]


def _to_corners(runs: list[_Run], crossings: set[int]) -> list[_Run]:
    """A line may be drawn up to a corner, or over it."""
    return [
        (at, a - (a not in crossings or a == b), b + (b not in crossings or a == b))
        for at, a, b in runs
    ]


def _scale(corners: set[int]) -> dict[int, int]:
    unit = math.gcd(*(corner - min(corners) for corner in corners))
    if unit < 2:
        raise BadInput("uneven-drawing")
    return {corner: (corner - min(corners)) // unit for corner in corners}
