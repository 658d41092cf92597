"""A scene as SVG. It has no styles or scripts, so a strict page can hold it inline."""

from html import escape

from bot.drawing.scene import CORNER, GROUND, Graphic, Scene, Stroke


def svg(scene: Scene, alt: str, *, role: str = "img", ground: str = GROUND) -> str:
    size = f'width="{scene.width:g}" height="{scene.height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:g} {scene.height:g}" '
        f'{size} role="{role}" aria-label="{escape(alt)}" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round"><rect {size} rx="{CORNER}" fill="{ground}"/>'
        f"{''.join(map(_group, scene.graphics))}</svg>"
    )


def _group(graphic: Graphic) -> str:
    strokes, x, y, angle, scale, data, _ = graphic
    transform = f"translate({x:.1f} {y:.1f}) rotate({angle:g}) scale({scale:g})"
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in data)
    return f'<g transform="{transform}"{attributes}>{"".join(map(_path, strokes))}</g>'


def _path(stroke: Stroke) -> str:
    points = " ".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in stroke.points)
    extras = f' stroke-opacity="{stroke.opacity:g}"' if stroke.opacity < 1 else ""
    if not stroke.rounded:
        extras += ' stroke-linecap="butt"'
    return f'<path d="M{points}" stroke="{stroke.colour}" stroke-width="{stroke.width:g}"{extras}/>'
