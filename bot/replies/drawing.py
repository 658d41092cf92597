"""Jobs that make picture files. Pillow loads only in the process that draws."""

from collections.abc import Callable
from typing import NamedTuple, TypeVarTuple

from bot.pictures.boards import animation
from bot.pictures.scene import Scene
from solver import sticks

Arguments = TypeVarTuple("Arguments")


class Picture(NamedTuple):
    data: bytes
    format: str


def still(scene: Callable[[*Arguments], Scene], *arguments: *Arguments) -> Picture:
    from bot.pictures.raster import png

    return Picture(png(scene(*arguments)), "png")


def moving(puzzle: sticks.Puzzle, moves: tuple[sticks.Move, ...]) -> Picture:
    from bot.pictures.raster import gif

    return Picture(gif(animation(puzzle, moves)), "gif")
