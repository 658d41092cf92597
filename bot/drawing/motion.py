"""Sticks that move: the picture of a solution, and its animation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.drawing.matches import HALF, Pose, ghost, stick
from bot.drawing.scene import (
    ACCENT,
    GROUND,
    INK,
    PAPER,
    Frames,
    Graphic,
    Point,
    Scene,
    Stroke,
    turned,
)

_FRAMES_PER_MOVE, _FRAME_MS = 14, 60
_PUZZLE_MS, _PAUSE_MS, _SOLVED_MS = 1100, 700, 2800
_ONE_BY_ONE = 4  # more sticks than this move together
_OFF_TABLE = -2 * HALF
_TOP_ROOM = 108  # that a stick needs above it, to travel over and not under


class Shift(NamedTuple):
    """An added stick has no start, and a removed one no end."""

    start: Pose | None
    end: Pose | None


class Motion(NamedTuple):
    width: float
    height: float
    sticks: Sequence[Pose]
    shifts: Sequence[Shift]

    def solved(
        self, beneath: Sequence[Graphic] = (), above: Sequence[Graphic] = (), *, arrows: bool = True
    ) -> Scene:
        """A ghost where each stick was, and an arrow to where it went."""
        ways = [_arrow(start, end) for start, end in self.shifts if start and end and arrows]
        return self._scene([*beneath, *self._after(self.shifts), *ways, *above])

    def frames(self, last: Scene | None = None) -> Frames:
        """Each stick in turn lifts, travels and lands."""
        frames = [(self._scene(self._after(())), _PUZZLE_MS)]
        size = 1 if len(self.shifts) <= _ONE_BY_ONE else len(self.shifts)
        for done in range(0, len(self.shifts), size):
            flying = self.shifts[done : done + size]
            still = self._after([*self.shifts[:done], *(Shift(s.start, None) for s in flying)])
            for frame in range(1, _FRAMES_PER_MOVE + 1):
                aloft = [_in_flight(shift, frame / _FRAMES_PER_MOVE) for shift in flying]
                frames.append((self._scene([*still, *aloft]), _FRAME_MS))
        return [*frames, (last or self.solved(), _SOLVED_MS)]

    def _after(self, shifts: Sequence[Shift]) -> list[Graphic]:
        """A moved stick carries where it came from, so that a page can slide it."""
        gone = [shift.start for shift in shifts if shift.start]
        graphics = [*map(ghost, gone), *(stick(pose) for pose in self.sticks if pose not in gone)]
        for shift in shifts:
            if shift.end:
                origin = " ".join(map(str, _ends(shift)[0]))
                graphics.append(
                    stick(shift.end, marked=True)._replace(data=(("data-from", origin),))
                )
        return graphics

    def _scene(self, graphics: Sequence[Graphic]) -> Scene:
        return Scene(self.width, self.height, graphics)


def then_turned(frames: Frames) -> Frames:
    """The same, and then the whole table turns upside down."""
    *before, (last, _) = frames
    angles = (180 * _eased(frame / _FRAMES_PER_MOVE) for frame in range(1, _FRAMES_PER_MOVE))
    turning = [(rotated(last, angle), _FRAME_MS) for angle in angles]
    return [*before, (last, _PAUSE_MS), *turning, (rotated(last, 180), _SOLVED_MS)]


def rotated(scene: Scene, degrees: float) -> Scene:
    """About its middle, and shrunk so that it still fits."""
    width, height, graphics = scene
    cos, sin = (abs(part) for part in turned((1, 0), degrees))
    fit = round(min(width / (width * cos + height * sin), height / (width * sin + height * cos)), 2)

    def carried(graphic: Graphic) -> Graphic:
        x, y = turned(((graphic.x - width / 2) * fit, (graphic.y - height / 2) * fit), degrees)
        return graphic._replace(
            x=width / 2 + x,
            y=height / 2 + y,
            angle=graphic.angle + degrees,
            scale=graphic.scale * fit,
        )

    return Scene(width, height, list(map(carried, graphics)))


def _eased(time: float) -> float:
    return (1 - math.cos(math.pi * min(max(time, 0), 1))) / 2


def _in_flight(shift: Shift, time: float) -> Graphic:
    (start, end), way = _ends(shift), _eased((time - 0.15) / 0.7)
    turn = (end.angle - start.angle + 180) % 360 - 180
    pose = Pose(*_on_curve(start, end, way), start.angle + turn * way)
    return stick(pose, lift=min(1, 5 * time, 5 * (1 - time)), marked=True)


def _ends(shift: Shift) -> tuple[Pose, Pose]:
    """Added sticks come from above the picture, and removed ones leave that way."""
    away = next(filter(None, shift))._replace(y=_OFF_TABLE)
    return shift.start or away, shift.end or away


def _on_curve(start: Pose, end: Pose, way: float) -> Point:
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy) or 1
    # Bow sideways: upwards, unless that would leave the picture.
    side = (1 if dx >= 0 else -1) * (1 if min(start.y, end.y) > _TOP_ROOM else -1)
    bow = side * min(length / 3, 125) * 4 * way * (1 - way) / length
    return start.x + dx * way + dy * bow, start.y + dy * way - dx * bow


def _arrow(start: Pose, end: Pose) -> Graphic:
    if math.dist(start[:2], end[:2]) < HALF:  # a stick that turns on the spot: follow its tip
        start, end = (
            Pose(pose.x + dx, pose.y + dy, pose.angle)
            for pose in (start, end)
            for dx, dy in [turned((HALF + 14, 0), pose.angle)]
        )
    stop = 1 - 16 / max(math.dist(start[:2], end[:2]), HALF)
    shaft = tuple(_on_curve(start, end, stop * step / 24) for step in range(25))
    (x0, y0), (x, y) = shaft[-3], shaft[-1]
    heading = math.degrees(math.atan2(y - y0, x - x0))
    barbs = [turned((-21, 0), heading + spread) for spread in (-30, 30)]
    head = ((x + barbs[0][0], y + barbs[0][1]), (x, y), (x + barbs[1][0], y + barbs[1][1]))

    def drawn(halo: str, ink: str) -> tuple[Stroke, ...]:
        pens = (12, halo), (6, ink)
        return tuple(Stroke(path, *pen) for pen in pens for path in (shaft, head))

    return Graphic(drawn(GROUND, ACCENT), data=(("class", "arrow"),), on_paper=drawn(PAPER, INK))
