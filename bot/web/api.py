"""The JSON API, in the command line's format. docs/api.md describes it."""

import random
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.replies import make10, matchstick
from bot.replies.dealing import dealt
from bot.replies.views import VIEWS, verdict_json
from bot.web.request import Request
from bot.workers.pool import Lane
from solver import BadInput, Level, sticks, ten

routes = web.RouteTableDef()

_MAX_DEAL = 10


def _endpoint(path: str) -> Callable[[Callable[[Request], Awaitable[object]]], Handler]:
    """Fields come in the query of a GET, or as the JSON object of a POST."""

    def register(answer: Callable[[Request], Awaitable[object]]) -> Handler:
        @routes.get(path)
        @routes.post(path)
        async def handler(raw: web.Request) -> web.Response:
            request = Request(raw)
            if raw.method == "POST":
                request.fields |= await _body(raw)
            return web.json_response(await answer(request))

        return handler

    return register


@_endpoint("/api/solve/make10")
async def _solve_hand(request: Request) -> object:
    return (await make10.solve_in(request.workers, request.hand("numbers"))).json()


@_endpoint("/api/solve/matchstick")
async def _solve_board(request: Request) -> object:
    return (await matchstick.solve_in(request.workers, request.board("equation"))).json()


@_endpoint("/api/check/make10")
async def _check_hand(request: Request) -> object:
    verdict = await request.workers.run(
        Lane.QUICK, ten.check, request.hand("puzzle"), request.text("answer")
    )
    return verdict_json(request.say, "make10", verdict)


@_endpoint("/api/check/matchstick")
async def _check_board(request: Request) -> object:
    verdict = await request.workers.run(
        Lane.QUICK, sticks.check, request.board("puzzle"), request.equation("answer")
    )
    return verdict_json(request.say, "matchstick", verdict)


@_endpoint("/api/deal/{kind:make10|matchstick}")
async def _deal(request: Request) -> object:
    """One object, or with `count` a list of them."""
    count, seed = request.number("count"), request.number("seed")
    if count is not None and not 1 <= count <= _MAX_DEAL:
        raise BadInput("bad-deal-count", limit=_MAX_DEAL)
    level = Level(request.choice("difficulty", Level, Level.MEDIUM))
    seed = random.getrandbits(64) if seed is None else seed
    kind, lane = request.raw.match_info["kind"], Lane.HEAVY if (count or 1) > 1 else Lane.DEALING
    puzzles = await request.workers.run(
        lane, _dealt, kind, level, seed, request.seven, request.target, count or 1
    )
    return puzzles if count else puzzles[0]


def _dealt(
    kind: str, level: Level, seed: int, seven: int, target: int | None, count: int
) -> list[dict[str, Any]]:
    return list(map(VIEWS[kind].dealt_json, dealt(kind, level, seed, seven, target, count)))


async def _body(raw: web.Request) -> dict[str, str]:
    try:
        body = await raw.json()
    except (ValueError, LookupError, RecursionError, web.HTTPRequestEntityTooLarge):
        body = None
    if not isinstance(body, dict):
        raise BadInput("bad-json")
    return {
        name: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in body.items()
        if value is not None
    }
