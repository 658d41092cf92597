"""A player's card: three numbers, a calendar, and their strongest presets. It has no words."""

import math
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
    Graphic,
    Point,
    Scene,
    Stroke,
    disc,
    line,
    placed,
)

_WIDTH, _MARGIN, _DAY, _WEEK, _BAR = 900, 48, 116, 92, 116
_SHADES = {1: "#5d9478", 3: "#a9c977", 6: GOLD}  # by the least solves that earn each
_LOWEST, _HIGHEST = 700, 1700  # ratings that a bar spans


def _spoke(degrees: float, start: float, end: float) -> tuple[Point, Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (start * cos, start * sin), (end * cos, end * sin)


def _flame(colour: str, size: float, drop: float) -> list[Stroke]:
    """Discs that shrink towards its tip."""
    steps = (at / 16 for at in range(16))
    centres = (
        (size * 0.14 * math.sin(4 * t), drop - size * 0.85 * t, size * (1 - t)) for t in steps
    )
    return [Stroke(((x, y), (x, y)), width, colour) for x, y, width in centres]


_FLAME = (*_flame("#ff7a3d", 56, 12), *_flame(GOLD, 28, 22))
_FLAKE = tuple(
    Stroke(points, 6, ACCENT)
    for arm in range(30, 390, 60)
    for tip, _ in [_spoke(arm, 22, 0)]
    for points in (_spoke(arm, 0, 38), *((tip, _spoke(arm + side, 35, 0)[0]) for side in (-19, 19)))
)
_STOPWATCH = (
    Stroke(tuple(_spoke(turn, 30, 0)[0] for turn in range(0, 361, 10)), 7, CHALK),
    Stroke(((-9, -42), (9, -42)), 7, CHALK),
    Stroke(_spoke(-55, 0, 18), 7, GOLD),
)


class Bar(NamedTuple):
    emblem: tuple[Graphic, ...]  # drawn about the origin
    rating: int


def profile_scene(
    numbers: tuple[int, int, int], calendar: Sequence[tuple[int, int]], bars: Sequence[Bar]
) -> Scene:
    """`numbers` are a streak, its freezes and the best sprint.

    `calendar` runs from a Monday to today, with each day of the month and its solves.
    """
    drawn, weeks = [], math.ceil(len(calendar) / 7)
    for at, (icon, number) in enumerate(zip((_FLAME, _FLAKE, _STOPWATCH), numbers, strict=True)):
        x, size = _WIDTH * (at + 0.5) / 3, min(76, 160 / len(str(number)))
        drawn += [Graphic(icon, x - 72, 100), lettering(str(number), x + 44, 98, size, CHALK)]
    drawn.append(_rule(184))
    for at, (day, solves) in enumerate(calendar):
        x, y = _place(at)
        shade = next((_SHADES[least] for least in reversed(_SHADES) if solves >= least), None)
        drawn += [disc(x, y, 92, CHALK), disc(x, y, 84, GROUND)] * (at == len(calendar) - 1)
        drawn += [
            disc(x, y, 76, shade or PANEL),
            lettering(str(day), x, y, 28, GROUND if shade else FAINT),
        ]
    drawn += [disc(*_place(at), 16, PANEL) for at in range(len(calendar), 7 * weeks)]
    bottom = 240 + weeks * _WEEK
    for at, bar in enumerate(bars):
        drawn += _bar(bar, bottom + (at + 0.65) * _BAR)
    height = bottom + (len(bars) + 0.3) * _BAR if bars else bottom
    return Scene(_WIDTH, height, drawn + [_rule(bottom)] * bool(bars))


def _place(day: int) -> Point:
    return _WIDTH / 2 + (day % 7 - 3) * _DAY, 258 + day // 7 * _WEEK


def _rule(y: float) -> Graphic:
    return line((_MARGIN, y), (_WIDTH - _MARGIN, y), 3, PANEL)


def _bar(bar: Bar, y: float) -> list[Graphic]:
    share, (start, end) = (bar.rating - _LOWEST) / (_HIGHEST - _LOWEST), (220, 640)
    return [
        *placed(bar.emblem, 118, y, 0.75),
        line((start, y), (end, y), 30, PANEL),
        line((start, y), (start + (end - start) * min(max(share, 0), 1), y), 30, ACCENT),
        lettering(str(bar.rating), 760, y, 46, CHALK),
    ]
