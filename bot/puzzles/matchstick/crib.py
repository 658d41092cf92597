"""What each symbol becomes with one stick removed, moved or added."""

from bot.drawing.lettering import lettering
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import FAINT, GOLD, PANEL, Figure, Scene, Stroke, line
from bot.puzzles.matchstick.layout import SLOTS
from solver.sticks.places import cost, options
from solver.sticks.shapes import Genre, shapes

_SYMBOLS = "0123456789+-"
_CHANGES = {"-1": cost(1, 0), "↔": cost(1, 1), "+1": cost(0, 1)}
_SCALE, _COLUMN, _ROW, _LEFT, _PAD = 0.46, 88, 132, 120, 14


def crib_scene(seven: int) -> Scene:
    width = _LEFT + len(_SYMBOLS) * _COLUMN + _PAD
    figures: list[Figure] = []
    top = _PAD
    for label, change in {"": 0, **_CHANGES}.items():
        columns = [
            [o.text for o in options(s, seven, Genre.DIGITS, False) if o.cost == change]
            for s in _SYMBOLS
        ]
        height = max(map(len, columns)) * _ROW + _PAD
        if label:
            figures.append(line((2 * _PAD, top), (width - 2 * _PAD, top), 3, FAINT))
            figures.append(lettering(label, _LEFT / 2 + 4, top + height / 2, 40, GOLD))
        for column, results in enumerate(columns):
            for row, symbol in enumerate(results):
                x, y = _LEFT + (column + 0.5) * _COLUMN, top + _PAD / 2 + (row + 0.5) * _ROW
                figures += _sticks(shapes(seven)[symbol], x, y)
        top += height
    band = Stroke(((0, 0), (0, top + _PAD)), _COLUMN, PANEL, rounded=False)
    bands = [Figure((band,), _LEFT + (at + 0.5) * _COLUMN) for at in range(0, len(_SYMBOLS), 2)]
    return Scene(width, top + _PAD, bands + figures)


def _sticks(shape: frozenset[str], x: float, y: float) -> list[Figure]:
    poses = (pose for slot, pose in SLOTS.items() if slot in shape)
    placed = (Pose(x + dx * _SCALE, y + dy * _SCALE, angle) for dx, dy, angle in poses)
    return [stick(pose)._replace(scale=_SCALE) for pose in placed]
