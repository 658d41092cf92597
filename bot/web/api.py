"""The JSON API, in the command line's format. docs/api.md describes it."""

import random
from collections.abc import Awaitable, Callable, Iterable

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.play.secrets import guard, guard_reply, spoils_any
from bot.puzzles.fields import Fields
from bot.puzzles.formats import dealt_json, verdict_json
from bot.puzzles.protocol import Puzzle, Values
from bot.puzzles.registry import DEAL_OPTIONS, KINDS, PRESETS, dealt
from bot.web.request import UNREADABLE, Request, one_of
from bot.web.seated import secrets_of
from bot.workers.pool import Lane
from solver import BadInput, Level

routes = web.RouteTableDef()

_MAX_DEAL = 10

Endpoint = Callable[[Request, str], Awaitable[object]]


def _endpoint(verb: str, kinds: Iterable[str] = PRESETS) -> Callable[[Endpoint], Handler]:
    """Fields come in the query of a GET, or as the JSON object of a POST."""
    path = f"/api/{verb}/{one_of('preset', kinds)}"

    def register(answer: Endpoint) -> Handler:
        @routes.get(path)
        @routes.post(path)
        async def handler(raw: web.Request) -> web.Response:
            request = Request(raw)
            if raw.method == "POST":
                request.fields |= await _body(raw)
            return web.json_response(await answer(request, raw.match_info["preset"]))

        return handler

    return register


@_endpoint("solve")
async def _solve(request: Request, preset: str) -> object:
    guard(secrets := await secrets_of(request), puzzle := await request.puzzle(preset))
    await guard_reply(request.workers, secrets, reply := await puzzle.solve_in(request.workers))
    return reply.json()


@_endpoint("check")
async def _check(request: Request, preset: str) -> object:
    guard(await secrets_of(request), puzzle := await request.puzzle(preset, "puzzle"))
    answer = request.typed(type(puzzle), "answer")
    verdict = await request.workers.run(Lane.QUICK, puzzle.check, answer)
    return verdict_json(request.say, puzzle, verdict)


@_endpoint("deal", KINDS)
async def _deal(request: Request, kind: str) -> object:
    """One object, or with `count` a list of them."""
    fields = request.fields
    count, seed = fields.number("count"), fields.number("seed")
    if count is not None and not 1 <= count <= _MAX_DEAL:
        raise BadInput("bad-deal-count", limit=_MAX_DEAL)
    level = Level(fields.choice("difficulty", Level, Level.MEDIUM))
    seed = random.getrandbits(64) if seed is None else seed
    given = tuple((option.name, fields.text(option.name)) for option in DEAL_OPTIONS)
    lane = Lane.HEAVY if (count or 1) > 1 else Lane.DEALING
    puzzles = await request.workers.run(lane, _dealt, kind, count or 1, level, seed, given)
    if spoils_any(await secrets_of(request), (puzzle for puzzle, _ in puzzles)):
        raise BadInput("sheet-spoils")
    listed = [values for _, values in puzzles]
    return listed if count else listed[0]


def _dealt(
    kind: str, count: int, level: Level, seed: int, given: tuple[tuple[str, str], ...]
) -> list[tuple[Puzzle, Values]]:
    puzzles = dealt(kind, count, level, seed, Fields(given))
    return [(puzzle, dealt_json(preset, puzzle)) for preset, puzzle in puzzles]


async def _body(raw: web.Request) -> dict[str, str]:
    try:
        body = await raw.json()
    except (*UNREADABLE, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise BadInput("bad-json")
    return {
        name: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in body.items()
        if value is not None
    }
