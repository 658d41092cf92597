"""A week: its best scores on steps, and how many solved each of its rounds."""

from collections.abc import Sequence

from bot.drawing.lettering import lettering
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import CHALK, FAINT, GOLD, GROUND, PANEL, Graphic, Scene, Stroke, disc, line

_WIDTH, _FLOOR, _STEP, _TALLEST, _LOWEST = 900, 400, 210, 210, 90
_INKS = GOLD, "#cfd8dc", "#d99a62"
_ROUNDS = 10


def recap_scene(best: Sequence[tuple[int, int]], solvers: Sequence[int]) -> Scene:
    """`best` are up to three places, each with its points."""
    graphics = [line((60, _FLOOR), (_WIDTH - 60, _FLOOR), 6, PANEL)]
    for (place, points), side in zip(best, (0, -1, 1), strict=False):
        x, height = _WIDTH / 2 + side * _STEP, _LOWEST + (_TALLEST - _LOWEST) * points / best[0][1]
        block = Stroke(((0, 0), (0, -height)), _STEP - 20, _INKS[place - 1], rounded=False)
        graphics += [
            Graphic((block,), x, _FLOOR),
            lettering(str(place), x, _FLOOR - height / 2, 56, GROUND),
            lettering(str(points), x, _FLOOR - height - 40, 40, CHALK),
        ]
        if place == 1:
            graphics += [
                stick(Pose(x + dx, _FLOOR - height - 125, -90 + dx * 0.55)) for dx in (-45, 0, 45)
            ]
    for at, count in enumerate(shown := solvers[-_ROUNDS:]):
        x, size = _WIDTH / 2 + (at - (len(shown) - 1) / 2) * 82, min(28, 56 / len(str(count)))
        graphics += [
            disc(x, _FLOOR + 66, 70, PANEL),
            lettering(str(count), x, _FLOOR + 66, size, CHALK if count else FAINT),
        ]
    return Scene(_WIDTH, _FLOOR + 130, graphics)
