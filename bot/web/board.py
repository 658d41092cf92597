"""A round's board. A link from Discord proves who plays; a cookie then carries that proof."""

import asyncio

from aiohttp import web

from bot.game import links
from bot.game.links import Seat
from bot.game.remnants import mark
from bot.i18n.words import Words
from bot.play.club import Club
from bot.play.service import PlayService, puzzle_in
from bot.play.values import Hints, Result
from bot.play.view import View, title
from bot.store.models import Round
from bot.web import answers
from bot.web.answers import Outcome
from bot.web.game import Shown, game_page
from bot.web.request import Request
from bot.workers.pool import Lane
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
    request, club = Request(raw), raw.app[CLUB]
    token, now = await request.posted("token"), club.clock()
    seat = await links.verify(club.database, token, now)
    round, play = await club.seat(seat, now)
    path, tab = f"/board/{round.id}", _tab_of(seat, round)
    # Hints lead on from the moves that had been made, so the board opens with those.
    hinted = {puzzle_in(round).taps_field: (await play.view(round)).progress.hinted}
    response = web.Response(
        status=303, headers={"Location": path + request.link(seat=tab, **hinted)}
    )
    for name in _COOKIE, f"{_COOKIE}-{tab}":
        response.set_cookie(
            name,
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
    seat, round, play = await _seated(request, club)
    did, sent = await request.posted("did"), await answers.in_body(request)
    if did == "move" and not sent:  # as the page of an earlier release sends it
        sent = [answers.in_address(request, round)]

    async def judge() -> Outcome:
        with club.answering(round.server_id):
            return await answers.judged(request, play, round, sent)

    outcome = await asyncio.shield(judge())  # an answer counts even if its sender's line drops
    say, view, solved = request.say, await play.view(round), outcome.is_right
    if raw.method != "POST" and view.progress.solved_at and (last := await play.last_answer(round)):
        puzzle = puzzle_in(round)
        taps = await request.workers.run(Lane.QUICK, puzzle.taps_for, last.answer)
        outcome, solved = Outcome(taps, verdict=puzzle.verdict_text(say, last)), True
    hints = await _hints(request, play, view, did == "hint")
    request.fields |= {"hints": str(len(hints.given) or ""), "hinted": hints.taps}
    shown = Shown(hints, solved, earned=await _earned(say, play, view, outcome.result))
    response = await game_page(
        request, round, outcome, shown, counted=title(say, round), player=seat.name
    )
    response.headers["Cache-Control"] = "no-store"
    return response


async def _seated(request: Request, club: Club) -> tuple[Seat, Round, PlayService]:
    """The address says whose cookie to use. One that does not gets the latest, and then says so."""
    cookies, tab, now = request.raw.cookies, request.fields.text("seat"), club.clock()
    token = cookies.get(f"{_COOKIE}-{tab}", cookies.get(_COOKIE, ""))
    seat = await links.verify(club.database, token, now)
    round, play = await club.seat(seat, now)
    request.fields["seat"] = _tab_of(seat, round)
    if str(round.id) != request.raw.match_info["round"] or tab not in {"", request.fields["seat"]}:
        raise BadInput("link-ended")
    return seat, round, play


def _tab_of(seat: Seat, round: Round) -> str:
    """It tells one player's tabs from another's. It proves nothing, and so may be in an address."""
    return mark(seat.user_id, round.ref)[:12]


async def _hints(request: Request, play: PlayService, view: View, is_asked: bool) -> Hints:
    taps, wanted = request.fields.text("hinted"), request.fields.number("hints") or 0
    if view.has_hints and view.is_settled and wanted:
        return await play.hint(view.round, wanted, taps)
    if view.has_hints and is_asked:
        return await play.hint(view.round, min(wanted, view.progress.hints + 1), taps)
    return await play.hints_so_far(view)


async def _earned(say: Words, play: PlayService, view: View, result: Result | None) -> list[str]:
    if view.progress.solved_at and (not result or result.repeat):
        # The reply to the solve itself may have been lost.
        return [say("round.solved"), *(await play.reward(view)).text(say).splitlines()]
    is_closed = not result.counted if result else view.is_over
    if is_closed:
        return [view.why_closed(say)]
    if not result or not result.verdict.correct:
        return []
    won = result.reward.text(say) if result.reward else ""
    won = say("race.unranked-yet") if view.is_unranked else won
    return [*won.splitlines(), say("race.yours") if view.is_raced else result.tally(say)]
