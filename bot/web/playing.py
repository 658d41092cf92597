"""The games. The address holds the whole state, which each request plays through afresh."""

from urllib.parse import urlencode

from aiohttp import web

from bot.play.ledgers import Sitting
from bot.play.service import Play, puzzle_in
from bot.play.values import Result, Tapped, Typed
from bot.puzzles.registry import KINDS, MIXED, ROTATIONS, preset_after
from bot.store.models import USUAL_SEVEN, Round
from bot.web.request import Request, one_of
from bot.web.visitors import VISITORS, greet
from solver import Level
from solver.results import Refusal

routes = web.RouteTableDef()


@routes.get(f"/play/{one_of('kind', KINDS)}")
async def game(raw: web.Request) -> web.Response:
    """With no puzzle in the address, deal one and go to its address."""
    request, kind = Request(raw), raw.match_info["kind"]
    fields, play = request.fields, Play(request.workers, Sitting(raw.app[VISITORS].history(raw)))
    level = Level(fields.choice("level", Level, Level.EASY))
    if code := fields.text("puzzle"):
        response = await _table(request, play, await play.take_up(kind, code), level)
    else:
        round = await play.practise(kind, level, fields.number("seven") or USUAL_SEVEN)
        query = request.link(puzzle=round.puzzle, level=level, **_rotation(kind))
        response = web.Response(status=302, headers={"Location": f"/play/{round.kind}{query}"})
    greet(raw, response)
    return response


async def _table(request: Request, play: Play, round: Round, level: Level) -> web.Response:
    say, fields, puzzle = request.say, request.fields, puzzle_in(round)
    taps = fields.text(puzzle.taps_field)
    hints = await play.hint(round, fields.number("hints") or 0, fields.text("hinted"))
    result: Result | None
    if typed := fields.text("answer"):
        try:
            result = await play.answer(round, Typed(typed))
            verdict = puzzle.verdict_text(say, result.verdict)
        except Refusal as error:
            result, verdict = None, say.refusal(error)
    else:
        result = await play.answer(round, Tapped(taps))
        verdict = puzzle.verdict_text(say, result.verdict) if result else ""
    revealed = await play.give_up(round) if fields.flag("reveal") else None
    kind = fields.choice("of", KINDS, round.kind)
    query = urlencode({"level": level, **_rotation(kind)})
    return request.page(
        f"{puzzle.name}/play.html",
        puzzle=puzzle,
        preset=round.kind,
        kind=kind,
        onward=f"/play/{preset_after(kind, round.kind)}?{query}",
        kinds=[kind for kind in KINDS if kind != MIXED],
        level=level,
        hints=hints,
        verdict=verdict,
        solved=bool(result and result.verdict.correct),
        revealed=revealed,
        **await puzzle.table(say, request.workers, taps, hints.given, bool(revealed)),
    )


def _rotation(kind: str) -> dict[str, str]:
    """The field by which a preset's page knows what comes next."""
    return {"of": kind} if kind in ROTATIONS else {}
