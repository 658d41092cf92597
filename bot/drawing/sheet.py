"""Several scenes as one sheet of small pictures, each with a letter."""

import math
from collections.abc import Sequence

from bot.drawing.lettering import lettering
from bot.drawing.scene import CHALK, PANEL, Graphic, Scene, line, placed

LETTERS = "ABCDEFGHIJKL"

_WIDTH, _LETTER, _ROOM_FOR_LETTER = 900, 32, 36


def sheet(scenes: Sequence[Scene], *, is_one_scale: bool = True) -> Scene:
    columns = 2 if len(scenes) <= 4 else 3
    rows, width = math.ceil(len(scenes) / columns), _WIDTH / columns
    zooms = [width / max(scene.width, scene.height) for scene in scenes]
    zoomed = [
        (s, min(zooms) if is_one_scale else zoom) for s, zoom in zip(scenes, zooms, strict=True)
    ]
    height = max(scene.height * zoom for scene, zoom in zoomed) + _ROOM_FOR_LETTER
    graphics: list[Graphic] = [
        *(line((at * width, 0), (at * width, rows * height), 4, PANEL) for at in range(1, columns)),
        *(line((0, at * height), (_WIDTH, at * height), 4, PANEL) for at in range(1, rows)),
    ]
    for at, (scene, zoom) in enumerate(zoomed):
        left, top = at % columns * width, at // columns * height
        x = left + (width - scene.width * zoom) / 2
        y = top + (_ROOM_FOR_LETTER + height - scene.height * zoom) / 2
        graphics += placed(scene.graphics, x, y, zoom)
        graphics.append(lettering(LETTERS[at], left + 28, top + 32, _LETTER, CHALK))
    return Scene(_WIDTH, rows * height, graphics)
