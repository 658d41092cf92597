"""Reading a list of puzzles."""

import io
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from bot.encoding import encoding_of
from solver import BadInput

_CELL_ERROR = re.compile(r"#N/A|#[A-Z]+(?:/0)?[!?]|#{3,}(?=[,;\t])")
_TITLE = r" *[^\W\d]\w*(?:[- ]#?\w+)? *"
_HEADER = re.compile(
    rf"(?i){_TITLE}(?:[,;\t]{_TITLE})+|(?:number|card|hand|equation|board|puzzle)s?|数字?|式|問題"
)


def stdin_drawings() -> list[str]:
    """One drawing, or else a puzzle on each line."""
    text = _stdin().read().removeprefix("\ufeff")
    rows = [row.rstrip(",; \x1a") for row in text.splitlines() if not re.match(r"#.*[^\W\dx]", row)]
    is_drawing = re.search(r"[|｜¦│┃\\＼╲¥]", "".join(rows))  # a list of sticks has a - too
    return ["\n".join(rows)] if is_drawing else list(filter(None, rows))


def _stdin() -> TextIO:
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        encoding = encoding_of(stream.buffer.peek())
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    return stream


def stdin_lines() -> Iterator[str]:
    """The lines that hold a puzzle, as they arrive, however Windows or a spreadsheet saved them."""
    for line in _stdin():
        text = line.removeprefix("\ufeff").strip(" \r\n\x1a")
        text = re.sub(r'"(\d),(\d{3})"', r"\1\2", text)
        # Short rows are padded with empty cells, and ="0119" or '0119 keeps a leading zero.
        text = re.sub(r"""^"?=(?=")|^"?'(?!.*')|\"""", "", text).rstrip(",; \t")
        is_comment = text.startswith("#") and not _CELL_ERROR.match(text)
        if text and not is_comment and not text.startswith("sep="):
            yield text


def refuse_if_damaged(row: str) -> None:
    """Without the cell, a row would be another puzzle."""
    if error := _CELL_ERROR.search(row):
        raise BadInput("cell-error", text=error[0])
    if re.search(r"^ *[,;]|[,;] *[,;]|^\t.*\t|\S *\t *\t", row):
        raise BadInput("empty-cell")


def is_header(row: str) -> bool:
    """Of a row that is no puzzle, and comes before any: whether it names the columns."""
    return bool(_HEADER.fullmatch(row)) and not re.search(r"\d\W+\d|\b[jqk]\b", row.lower())
