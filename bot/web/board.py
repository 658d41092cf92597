"""The board of a stored round or run.

A link from Discord proves who plays; a cookie then carries that proof.
"""

import asyncio

from aiohttp import web

from bot.fingerprint import fingerprint
from bot.game import links
from bot.game.links import Seat
from bot.game.runs import sprints
from bot.game.scores import day_streaks
from bot.game.servers import calendars
from bot.i18n.words import Words
from bot.play.bridge import BotBridge
from bot.play.service import PlayService
from bot.play.values import Result
from bot.play.view import View, puzzle_in, title
from bot.web import answers, runs, seated
from bot.web.answers import Outcome
from bot.web.game import Shown, Stopwatch, game_page, hints_for
from bot.web.request import BRIDGE, Request
from bot.web.today import DAY_ZONE
from bot.workers.pool import Lane
from solver import BadInput

routes = web.RouteTableDef()

_COOKIE = "seat"


@routes.get("/board")
async def door(raw: web.Request) -> web.Response:
    """Its script sends on what follows the # of the link."""
    return Request(raw).page("door.html")


@routes.post("/board")
async def enter(raw: web.Request) -> web.Response:
    request, bridge = Request(raw), raw.app[BRIDGE]
    token, now_ms = await request.posted("token"), await request.arrived_ms()
    seat, hinted = await links.verify(bridge.database, token, now_ms // 1000), {}
    ref = seat.board  # a sprint's link leads on to other runs
    if not seat.is_in_a_run:
        round, play = await bridge.seat(seat, now_ms)
        ref = round.ref
        # Hints lead on from the moves that had been made, so the board opens with those.
        hinted = {puzzle_in(round).taps_field: (await play.view(round)).progress.last_taps}
    path, tab = f"/board/{seat.board}", _tab_of(seat, ref)
    response = web.Response(
        status=303, headers={"Location": path + request.link(seat=tab, **hinted)}
    )
    paths = {_COOKIE: path, f"{_COOKIE}-{tab}": path, await seated.cookie_for(bridge, seat): "/"}
    for name, within in paths.items():
        response.set_cookie(
            name,
            token,
            path=within,
            max_age=links.LIFETIME,
            samesite="Lax",
            httponly=True,
            secure=request.site.lower().startswith("https"),
        )
    return response


@routes.get(r"/board/{board:\d+}")
@routes.post(r"/board/{board:\d+}")
async def board(raw: web.Request) -> web.Response:
    """Only a POST changes anything, so that reloading the page costs no try and no hint."""
    request, bridge = Request(raw), raw.app[BRIDGE]
    seat, now_ms = await _seated(request, bridge), await request.arrived_ms()
    round, play = await bridge.seat(seat, now_ms)
    _require_own_tab(request, seat, round.ref)
    did, sent = await request.posted("did"), await answers.in_body(request)

    async def judge() -> Outcome:
        with bridge.answering(round.server_id):
            return await answers.judged(request, play, round, sent)

    outcome = await asyncio.shield(judge())  # an answer counts even if its sender's line drops
    say, view, solved = request.say, await play.view(round), outcome.is_right
    ending = None
    if outcome.result and solved and outcome.result.counted and not view.is_raced:
        ending = await play.ending(view, outcome.result.verdict.answer)
    elif raw.method != "POST" and view.progress.solved_at:
        ending = await play.ending(view)
        if last := ending.answer:
            puzzle = puzzle_in(round)
            taps = await request.workers.run(Lane.QUICK, puzzle.taps_for, last.answer)
            outcome, solved = Outcome(taps, verdict=puzzle.verdict_text(say, last)), True
    hints = await hints_for(request, play, view, outcome.taps, did == "hint")
    shown = Shown(hints, solved, ending, await _earned(say, play, view, outcome.result))
    since_ms = now_ms if view.awaits_start else view.running_since_ms
    response = await game_page(
        request,
        round,
        outcome,
        shown,
        counted=title(say, round),
        player=seat.name,
        seat=request.fields["seat"],
        watch=since_ms and Stopwatch(max(now_ms - since_ms, 0)),
    )
    await asyncio.shield(play.see(view, request.now_ms()))
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.get(r"/board/{board:r\d+}")
@routes.post(r"/board/{board:r\d+}")
async def run_board(raw: web.Request) -> web.Response:
    request, bridge = Request(raw), raw.app[BRIDGE]
    seat, now_ms = await _seated(request, bridge), await request.arrived_ms()
    _require_own_tab(request, seat, seat.board)
    runner = await bridge.runner(seat, now_ms)
    last = runner.run
    if last.rules.is_endless and runner.is_over and await request.posted("did") == "start":
        fresh = sprints.new(last.kind, last.seven, now_ms // 1000)
        fresh = fresh._replace(user_id=seat.user_id, server_id=last.server_id)
        runner.run = await sprints.begin(bridge.database, fresh)
    handled, streak = await runs.handle(request, runner), None
    if last.rules.has_streak:
        calendar = await calendars.of(bridge.database, seat.user_id, None, raw.app[DAY_ZONE])
        streak = await day_streaks.streak(bridge.database, seat.user_id, calendar, last.number or 0)
    return await runs.page(request, runner, handled, streak, player=seat.name)


async def _seated(request: Request, bridge: BotBridge) -> Seat:
    """The address says whose cookie to use. One that does not gets the latest."""
    cookies, tab = request.raw.cookies, request.fields.text("seat")
    token = cookies.get(f"{_COOKIE}-{tab}", cookies.get(_COOKIE, ""))
    if not token:  # its cookie lasts as long as the link does
        raise BadInput("link-ended")
    seat = await links.verify(bridge.database, token, await request.arrived_ms() // 1000)
    if seat.board != request.raw.match_info["board"]:
        raise BadInput("link-ended")
    return seat


def _require_own_tab(request: Request, seat: Seat, ref: str) -> None:
    """An address that named no player now does."""
    tab, request.fields["seat"] = request.fields.text("seat"), _tab_of(seat, ref)
    if tab not in {"", request.fields["seat"]}:
        raise BadInput("link-ended")


def _tab_of(seat: Seat, ref: str) -> str:
    """It tells one player's tabs from another's. It proves nothing, and so may be in an address."""
    return fingerprint(seat.user_id, ref)[:12]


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
    return [*won.splitlines(), say("race.yours") if view.is_raced else result.left_to_find(say)]
