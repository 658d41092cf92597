"""A small stroke font, so that no picture depends on a font being installed."""

import math
from itertools import accumulate

from bot.drawing.scene import Graphic, Point, Stroke

_WIDTH, _HEIGHT, _SPACING = 6, 10, 2.4
_WIDTH_OF_ONE = 2.8  # any wider, and 514 reads as 5 14


def _arc(x: float, y: float, rx: float, ry: float, start: int, end: int) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


_LEVEL: list[Point] = [(0, 5), (6, 5)]
_STEM: list[Point] = [(0.4, 0), (0.4, 10)]
_SIX = [[*_arc(5, 6.6, 5, 6.6, 270, 180), *_arc(3, 7, 3, 3, 180, -180)]]
_GLYPHS: dict[str, list[list[Point]]] = {
    "0": [_arc(3, 5, 3, 5, 0, 180) + _arc(3, 5, 3, 5, 180, 360)],
    "1": [[(-0.2, 2), (2.2, 0), (2.2, 10)]],
    "2": [[*_arc(3, 2.8, 2.8, 2.8, 190, 395), (0.2, 10), (6, 10)]],
    "3": [_arc(2.9, 2.4, 2.6, 2.4, 205, 450) + _arc(2.9, 7.4, 2.9, 2.6, 270, 520)],
    "4": [[(4.6, 10), (4.6, 0), (0, 7), (6.2, 7)]],
    "5": [[(5.4, 0), (1, 0), *_arc(2.8, 6.8, 3.1, 3.2, 228, 510)]],
    "6": _SIX,
    "7": [[(0, 0), (6, 0), (2, 10)]],
    "8": [_arc(3, 2.3, 2.5, 2.3, 0, 360), _arc(3, 7.3, 3, 2.7, 0, 360)],
    "9": [[(6 - x, 10 - y) for x, y in _SIX[0]]],
    "+": [_LEVEL, [(3, 2), (3, 8)]],
    "-": [_LEVEL],
    "=": [[(0, 3.4), (5, 3.4)], [(0, 6.6), (5, 6.6)]],
    "*": [[(0.6, 2.6), (5.4, 7.4)], [(5.4, 2.6), (0.6, 7.4)]],
    "÷": [_LEVEL, [(3, 1.8), (3, 1.8)], [(3, 8.2), (3, 8.2)]],
    "/": [[(5, -0.5), (1, 10.5)]],
    "^": [[(0.5, 6), (3, 2), (5.5, 6)]],
    "√": [[(-1, 6), (0.4, 5.4), (2.2, 9.5), (4.6, 1), (7, 1)]],
    "!": [[(3, 0.5), (3, 6.4)], [(3, 9.5), (3, 9.5)]],
    "↔": [[(-3, 5), (9, 5)], [(0, 2), (-3, 5), (0, 8)], [(6, 2), (9, 5), (6, 8)]],
    "#": [
        [(2.2, 1), (1.2, 9)],
        [(4.8, 1), (3.8, 9)],
        [(0.4, 3.5), (6, 3.5)],
        [(0, 6.5), (5.6, 6.5)],
    ],
    "A": [[(-0.4, 10), (3, 0), (6.4, 10)], [(0.8, 6.8), (5.2, 6.8)]],
    "B": [
        [*_STEM[::-1], *_arc(3, 2.3, 2.4, 2.3, -90, 90), (0.4, 4.6)],
        [*_arc(3.2, 7.3, 2.8, 2.7, -90, 90), (0.4, 10)],
    ],
    "C": [_arc(3.6, 5, 3.8, 5, 50, 310)],
    "D": [[*_STEM[::-1], *_arc(2, 5, 4.2, 5, -90, 90), (0.4, 10)]],
    "E": [[(5.6, 0), *_STEM, (5.6, 10)], [(0.4, 5), (4.8, 5)]],
    "F": [[(5.6, 0), *_STEM], [(0.4, 5), (4.8, 5)]],
    "G": [[*_arc(3.4, 5, 3.8, 5, 310, 45), (6.2, 5.4), (3.6, 5.4)]],
    "H": [_STEM, [(5.6, 0), (5.6, 10)], [(0.4, 5), (5.6, 5)]],
    "I": [[(3, 0), (3, 10)], [(1, 0), (5, 0)], [(1, 10), (5, 10)]],
    "J": [[(5, 0), *_arc(2.6, 7.4, 2.4, 2.6, 0, 170)]],
    "K": [_STEM, [(5.6, 0), (0.4, 6)], [(2.2, 4), (6, 10)]],
    "L": [[*_STEM, (5.6, 10)]],
}


def width_of(text: str, height: float) -> float:
    return (sum(map(_advance, text)) - _SPACING) * height / _HEIGHT


def lettering(text: str, x: float, y: float, height: float, colour: str) -> Graphic:
    """`text`, centred on the point."""
    lefts = accumulate(map(_advance, text), initial=-width_of(text, _HEIGHT) / 2)
    strokes = tuple(
        Stroke(tuple((left + px, py - 5) for px, py in path), 1.5, colour)
        for left, character in zip(lefts, text, strict=False)
        for path in _GLYPHS[character]
    )
    return Graphic(strokes, x, y, scale=height / _HEIGHT)


def _advance(character: str) -> float:
    return (_WIDTH_OF_ONE if character == "1" else _WIDTH) + _SPACING
