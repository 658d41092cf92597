"""The JSON API, in the command line's format. docs/api.md describes it."""

import random
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.replies import make10, matchstick
from bot.replies.dealing import dealt
from bot.replies.looks import LOOKS, verdict_json
from bot.web.visit import Visit
from bot.workers.pool import Lane
from solver import BadInput, Level, sticks, ten

routes = web.RouteTableDef()

_MAX_DEAL = 10


def _endpoint(path: str) -> Callable[[Callable[[Visit], Awaitable[object]]], Handler]:
    """Fields come in the query of a GET, or as the JSON object of a POST."""

    def register(answer: Callable[[Visit], Awaitable[object]]) -> Handler:
        @routes.get(path)
        @routes.post(path)
        async def handler(request: web.Request) -> web.Response:
            visit = Visit(request)
            if request.method == "POST":
                visit.fields |= await _body(request)
            return web.json_response(await answer(visit))

        return handler

    return register


@_endpoint("/api/solve/make10")
async def _solve_hand(visit: Visit) -> object:
    return (await make10.solve_in(visit.workers, visit.hand("numbers"))).json()


@_endpoint("/api/solve/matchstick")
async def _solve_board(visit: Visit) -> object:
    return (await matchstick.solve_in(visit.workers, visit.board("equation"))).json()


@_endpoint("/api/check/make10")
async def _check_hand(visit: Visit) -> object:
    verdict = await visit.workers.run(
        Lane.QUICK, ten.check, visit.hand("puzzle"), visit.text("answer")
    )
    return verdict_json(visit.say, "make10", verdict)


@_endpoint("/api/check/matchstick")
async def _check_board(visit: Visit) -> object:
    verdict = await visit.workers.run(
        Lane.QUICK, sticks.check, visit.board("puzzle"), visit.equation("answer")
    )
    return verdict_json(visit.say, "matchstick", verdict)


@_endpoint("/api/deal/{kind:make10|matchstick}")
async def _deal(visit: Visit) -> object:
    """One object, or with `count` a list of them."""
    count, seed = visit.number("count"), visit.number("seed")
    if count is not None and not 1 <= count <= _MAX_DEAL:
        raise BadInput("bad-deal-count", limit=_MAX_DEAL)
    level = Level(visit.choice("difficulty", Level, Level.MEDIUM))
    seed = random.getrandbits(64) if seed is None else seed
    kind, lane = visit.request.match_info["kind"], Lane.HEAVY if (count or 1) > 1 else Lane.DEALING
    puzzles = await visit.workers.run(
        lane, _dealt, kind, level, seed, visit.seven, visit.target, count or 1
    )
    return puzzles if count else puzzles[0]


def _dealt(
    kind: str, level: Level, seed: int, seven: int, target: int | None, count: int
) -> list[dict[str, Any]]:
    return list(map(LOOKS[kind].dealt_json, dealt(kind, level, seed, seven, target, count)))


async def _body(request: web.Request) -> dict[str, str]:
    try:
        body = await request.json()
    except (ValueError, LookupError, RecursionError, web.HTTPRequestEntityTooLarge):
        body = None
    if not isinstance(body, dict):
        raise BadInput("bad-json")
    return {
        name: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in body.items()
        if value is not None
    }
