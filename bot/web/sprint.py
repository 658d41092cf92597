"""`/sprint` for a visitor with no account. The run is in memory, and their bests in the browser."""

import secrets

from aiohttp import web

from bot.clock import HOUR
from bot.game.runs import sprints
from bot.game.runs.run import Run
from bot.play.ledgers import MemoryLedger
from bot.play.runner import Runner
from bot.puzzles.registry import KINDS, MIXED
from bot.store.models import USUAL_SEVEN
from bot.web import cookies, runs
from bot.web.request import Request
from bot.web.runs import Note
from bot.web.visitors import Visitors

SPRINTERS = web.AppKey("sprinters", Visitors)
routes = web.RouteTableDef()

_COOKIE = "sprint"
_MOST_RUNS = 2_000


def sprinters() -> Visitors:
    """Apart from those who practise, who could otherwise crowd a run out."""
    return Visitors("sprinter", "/sprint", _MOST_RUNS)


@routes.get("/sprint")
@routes.post("/sprint")
async def game(raw: web.Request) -> web.Response:
    request, visitors = Request(raw), raw.app[SPRINTERS]
    now_ms, fields = await request.arrived_ms(), request.fields
    bests = (
        cookies.recall(raw, _COOKIE, lambda held: {k: int(n) for k, n in dict(held).items()}) or {}
    )
    visitor = visitors.name(raw) or visitors.new_name()
    history, kind = visitors.history(visitor), fields.choice("kind", KINDS, MIXED)
    run, is_starting = history.run, await request.posted("did") == "start"
    is_stale = bool(run and _is_stale(run, now_ms))
    if fields.text("run") and not (history.sprinted or (run and run.has_begun)):
        fields["note"] = Note.LOST
    elif is_stale:
        fields.pop("note", None)
    is_live = run and run.has_begun and not run.is_over(now_ms)
    is_wanted = run and run.kind == kind and not (is_starting and run.is_over(now_ms))
    if not run or not (is_live or is_wanted) or is_stale:
        fresh = sprints.new(kind, USUAL_SEVEN, now_ms // 1000)
        run = fresh._replace(stamp=secrets.token_urlsafe(6), to_beat=bests.get(kind, 0))
        history.begin(run)
    fields["kind"] = "" if run.kind == MIXED else run.kind
    runner = Runner(request.workers, MemoryLedger(history, lambda: now_ms), run)
    handled = await runs.handle(request, runner)
    response = await runs.page(request, runner, handled, kinds=KINDS)
    visitors.greet(response, visitor)
    cookies.keep(
        response, _COOKIE, bests | {run.kind: max(bests.get(run.kind, 0), runner.run.score)}
    )
    return response


def _is_stale(run: Run, now_ms: int) -> bool:
    """An old result, or an old cover, gives way to a new cover."""
    seen_ms = (leg.progress.seen_ms or 0 for leg in run.legs)
    return now_ms > max([1000 * run.opens_at, *seen_ms]) + 1000 * HOUR
