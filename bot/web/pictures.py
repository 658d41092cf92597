"""The pictures that other apps fetch: those of a link's preview, and a home screen's icon."""

from collections.abc import Callable

from aiohttp import web

from bot.clock import DAY
from bot.drawing import badges
from bot.drawing.files import still
from bot.drawing.scene import Scene
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import PRESETS, SAMPLER, puzzle_of
from bot.web.request import Request, one_of
from bot.workers.pool import Lane

routes = web.RouteTableDef()


@routes.get("/preview.png")
@routes.get("/preview/day-{day:[0-9]{1,5}}.png")
async def day(raw: web.Request) -> web.Response:
    return await _png(raw, _day, raw.match_info.get("day", ""))


@routes.get(f"/preview/{one_of('preset', PRESETS)}.png")
async def puzzle(raw: web.Request) -> web.Response:
    return await _png(
        raw, _puzzle, puzzle_of(raw.match_info["preset"], raw.query.get("puzzle", ""))
    )


@routes.get("/icon-{pixels:180|192|512}.png")
async def icon(raw: web.Request) -> web.Response:
    return await _png(raw, _icon, int(raw.match_info["pixels"]))


async def _png(raw: web.Request, draw: Callable[..., Scene], subject: object) -> web.Response:
    data, _ = await Request(raw).workers.run(Lane.STEADY, still, draw, subject)
    return web.Response(
        body=data, content_type="image/png", headers={"Cache-Control": f"max-age={DAY}"}
    )


def _day(number: str) -> Scene:
    return badges.square(number and f"#{number}", [PRESETS[name].emblem() for name in SAMPLER])


def _puzzle(puzzle: Puzzle) -> Scene:
    return badges.wide(puzzle.scene())


def _icon(pixels: int) -> Scene:
    from bot.drawing.raster import PNG_ZOOM  # late, since only the process that draws needs Pillow

    return badges.icon(pixels / PNG_ZOOM)
