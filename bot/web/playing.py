"""The two games. The address holds the whole state, and the server applies every rule."""

import random
from typing import NamedTuple

from aiohttp import web

from bot.game import jobs
from bot.replies import make10, matchstick
from bot.replies.views import VIEWS
from bot.text.notation import pretty
from bot.web import figures
from bot.web.request import Request
from bot.workers.pool import Lane
from solver import BadInput, Hint, Level, sticks, ten
from solver.results import Refusal
from solver.sticks.board import Board

routes = web.RouteTableDef()


class Help(NamedTuple):
    """What the player has asked to be shown."""

    hints: list[Hint]
    hint_texts: list[str]
    more_hints: bool
    answers: list[str]


@routes.get("/play/matchstick")
async def board(raw: web.Request) -> web.Response:
    request, view = Request(raw), VIEWS["matchstick"]
    puzzle = sticks.Puzzle.from_code(code := await _puzzle(request, "matchstick"))
    if not matchstick.is_light(puzzle) or puzzle.action != sticks.Action.MOVE:
        raise BadInput("bad-code")
    say, help = request.say, await _help(request, "matchstick", code)
    board, verdict, solved = Board.from_code(puzzle, request.text("moves")), "", False
    if board.moved > puzzle.count:
        verdict = say("web.too-many-moves")
    elif board.moved == puzzle.count and board.equation:
        judged, _ = await request.workers.run(
            Lane.QUICK, jobs.judge, "matchstick", code, board.equation
        )
        verdict, solved = view.verdict(say, judged), judged.correct
    elif board.moved == puzzle.count:
        verdict = say("touch.unreadable")
    if help.answers:
        moves = (await matchstick.solve_in(request.workers, puzzle)).result.solutions[0].moves
        picture = await request.workers.run(Lane.STEADY, figures.board, say.language, puzzle, moves)
    else:
        hinted = tuple(hint.details["spot"] for hint in help.hints[1:])
        picture = await request.workers.run(Lane.STEADY, figures.table, say.language, board, hinted)
    reads = pretty("".join(board.symbols))
    values = {
        "board": board,
        "picture": picture,
        "reads": reads,
        "verdict": verdict,
        "solved": solved,
    }
    return request.page("play_matchstick.html", rule=view.rule(say, code), help=help, **values)


@routes.get("/play/make10")
async def hand(raw: web.Request) -> web.Response:
    request, view = Request(raw), VIEWS["make10"]
    if not make10.is_light(ten.Puzzle.from_code(code := await _puzzle(request, "make10"))):
        raise BadInput("bad-code")
    say, help = request.say, await _help(request, "make10", code)
    keypad, verdict, solved = view.keypad(say, code, request.text("taps")), "", False
    if answer := request.text("answer") or keypad.answer:
        try:
            judged, _ = await request.workers.run(Lane.QUICK, jobs.judge, "make10", code, answer)
            verdict, solved = view.verdict(say, judged), judged.correct
        except Refusal as error:
            verdict = say.refusal(error)
    return request.page(
        "play_make10.html",
        rule=view.rule(say, code),
        help=help,
        keypad=keypad,
        verdict=verdict,
        solved=solved,
    )


async def _puzzle(request: Request, kind: str) -> str:
    """With no puzzle in the address, deal one and go to its address."""
    level = Level(request.choice("level", Level, Level.EASY))
    if code := request.text("puzzle"):
        return code
    dealt = await request.workers.run(
        Lane.DEALING, jobs.deal, kind, level, random.getrandbits(64), request.seven, ()
    )
    raise web.HTTPFound(request.raw.path + request.link(puzzle=dealt.puzzle, level=level))


async def _help(request: Request, kind: str, code: str) -> Help:
    view, ideas = VIEWS[kind], await request.workers.run(Lane.QUICK, jobs.ideas, kind, code)
    if not ideas:
        raise BadInput("bad-code")
    ladder = await request.workers.run(Lane.QUICK, jobs.hints, kind, code)
    hints = ladder[: request.number("hints") or 0]
    answers = [view.answer(code, idea) for idea in ideas] if request.flag("reveal") else []
    return Help(
        hints,
        [view.hint(request.say, code, hint) for hint in hints],
        len(hints) < len(ladder),
        answers,
    )
