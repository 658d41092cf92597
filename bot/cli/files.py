"""Reading lists of puzzles, and writing pictures."""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.encoding import encoding_of
from bot.pictures.scene import Scene
from bot.pictures.svg import svg
from bot.replies.drawing import Picture, still
from solver import BadInput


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


def check_format(path: Path | None, *formats: str) -> None:
    if path and path.suffix.lower() not in formats:
        raise BadInput("picture-format", known=", ".join(formats))


def save_picture(
    path: Path, scene: Scene, alt: str, animate: Callable[[], Picture] | None = None
) -> None:
    if path.suffix.lower() == ".svg":
        data = svg(scene, alt).encode()
    elif path.suffix.lower() == ".gif" and animate:
        data = animate().data
    else:
        data = still(lambda: scene).data
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadInput("cannot-write", path=path, cause=error.strerror) from None
