"""A round's board. A link from Discord proves who plays; a cookie then carries that proof."""

import asyncio

from aiohttp import web

from bot.game import links
from bot.i18n.words import Words
from bot.play.club import Club
from bot.play.service import PlayService
from bot.play.values import Hints, Result
from bot.play.view import View, title
from bot.web.game import Shown, answered, game_page
from bot.web.request import Request
from solver import BadInput

CLUB = web.AppKey("club", Club)
IS_SECURE = web.AppKey("is_secure", bool)

routes = web.RouteTableDef()

_COOKIE = "seat"


@routes.get("/board")
async def door(raw: web.Request) -> web.Response:
    """Its script sends on what follows the # of the link."""
    return Request(raw).page("door.html")


@routes.post("/board")
async def enter(raw: web.Request) -> web.Response:
    club, token = raw.app[CLUB], await Request(raw).posted("token")
    seat = await links.verify(club.database, token, club.clock())
    path = f"/board/{seat.round_id}"
    response = web.Response(status=303, headers={"Location": path + Request(raw).link()})
    response.set_cookie(
        _COOKIE,
        token,
        path=path,
        max_age=links.LIFETIME,
        samesite="Lax",
        httponly=True,
        secure=raw.app[IS_SECURE],
    )
    return response


@routes.get(r"/board/{round:\d+}")
@routes.post(r"/board/{round:\d+}")
async def board(raw: web.Request) -> web.Response:
    """Only a POST changes anything, so that reloading the page costs no try and no hint."""
    request, club = Request(raw), raw.app[CLUB]
    now = club.clock()
    seat = await links.verify(club.database, raw.cookies.get(_COOKIE, ""), now)
    if str(seat.round_id) != raw.match_info["round"]:
        raise BadInput("link-ended")
    round, play = await club.seat(seat, now)
    did = await request.posted("did")

    async def answer() -> tuple[Result | None, str]:
        with club.answering(round.server_id):
            return await answered(request, play, round)

    # An answer counts even if its sender's line drops.
    result, verdict = await asyncio.shield(answer()) if did == "move" else (None, "")
    say, view = request.say, await play.view(round)
    hints = await _hints(request, play, view, did == "hint")
    if view.progress.solved_at and (not verdict or (result and result.repeat)):
        # The reply to the solve itself may have been lost.
        earned = [say("round.solved"), *(await play.reward(view)).text(say).splitlines()]
    elif result:
        earned = _earned(say, result)
    else:
        earned = [view.why_closed(say)] if view.is_over else []
    shown = Shown(hints, verdict, bool(result and result.verdict.correct), earned=earned)
    response = await game_page(request, round, shown, counted=title(say, round))
    response.headers["Cache-Control"] = "no-store"
    return response


async def _hints(request: Request, play: PlayService, view: View, is_asked: bool) -> Hints:
    taps, wanted = request.fields.text("hinted"), request.fields.number("hints") or 0
    if view.has_hints and view.is_settled and wanted:
        return await play.hint(view.round, wanted, taps)
    if view.has_hints and is_asked:
        return await play.hint(view.round, min(wanted, view.progress.hints + 1), taps)
    return await play.hints_so_far(view)


def _earned(say: Words, result: Result) -> list[str]:
    if not result.counted:
        return [result.view.why_closed(say)]
    if not result.verdict.correct:
        return []
    won = result.reward.text(say) if result.reward else ""
    won = say("race.unranked-yet") if result.view.is_unranked else won
    return [*won.splitlines(), say("race.yours") if result.view.is_raced else result.tally(say)]
