"""Pictures that stand for the page elsewhere: under a link to it, and on a home screen."""

from collections.abc import Sequence

from bot.drawing.lettering import lettering, width_of
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import GOLD, PANEL, Graphic, Scene, disc, placed

_WIDE, _SQUARE = (1600, 840), 800  # as files, 1200 × 630 and 600 × 600, which every app shows whole
_MOST_ZOOM = 1.8


def wide(scene: Scene) -> Scene:
    width, height = _WIDE
    zoom = min(width / scene.width, height / scene.height, _MOST_ZOOM)
    x, y = (width - scene.width * zoom) / 2, (height - scene.height * zoom) / 2
    return Scene(width, height, placed(scene.graphics, x, y, zoom))


def square(heading: str, emblems: Sequence[tuple[Graphic, ...]]) -> Scene:
    """A row of emblems, under the heading or else a match."""
    middle, pitch = _SQUARE / 2, 240
    size = min(200, 640 / width_of(heading, 1)) if heading else 0
    graphics = [lettering(heading, middle, 260, size, GOLD) if heading else _match(middle, 260, 4)]
    for at, emblem in enumerate(emblems):
        x, y = middle + pitch * (at - (len(emblems) - 1) / 2), 590
        graphics += [disc(x, y, 220, PANEL), *placed(emblem, x, y, 1.35)]
    return Scene(_SQUARE, _SQUARE, graphics)


def icon(size: float) -> Scene:
    """The match keeps to the middle, since a phone may cut the rest to a circle."""
    return Scene(size, size, [_match(size / 2, size / 2, size / 140)])


def _match(x: float, y: float, scale: float) -> Graphic:
    return stick(Pose(x, y, -48))._replace(scale=scale)
