"""The home page, and the two solving forms with their results."""

import math

from aiohttp import web

from bot.replies import make10, matchstick
from bot.text import matchstick as text
from bot.web import figures
from bot.web.visit import Visit
from bot.workers.pool import Lane
from solver import BadInput, sticks

routes = web.RouteTableDef()

_PAGE = 12
_SHOWCASE = sticks.Puzzle("6+4=4")


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    visit = Visit(request)
    picture = await visit.workers.run(Lane.STEADY, figures.board, visit.say.language, _SHOWCASE, ())
    return visit.page("home.html", picture=picture, showcase=_SHOWCASE.code)


@routes.get("/make10")
async def hand(request: web.Request) -> web.Response:
    visit = Visit(request)
    if "numbers" not in visit.fields:
        return visit.page("make10.html", reply=None)
    try:
        reply = await make10.solve_in(visit.workers, visit.hand("numbers"))
        listed = reply.solutions if visit.flag("all") else reply.ideas
        pages = math.ceil(len(listed) / _PAGE)
        page = max(min(visit.number("page") or 1, pages), 1)
        shown = listed[(page - 1) * _PAGE : page * _PAGE]
        explained = await visit.workers.run(
            Lane.STEADY, figures.explained, visit.say.language, reply.puzzle, shown
        )
    except BadInput as error:
        return visit.page("make10.html", error, reply=None)
    return visit.page("make10.html", reply=reply, explained=explained, page=page, pages=pages)


@routes.get("/matchstick")
async def board(request: web.Request) -> web.Response:
    visit = Visit(request)
    if "equation" not in visit.fields:
        return visit.page("matchstick.html", reply=None)
    try:
        reply = await matchstick.solve_in(visit.workers, visit.board("equation"))
        puzzle, answers = reply.shown.puzzle, reply.shown.result.solutions
        chosen = max(min(visit.number("answer") or 1, len(answers)), 1)
        moves = answers[chosen - 1].moves if answers else ()
        picture = await visit.workers.run(
            Lane.STEADY, figures.board, visit.say.language, puzzle, moves
        )
    except BadInput as error:
        return visit.page("matchstick.html", error, reply=None)
    first = (chosen - 1) // _PAGE * _PAGE
    return visit.page(
        "matchstick.html",
        reply=reply,
        picture=picture,
        answers={
            at: text.answer(visit.say, answer)
            for at, answer in enumerate(answers[first : first + _PAGE], first + 1)
        },
        chosen=chosen,
        moves=[text.move(visit.say, puzzle, move) for move in moves],
        page=first // _PAGE + 1,
        pages=math.ceil(len(answers) / _PAGE),
        size=_PAGE,
    )
