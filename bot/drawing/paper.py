"""A scene in pure black and white, which any printer or copier keeps sharp."""

import math
from collections.abc import Sequence

from bot.drawing.scene import INK, PAPER, Graphic, Scene, Stroke, placed

_EDGE = 3
_WIDE = 1.25  # a picture's room in the key, across for each unit down
_FAINTEST = 0.5  # opacity. Anything fainter is a shadow or a tint.


def on_paper(scene: Scene) -> Scene:
    return scene._replace(graphics=list(map(_inked, scene.graphics)))


def together(scenes: Sequence[Scene]) -> Scene:
    """At one scale, in the rows and columns that leave them largest."""
    width, height = max(s.width for s in scenes), max(s.height for s in scenes)

    def size(columns: int) -> tuple[float, float]:
        return columns * width, math.ceil(len(scenes) / columns) * height

    columns = min(
        range(1, len(scenes) + 1), key=lambda count: max(size(count)[0] / _WIDE, size(count)[1])
    )
    graphics = []
    for at, scene in enumerate(scenes):
        row, column = divmod(at, columns)
        x, y = (column + 0.5) * width - scene.width / 2, (row + 0.5) * height - scene.height / 2
        graphics += placed(scene.graphics, x, y, 1)
    return Scene(*size(columns), graphics)


def outlined(strokes: Sequence[Stroke]) -> tuple[Stroke, ...]:
    """The shape that they make together, as a black edge round white."""
    return (
        *(stroke._replace(colour=INK) for stroke in strokes),
        *(stroke._replace(colour=PAPER, width=stroke.width - 2 * _EDGE) for stroke in strokes),
    )


def _inked(graphic: Graphic) -> Graphic:
    solid = (stroke for stroke in graphic.strokes if stroke.opacity > _FAINTEST)
    strokes = graphic.on_paper or tuple(s._replace(colour=INK, opacity=1) for s in solid)
    return graphic._replace(strokes=strokes, data=(), on_paper=())
