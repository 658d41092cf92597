"""Scenes as files. Pillow loads only in the process that draws."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVarTuple

from bot.drawing.scene import Frames, Scene
from bot.drawing.svg import svg
from solver import BadInput

Arguments = TypeVarTuple("Arguments")

STILL_FORMATS = ".png", ".svg"


class Picture(NamedTuple):
    data: bytes
    format: str


def still(scene: Callable[[*Arguments], Scene], *arguments: *Arguments) -> Picture:
    from bot.drawing.raster import png

    return Picture(png(scene(*arguments)), "png")


def moving(frames: Callable[[*Arguments], Frames], *arguments: *Arguments) -> Picture:
    from bot.drawing.raster import gif

    return Picture(gif(frames(*arguments)), "gif")


def check_format(path: Path, formats: Sequence[str]) -> None:
    if path.suffix.lower() not in formats:
        raise BadInput("picture-format", known=", ".join(formats))


def save(path: Path, frames: Frames, alt: str) -> None:
    """A format that cannot move gets the last frame."""
    last, _ = frames[-1]
    match path.suffix.lower():
        case ".svg":
            data = svg(last, alt).encode()
        case ".gif":
            data = moving(lambda: frames).data
        case _:
            data = still(lambda: last).data
    write(path, data)


def write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadInput("cannot-write", path=path, cause=error.strerror) from None
