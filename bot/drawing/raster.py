"""Scenes as PNG and GIF. Each graphic is drawn once as a sprite, and then only pasted."""

import io
import math
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw

from bot.drawing.scene import GROUND, Frames, Point, Scene, Stroke, turned

PNG_ZOOM, GIF_ZOOM = 0.75, 0.6
_OVERSAMPLE = 4  # Pillow does not smooth edges, so sprites are drawn large and shrunk
_CACHED_REACH = 150  # graphics that reach further, such as arrows, are one-offs

_Sprite = tuple[Image.Image, int, int]  # with the offset of its top left corner


def png(scene: Scene) -> bytes:
    file = io.BytesIO()
    paint(scene, PNG_ZOOM).save(file, "PNG")
    return file.getvalue()


def gif(frames: Frames) -> bytes:
    """A looping animation of scenes, each with its milliseconds. The last has every colour."""
    palette = paint(frames[-1][0], GIF_ZOOM).quantize(64, Image.Quantize.MAXCOVERAGE)
    colours = palette.getpalette() or []
    ground = 3 * palette.tobytes()[0]  # the ground keeps its own colour, which averaging may shift
    colours[ground : ground + 3] = ImageColor.getrgb(GROUND)
    palette.putpalette(colours)
    first, *rest = (
        paint(scene, GIF_ZOOM).quantize(palette=palette, dither=Image.Dither.NONE)
        for scene, _ in frames
    )
    file = io.BytesIO()
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def paint(scene: Scene, zoom: float) -> Image.Image:
    image = Image.new("RGB", (round(scene.width * zoom), round(scene.height * zoom)), GROUND)
    for strokes, x, y, angle, scale, *_ in scene.graphics:
        small = max(map(abs, strokes[0].points[-1])) < _CACHED_REACH
        sprite, left, top = (_cached if small else _sprite)(strokes, round(angle), scale * zoom)
        image.paste(sprite, (round(x * zoom) + left, round(y * zoom) + top), sprite)
    return image


def _sprite(strokes: tuple[Stroke, ...], angle: int, zoom: float) -> _Sprite:
    paths = [[turned((x * zoom, y * zoom), angle) for x, y in s.points] for s in strokes]
    pad = max(stroke.width for stroke in strokes) * zoom / 2 + 1
    xs, ys = zip(*(point for path in paths for point in path), strict=True)
    left, top = math.floor(min(xs) - pad), math.floor(min(ys) - pad)
    size = math.ceil(max(xs) + pad) - left, math.ceil(max(ys) + pad) - top
    sprite = Image.new("RGBA", size)
    for stroke, path in zip(strokes, paths, strict=True):
        mask = Image.new("L", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE))
        pen, ink = ImageDraw.Draw(mask), round(255 * stroke.opacity)
        points = [((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in path]
        width = stroke.width * zoom * _OVERSAMPLE
        for segment in pairwise(points):
            pen.polygon(_bar(*segment, width / 2), ink)
        for point in points if stroke.rounded else ():
            pen.circle(point, width / 2, ink)
        layer = Image.new("RGBA", size, stroke.colour)
        layer.putalpha(mask.reduce(_OVERSAMPLE))
        sprite.alpha_composite(layer)
    return sprite, left, top


def _bar(start: Point, end: Point, half: float) -> list[Point]:
    """Pillow's own wide lines snap to whole pixels, which makes curves lumpy."""
    dx, dy = turned((0, half), math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
    corners = (start, 1), (end, 1), (end, -1), (start, -1)
    return [(x + side * dx, y + side * dy) for (x, y), side in corners]


_cached = lru_cache(maxsize=256)(_sprite)
