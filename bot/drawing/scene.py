"""The one geometry: a scene is graphics, and a graphic is strokes."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

GROUND = "#1f3d38"  # green baize, which sits well on light and dark themes
PANEL = "#2c524b"
CHALK = "#f4efe2"
FAINT = "#8fb0a8"
ACCENT = "#6fe3ff"
GOLD = "#ffd166"
INK, PAPER = "#000000", "#ffffff"
CORNER = 24


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    width: float
    colour: str
    opacity: float = 1
    rounded: bool = True


class Graphic(NamedTuple):
    """Strokes drawn about their own origin, then scaled, turned by degrees and placed."""

    strokes: tuple[Stroke, ...]
    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    data: tuple[tuple[str, str], ...] = ()  # SVG attributes, for a page to take hold of
    on_paper: tuple[Stroke, ...] = ()  # where its strokes would not do in plain black


class Scene(NamedTuple):
    width: float
    height: float
    graphics: Sequence[Graphic]


Frames = Sequence[tuple[Scene, int]]  # each with its milliseconds


def turned(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def placed(graphics: Iterable[Graphic], x: float, y: float, zoom: float) -> list[Graphic]:
    """As a part of another scene, with their origin at the point."""
    return [
        each._replace(x=x + each.x * zoom, y=y + each.y * zoom, scale=each.scale * zoom, data=())
        for each in graphics
    ]


def line(start: Point, end: Point, width: float, colour: str) -> Graphic:
    return Graphic(
        (Stroke(((0, 0), (end[0] - start[0], end[1] - start[1])), width, colour),), *start
    )


def disc(x: float, y: float, diameter: float, colour: str) -> Graphic:
    return line((x, y), (x, y), diameter, colour)
