"""Reading puzzles from standard input."""

import io
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from bot.encoding import encoding_of
from bot.puzzles.rows import cleaned, is_figure


def stdin_lines() -> Iterator[str]:
    """The lines that hold a puzzle, as they arrive."""
    return filter(None, (cleaned(line, may_be_figure=False) for line in _stdin()))


def stdin_drawings() -> list[str]:
    """One drawing, or else a puzzle on each line."""
    lines = _stdin().read().removeprefix("\ufeff").splitlines()
    uncommented = (row for row in lines if is_figure(row) or not re.match(r"#.*[^\W\dx]", row))
    rows = [row.rstrip(",; \x1a") for row in uncommented]
    is_drawing = re.search(r"[|｜¦│┃\\＼╲¥]", "".join(rows))  # a list of sticks has a - too
    return ["\n".join(rows)] if is_drawing else list(filter(None, rows))


def _stdin() -> TextIO:
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        encoding = encoding_of(stream.buffer.peek())
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    return stream
