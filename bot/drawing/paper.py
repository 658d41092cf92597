"""A scene in pure black and white, which any printer or copier keeps sharp."""

from collections.abc import Sequence

from bot.drawing.scene import INK, PAPER, Graphic, Scene, Stroke

_EDGE = 3
_FAINTEST = 0.5  # opacity. Anything fainter is a shadow or a tint.


def on_paper(scene: Scene) -> Scene:
    return scene._replace(graphics=list(map(_inked, scene.graphics)))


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
