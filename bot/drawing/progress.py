"""A player's recent rounds and rating, one band for each preset."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.drawing.lettering import lettering
from bot.drawing.scene import (
    ACCENT,
    CHALK,
    FAINT,
    GOLD,
    GROUND,
    PANEL,
    Figure,
    Scene,
    Stroke,
    disc,
    line,
)

RECENT = 20
_WIDTH, _BAND, _LEFT, _STEP = 1100, 290, 270, 41


class Band(NamedTuple):
    """`rounds` are the share of full marks won in each, and the rating after it."""

    emblem: tuple[Figure, ...]  # drawn about the origin
    rounds: tuple[tuple[float, int], ...]


def progress_scene(bands: Sequence[Band]) -> Scene:
    figures = [figure for at, band in enumerate(bands) for figure in _band(band, at * _BAND)]
    return Scene(_WIDTH, len(bands) * _BAND + 20, figures)


def _band(band: Band, top: float) -> list[Figure]:
    marks, ratings = zip(*band.rounds[-RECENT:], strict=True)
    middle, spread = (max(ratings) + min(ratings)) / 2, max(max(ratings) - min(ratings), 60)
    points = tuple(
        (_LEFT + at * _STEP, top + 120 - (rating - middle) / spread * 130)
        for at, rating in enumerate(ratings)
    )
    figures = [
        *(part._replace(x=part.x + 130, y=part.y + top + 95) for part in band.emblem),
        lettering(str(ratings[-1]), 130, top + 200, 48, CHALK),
        Figure((Stroke((points[0], *points), 6, ACCENT),)),
        disc(*points[-1], 18, ACCENT),
    ]
    y = top + 245
    figures += [disc(_LEFT + at * _STEP, y, 14, PANEL) for at in range(len(marks), RECENT)]
    for (x, _), mark in zip(points, marks, strict=True):
        # A disc for a solve, a ring for one with hints, and a cross for giving up.
        figures.append(disc(x, y, 32, GOLD) if mark else lettering("*", x, y, 42, FAINT))
        if 0 < mark < 1:
            figures.append(disc(x, y, 18, GROUND))
    if top:
        figures.append(line((40, top), (_WIDTH - 40, top), 3, PANEL))
    return figures
