"""What each symbol becomes with one stick removed, moved or added."""

from bot.drawing.lettering import lettering
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import CHALK, FAINT, GOLD, PANEL, Graphic, Scene, Stroke, disc, line
from bot.puzzles.matchstick.layout import SLOTS
from solver.sticks.places import candidates, cost
from solver.sticks.shapes import Genre, shapes

_BANKS = "012345", "6789+-"  # few enough columns for a phone
_CHANGES = {"-1": cost(1, 0), "↔": cost(1, 1), "+1": cost(0, 1)}
_SCALE, _COLUMN, _HEAD, _ROW, _LEFT, _PAD = 0.72, 140, 210, 72, 100, 14
_STEP = 50
_BANK = _HEAD + len(_CHANGES) * _ROW + 2 * _PAD


def crib_scene(seven: int) -> Scene:
    columns = range(len(_BANKS[0]))
    width, height = _LEFT + len(columns) * _COLUMN + _PAD, len(_BANKS) * _BANK
    band = Stroke(((0, 0), (0, height)), _COLUMN, PANEL, rounded=False)
    middles = [_LEFT + (column + 0.5) * _COLUMN for column in columns]
    graphics = [Graphic((band,), x) for x in middles[::2]]
    for bank, symbols in enumerate(_BANKS):
        top = bank * _BANK + _PAD
        for x, symbol in zip(middles, symbols, strict=True):
            graphics += _sticks(shapes(seven)[symbol], x, top + _HEAD / 2)
        for row, (label, change) in enumerate(_CHANGES.items()):
            y = top + _HEAD + row * _ROW
            graphics.append(line((_PAD, y), (width - _PAD, y), 2, FAINT))
            graphics.append(lettering(label, _LEFT / 2, y + _ROW / 2, 40, GOLD))
            for x, symbol in zip(middles, symbols, strict=True):
                made = [
                    o.text
                    for o in candidates(symbol, seven, Genre.DIGITS, False)
                    if o.cost == change
                ]
                graphics += _listed(made, x, y + _ROW / 2)
    return Scene(width, height, graphics)


def _listed(symbols: list[str], x: float, y: float) -> list[Graphic]:
    """With dots between, or 6 and 9 would read as 69."""
    xs = [x + (at - (len(symbols) - 1) / 2) * _STEP for at in range(len(symbols))]
    dots = [disc(after - _STEP / 2, y, 7, GOLD) for after in xs[1:]]
    return [
        lettering(symbol, at, y, 38, CHALK) for symbol, at in zip(symbols, xs, strict=True)
    ] + dots


def _sticks(shape: frozenset[str], x: float, y: float) -> list[Graphic]:
    poses = (pose for slot, pose in SLOTS.items() if slot in shape)
    placed = (Pose(x + dx * _SCALE, y + dy * _SCALE, angle) for dx, dy, angle in poses)
    return [stick(pose)._replace(scale=_SCALE) for pose in placed]
