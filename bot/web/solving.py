"""The home page, and each puzzle's solving form with its result."""

from aiohttp import web

from bot.puzzles.registry import PUZZLES, SHOWCASE
from bot.web.request import Request, one_of
from solver.results import Refusal

routes = web.RouteTableDef()


@routes.get("/")
async def home(raw: web.Request) -> web.Response:
    request = Request(raw)
    picture = await SHOWCASE.figure(request.say, request.workers)
    return request.page("home.html", picture=picture, showcase=SHOWCASE)


@routes.get(f"/{one_of('name', PUZZLES)}")
async def solve(raw: web.Request) -> web.Response:
    request, name = Request(raw), raw.match_info["name"]
    if PUZZLES[name].subject.name not in request.fields:
        return request.page("solve.html", name=name, reply=None)
    try:
        reply = await request.puzzle(name).solve_in(request.workers)
        values = await reply.page(request.say, request.fields, request.workers)
    except Refusal as error:
        return request.page("solve.html", error, name=name, reply=None)
    return request.page("solve.html", name=name, reply=reply, **values)
