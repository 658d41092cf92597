"""From what someone typed or drew to a puzzle."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import product

from solver.normalise import excerpt
from solver.results import BadInput
from solver.squares.lattice import SQUARES, Edges, bounds, edge, of_cells
from solver.squares.puzzle import MAX_CELLS, Puzzle
from solver.tasks import STICKS, TASK_WORDS, given_task, speaks_of_sticks, task_in, without_counts
from solver.wording import NUMBER, Asked, denial, number_in, take, undecorated, unread

MAX_LENGTH = 1_000

_PLAIN = str.maketrans(
    dict.fromkeys("■◼⬛", "#")
    | dict.fromkeys("・·。", ".")
    | dict.fromkeys("−–—―ー─━", "-")
    | dict.fromkeys("│┃¦", "|")
    | dict.fromkeys("┌┐└┘├┤┬┴┼", "+")
    | dict.fromkeys("×*XхХ", "x")
    | dict.fromkeys('`"\r\ufeff\ufe0f\u200b', "")
)
_WORDS = re.compile("[a-zA-Z]{3}|[ぁ-ヺ一-鿿]")
_FIGURES = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\da-z])(?<![-+/=])\d ?(?:x|by) ?\d(?![\da-z])",
        r"[#.]*#(?:[#./]|\n)*[#.]|\.+#",
        r"(?:[-|+./ \n]|\bo\b){7,}",  # a drawing
        r"#(?!\d)",
    )
]
_EQUAL = (
    r"\b(?:equal(?:ly)?(?:[- ]sized?)?|identical|congruent|(?:of )?(?:the )?same[- ]sized?)\b"
    r"|同じ(?:大きさ|サイズ)の?|合同な|同じ"
)
_OTHER_SHAPE = re.compile(
    r"\b(?:rect|tri)angles?|\b(?:rhomb|diamond|hexagon|parallelogram|trapez)[a-z]*"
    r"|正?[三六]角形|長方形|ひし形|菱形|平行四辺形|台形"
)
_SQUARES = r"squares?\b(?! roots?)|正方形|四角形?"
_MAKE = re.compile(
    r"\b(?:make|making|leave|leaving|form|get|create|into)(?: (?:only|just|exactly))? +"
    rf"({NUMBER})\b(?! (?:{STICKS}|moves?|more|fewer))|({NUMBER})[つ個]に"
)
_SO_MANY_SQUARES = re.compile(
    rf"(?:{_SQUARES})[をが]?(?:ちょうど)?({NUMBER})[つ個]"
    rf"|({NUMBER})(?: +|[つ個]の? *)(?:{_SQUARES})"
)
_STICKS_IN_ALL = re.compile(rf"({NUMBER})(?: (?:{STICKS})|本(?=[ので]))")
_KNOWN = (
    f"{_SQUARES}|{TASK_WORDS}|grid|figure|board|shape|cells?|leav(?:e|ing)|left|remains?|any|sizes?"
    "|残[しするり]|[図形]|マス|格子"
)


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
    return asked(typed, make=make, moves=moves, add=add, remove=remove, equal=False).puzzle


def asked(
    typed: str,
    *,
    make: int | None,
    moves: int | None,
    add: int | None,
    remove: int | None,
    equal: bool,
) -> Asked[Puzzle]:
    given = given_task(moves, add, remove)
    if len(typed) > MAX_LENGTH:
        raise BadInput("too-long", limit=MAX_LENGTH)
    board, words = _board_and_words(_plain(typed))
    if shape := _OTHER_SHAPE.search(words):
        raise BadInput("other-shape", text=shape[0])
    if not board and (speaks_of_sticks(words) or re.search(_SQUARES, words)):
        raise BadInput("needs-figure")
    sticks = Puzzle(_sticks(board or _plain(typed)), 1).sticks  # refused here, if too large
    is_equal, words = take(_EQUAL, re.sub(denial(_EQUAL), " ", undecorated(words)))
    make, words = _make_in(words, make, sticks)
    task = task_in(words := _without(_STICKS_IN_ALL, {len(sticks)}, words), given)
    numbers = re.findall(r"\d+", without_counts(words))
    return Asked(
        Puzzle(sticks, make, *task.settled, equal or is_equal),
        (*unread(typed, words, _KNOWN), *map(excerpt, numbers[:1])),
    )


def looks_like_a_figure(typed: str) -> bool:
    text = _plain(typed[:MAX_LENGTH])
    board, words = _board_and_words(text)
    if speaks_of_sticks(words) and (re.search(_SQUARES, words) or _OTHER_SHAPE.search(words)):
        return True
    found = _figure_in(board)
    return bool(found and len(found[0].strip()) > 1) and "=" not in text


def _board_and_words(text: str) -> tuple[str, str]:
    if not _WORDS.search(text):
        return text, ""
    if not (figure := _figure_in(text)):
        return "", text.lower()
    board = figure[0] if "\n" in figure[0].strip() else figure[0].strip()
    return board, f"{text[: figure.start()]} {text[figure.end() :]}".lower()


def _figure_in(text: str) -> re.Match[str] | None:
    found = (figure for pattern in _FIGURES for figure in pattern.finditer(text))
    return next((f for f in found if re.search(r"[#\d]|(?s:-.*\|.*-)", f[0])), None)


def _make_in(words: str, given: int | None, sticks: Edges) -> tuple[int, str]:
    """And the other words. "9 squares" may describe the board, but "leave 5" never does."""
    whole = [o for o in SQUARES.outlines(*bounds(sticks)) if o.edges <= sticks]
    held = {len(whole), sum(square.size == 1 for square in whole)}
    aims, counts = (list(map(_number_of, p.finditer(words))) for p in (_MAKE, _SO_MANY_SQUARES))
    said = [*aims, *sorted(counts, key=held.__contains__)]
    if (make := given or next(iter(said), given)) is None:
        raise BadInput("needs-make")
    return make, _without(_SO_MANY_SQUARES, {make, *held}, _without(_MAKE, {make}, words))


def _without(phrase: re.Pattern[str], numbers: set[int], words: str) -> str:
    """With any other number, the phrase is left to be found unread."""
    return phrase.sub(lambda said: ";" if _number_of(said) in numbers else said[0], words)


def _number_of(said: re.Match[str]) -> int:
    return number_in(said[said.lastindex or 0])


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
