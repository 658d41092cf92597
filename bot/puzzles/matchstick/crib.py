"""What each symbol becomes with one stick removed, moved or added."""

from bot.drawing.lettering import lettering
from bot.drawing.scene import FAINT, GOLD, PANEL, Figure, Scene, Stroke, line
from bot.puzzles.matchstick.matches import symbol_sticks
from solver.sticks.places import cost, options
from solver.sticks.shapes import shapes

_SYMBOLS = "0123456789+-"
_CHANGES = {"-1": cost(1, 0), "↔": cost(1, 1), "+1": cost(0, 1)}
_SCALE, _COLUMN, _ROW, _LEFT, _PAD = 0.46, 88, 132, 120, 14


def crib_scene(seven: int) -> Scene:
    width = _LEFT + len(_SYMBOLS) * _COLUMN + _PAD
    figures: list[Figure] = []
    top = _PAD
    for label, change in {"": 0, **_CHANGES}.items():
        columns = [[o.text for o in options(s, seven, False) if o.cost == change] for s in _SYMBOLS]
        height = max(map(len, columns)) * _ROW + _PAD
        if label:
            figures.append(line((2 * _PAD, top), (width - 2 * _PAD, top), 3, FAINT))
            figures.append(lettering(label, _LEFT / 2 + 4, top + height / 2, 40, GOLD))
        for column, results in enumerate(columns):
            for row, symbol in enumerate(results):
                x, y = _LEFT + (column + 0.5) * _COLUMN, top + _PAD / 2 + (row + 0.5) * _ROW
                figures += symbol_sticks(shapes(seven)[symbol], x, y, _SCALE)
        top += height
    band = Stroke(((0, 0), (0, top + _PAD)), _COLUMN, PANEL, rounded=False)
    bands = [Figure((band,), _LEFT + (at + 0.5) * _COLUMN) for at in range(0, len(_SYMBOLS), 2)]
    return Scene(width, top + _PAD, bands + figures)
