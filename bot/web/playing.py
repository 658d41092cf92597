"""The games. The address holds the whole state, which each request plays through afresh."""

from urllib.parse import urlencode

from aiohttp import web

from bot.play.ledgers import Sitting
from bot.play.service import PlayService
from bot.puzzles.registry import KINDS, MIXED, ROTATIONS, preset_after
from bot.store.models import USUAL_SEVEN, Round
from bot.web.game import Shown, answered, game_page
from bot.web.request import Request, one_of
from bot.web.visitors import VISITORS, greet
from solver import Level

routes = web.RouteTableDef()


@routes.get(f"/play/{one_of('kind', KINDS)}")
async def game(raw: web.Request) -> web.Response:
    """With no puzzle in the address, deal one and go to its address."""
    request, kind = Request(raw), raw.match_info["kind"]
    fields = request.fields
    play = PlayService(request.workers, Sitting(raw.app[VISITORS].history(raw)))
    level = Level(fields.choice("level", Level, Level.EASY))
    if code := fields.text("puzzle"):
        response = await _table(request, play, await play.take_up(kind, code), level)
    else:
        seven = int(fields.choice("seven", "43", str(USUAL_SEVEN)))
        round = await play.practise(kind, level, seven)
        query = request.link(puzzle=round.puzzle, level=level, **_rotation(kind))
        response = web.Response(status=302, headers={"Location": f"/play/{round.kind}{query}"})
    greet(raw, response)
    return response


async def _table(request: Request, play: PlayService, round: Round, level: Level) -> web.Response:
    fields = request.fields
    hints = await play.hint(round, fields.number("hints") or 0, fields.text("hinted"))
    result, verdict = await answered(request, play, round)
    revealed = await play.give_up(round) if fields.flag("reveal") else None
    kind = fields.choice("of", KINDS, round.kind)
    query = urlencode({"level": level, **_rotation(kind)})
    return await game_page(
        request,
        round,
        Shown(hints, verdict, bool(result and result.verdict.correct), revealed),
        kind=kind,
        onward=f"/play/{preset_after(kind, round.kind)}?{query}",
        kinds=[kind for kind in KINDS if kind != MIXED],
        level=level,
    )


def _rotation(kind: str) -> dict[str, str]:
    """The field by which a preset's page knows what comes next."""
    return {"of": kind} if kind in ROTATIONS else {}
