"""The two games. The address holds the whole state, and the server applies every rule."""

import random
from typing import NamedTuple

from aiohttp import web

from bot.game import jobs
from bot.replies import make10, matchstick
from bot.replies.looks import LOOKS
from bot.text.notation import pretty
from bot.web import figures
from bot.web.visit import Visit
from bot.workers.pool import Lane
from solver import BadInput, Hint, Level, sticks, ten
from solver.sticks.board import Board

routes = web.RouteTableDef()


class Help(NamedTuple):
    """What the player has asked to be shown."""

    hints: list[Hint]
    hint_texts: list[str]
    more_hints: bool
    answers: list[str]


@routes.get("/play/matchstick")
async def board(request: web.Request) -> web.Response:
    visit, look = Visit(request), LOOKS["matchstick"]
    puzzle = sticks.Puzzle.from_code(code := await _puzzle(visit, "matchstick"))
    if not matchstick.is_light(puzzle) or puzzle.action != sticks.Action.MOVE:
        raise BadInput("bad-code")
    say, help = visit.say, await _help(visit, "matchstick", code)
    board, verdict, solved = Board.from_code(puzzle, visit.text("moves")), "", False
    if board.moved > puzzle.count:
        verdict = say("web.too-many-moves")
    elif board.moved == puzzle.count and board.equation:
        judged, _ = await visit.workers.run(
            Lane.QUICK, jobs.judge, "matchstick", code, board.equation
        )
        verdict, solved = look.verdict(say, judged), judged.correct
    elif board.moved == puzzle.count:
        verdict = say("touch.unreadable")
    if help.answers:
        moves = (await matchstick.solve_in(visit.workers, puzzle)).result.solutions[0].moves
        picture = await visit.workers.run(Lane.STEADY, figures.board, say.language, puzzle, moves)
    else:
        hinted = tuple(hint.details["spot"] for hint in help.hints[1:])
        picture = await visit.workers.run(Lane.STEADY, figures.table, say.language, board, hinted)
    reads = pretty("".join(board.symbols))
    values = {
        "board": board,
        "picture": picture,
        "reads": reads,
        "verdict": verdict,
        "solved": solved,
    }
    return visit.page("play_matchstick.html", rule=look.rule(say, code), help=help, **values)


@routes.get("/play/make10")
async def hand(request: web.Request) -> web.Response:
    visit, look = Visit(request), LOOKS["make10"]
    if not make10.is_light(ten.Puzzle.from_code(code := await _puzzle(visit, "make10"))):
        raise BadInput("bad-code")
    say, help = visit.say, await _help(visit, "make10", code)
    pad, verdict, solved = look.pad(say, code, visit.text("taps")), "", False
    if answer := visit.text("answer") or pad.answer:
        try:
            judged, _ = await visit.workers.run(Lane.QUICK, jobs.judge, "make10", code, answer)
            verdict, solved = look.verdict(say, judged), judged.correct
        except BadInput as error:
            verdict = say.refusal(error)
    return visit.page(
        "play_make10.html",
        rule=look.rule(say, code),
        help=help,
        pad=pad,
        verdict=verdict,
        solved=solved,
    )


async def _puzzle(visit: Visit, kind: str) -> str:
    """With no puzzle in the address, deal one and go to its address."""
    level = Level(visit.choice("level", Level, Level.EASY))
    if code := visit.text("puzzle"):
        return code
    dealt = await visit.workers.run(
        Lane.DEALING, jobs.deal, kind, level, random.getrandbits(64), visit.seven, ()
    )
    raise web.HTTPFound(visit.request.path + visit.link(puzzle=dealt.puzzle, level=level))


async def _help(visit: Visit, kind: str, code: str) -> Help:
    look, ideas = LOOKS[kind], await visit.workers.run(Lane.QUICK, jobs.ideas, kind, code)
    if not ideas:
        raise BadInput("bad-code")
    ladder = await visit.workers.run(Lane.QUICK, jobs.hints, kind, code)
    hints = ladder[: visit.number("hints") or 0]
    answers = [look.answer(code, idea) for idea in ideas] if visit.flag("reveal") else []
    return Help(
        hints,
        [look.hint(visit.say, code, hint) for hint in hints],
        len(hints) < len(ladder),
        answers,
    )
