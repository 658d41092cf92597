"""Reading a list of puzzles."""

import io
import sys
from collections.abc import Iterator

from bot.encoding import encoding_of


def stdin_lines() -> Iterator[str]:
    """The lines that hold a puzzle, as they arrive, however Windows or a spreadsheet saved them."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        encoding = encoding_of(stream.buffer.peek())
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    for line in stream:
        text = line.removeprefix("\ufeff").replace('"', "").strip().strip(",;\x1a")
        if text and not text.startswith("#"):
            yield text
