"""The home page, and the two solving forms with their results."""

import math

from aiohttp import web

from bot.replies import make10, matchstick
from bot.text import matchstick as text
from bot.web import figures
from bot.web.request import Request
from bot.workers.pool import Lane
from solver import sticks
from solver.results import Refusal

routes = web.RouteTableDef()

_PAGE = 12
_SHOWCASE = sticks.Puzzle("6+4=4")


@routes.get("/")
async def home(raw: web.Request) -> web.Response:
    request = Request(raw)
    picture = await request.workers.run(
        Lane.STEADY, figures.board, request.say.language, _SHOWCASE, ()
    )
    return request.page("home.html", picture=picture, showcase=_SHOWCASE.code)


@routes.get("/make10")
async def hand(raw: web.Request) -> web.Response:
    request = Request(raw)
    if "numbers" not in request.fields:
        return request.page("make10.html", reply=None)
    try:
        reply = await make10.solve_in(request.workers, request.hand("numbers"))
        listed = reply.solutions if request.flag("all") else reply.ideas
        pages = math.ceil(len(listed) / _PAGE)
        page = max(min(request.number("page") or 1, pages), 1)
        shown = listed[(page - 1) * _PAGE : page * _PAGE]
        explained = await request.workers.run(
            Lane.STEADY, figures.explained, request.say.language, reply.puzzle, shown
        )
    except Refusal as error:
        return request.page("make10.html", error, reply=None)
    return request.page("make10.html", reply=reply, explained=explained, page=page, pages=pages)


@routes.get("/matchstick")
async def board(raw: web.Request) -> web.Response:
    request = Request(raw)
    if "equation" not in request.fields:
        return request.page("matchstick.html", reply=None)
    try:
        reply = await matchstick.solve_in(request.workers, request.board("equation"))
        puzzle, answers = reply.shown.puzzle, reply.shown.result.solutions
        chosen = max(min(request.number("answer") or 1, len(answers)), 1)
        moves = answers[chosen - 1].moves if answers else ()
        picture = await request.workers.run(
            Lane.STEADY, figures.board, request.say.language, puzzle, moves
        )
    except Refusal as error:
        return request.page("matchstick.html", error, reply=None)
    first = (chosen - 1) // _PAGE * _PAGE
    return request.page(
        "matchstick.html",
        reply=reply,
        picture=picture,
        answers={
            at: text.answer(request.say, answer)
            for at, answer in enumerate(answers[first : first + _PAGE], first + 1)
        },
        chosen=chosen,
        moves=[text.move(request.say, puzzle, move) for move in moves],
        page=first // _PAGE + 1,
        pages=math.ceil(len(answers) / _PAGE),
        size=_PAGE,
    )
