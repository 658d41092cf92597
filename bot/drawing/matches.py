"""What one match looks like: on the table, gone from it, or as a place for one."""

from functools import lru_cache
from typing import NamedTuple

from bot.drawing.scene import ACCENT, CHALK, FAINT, GOLD, INK, PAPER, Graphic, Point, Stroke, turned

HALF = 49  # of a stick's length

_FOCUS_RING = Stroke(((-42, 0), (42, 0)), 40, GOLD, 0)  # unseen until a page lights it
# On paper a stick is hollow, so that a pencil can cross it out. One that has moved is solid.
_SOLID = Stroke(((-HALF, 0), (34, 0)), 13, INK, rounded=False), Stroke(((32, 0), (39, 0)), 19, INK)
_HOLLOW = *_SOLID, Stroke(((2.5 - HALF, 0), (23, 0)), 8, PAPER, rounded=False)


class Pose(NamedTuple):
    """Where a stick lies."""

    x: float
    y: float
    angle: float  # the way that the head points


def stick(pose: Pose, *, lift: float = 0, marked: bool = False) -> Graphic:
    """`lift` runs from 0, on the table, to 1, in the hand."""
    lift = round(lift, 1)
    strokes, on_paper = _stick(round(pose.angle), lift, marked), _SOLID if marked else _HOLLOW
    return Graphic(strokes, *pose, scale=1 + lift / 6, on_paper=on_paper)


@lru_cache(maxsize=256)
def _stick(angle: int, lift: float, marked: bool) -> tuple[Stroke, ...]:
    def along(start: float, end: float, offset: float = 0) -> tuple[Point, ...]:
        return (start, offset), (end, offset)

    # The light stays at the top left of the table, however the stick turns.
    dx, dy = turned((3 + 8 * lift, 4 + 12 * lift), -angle)
    lit = -1 if dy > 0 else 1
    shadow = [Stroke(along(dx - 43, dx + 43, dy), width, "#000000", 0.13) for width in (22, 17, 12)]
    halo = [Stroke(along(-44, 42), 32, ACCENT, 0.45)] if marked else []
    return (
        *shadow,
        *halo,
        Stroke(along(-HALF, 34), 13, "#c3924f", rounded=False),
        Stroke(along(-HALF + 1, 34, lit * 1.4), 10, "#ecc989", rounded=False),
        Stroke(along(-HALF + 1, 34, lit * 4.4), 2.6, "#fbe7b8", rounded=False),
        Stroke(along(-38, -9, 0.6), 0.9, "#c3924f", 0.7),
        Stroke(along(-2, 22, -1.4), 0.9, "#c3924f", 0.6),
        Stroke(along(31, 39.5), 16.5, "#9e1f18"),
        Stroke(along(36, 39.5), 19, "#9e1f18"),
        Stroke(along(32, 39.5, lit * 1.2), 14.5, "#dd3a2a"),
        Stroke(along(35, 40, lit * 4), 3.6, "#ff9d86", 0.9),
    )


def small_stick(pose: Pose, *, marked: bool = False) -> Graphic:
    """Bolder and plainer, for a picture that is shown small."""
    body = Stroke(((-HALF + 4, 0), (34, 0)), 15, ACCENT if marked else "#ecc989")
    return Graphic((body, Stroke(((34, 0), (39, 0)), 20, "#dd3a2a")), *pose)


def small_ghost(pose: Pose) -> Graphic:
    return Graphic(tuple(Stroke(((x, 0), (x + 8, 0)), 8, FAINT) for x in range(-43, 44, 26)), *pose)


def ghost(pose: Pose) -> Graphic:
    """The dashed outline of a stick that has left."""
    dashes = [((x, y), (x + 9, y)) for y in (-7, 7) for x in range(-HALF + 1, HALF - 8, 17)]
    ends = [((x, -3), (x, 3)) for x in (-HALF - 2, HALF)]
    return Graphic(tuple(Stroke(points, 3, CHALK, 0.8) for points in dashes + ends), *pose)


def vacancy(pose: Pose) -> Graphic:
    return Graphic((Stroke(((-40, 0), (40, 0)), 12, FAINT, 0.3),), *pose)


def glow(pose: Pose) -> Graphic:
    """Under whatever a hint names."""
    return Graphic((_FOCUS_RING._replace(opacity=0.35),), *pose)


def as_button(graphic: Graphic, role: str, code: str, label: str, is_hinted: bool) -> Graphic:
    """For a page, whose script moves a `stick` to a `slot` and sends their codes."""
    data = {
        "class": f"{role} hinted" if is_hinted else role,
        "data-spot": code,
        "role": "button",
        "tabindex": "-1",
        "aria-label": label,
    }
    return graphic._replace(strokes=(_FOCUS_RING, *graphic.strokes), data=tuple(data.items()))
