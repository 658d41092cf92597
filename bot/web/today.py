"""`/today` for a visitor with no account, whose browser keeps their days and their streak.

One cookie has the latest day that they began in time. Each earlier day has a cookie of its own.
"""

from functools import partial

from aiohttp import web

from bot.clock import DAY
from bot.game.rounds.dealing import Dealt
from bot.game.runs import today
from bot.game.scores.streaks import Event, Streak
from bot.game.servers import calendars
from bot.game.servers.calendars import Calendar
from bot.play.endings import unplayed
from bot.play.ledgers import History, MemoryLedger
from bot.play.runner import Runner
from bot.play.secrets import guard
from bot.puzzles import days
from bot.puzzles.registry import puzzle_of
from bot.recent import Recent
from bot.web import cookies, previews, runs
from bot.web.endings import for_page
from bot.web.kept_day import KeptDay, known_zone
from bot.web.request import BRIDGE, Request
from bot.web.seated import secrets_of
from solver import BadInput

DAY_ZONE = web.AppKey("day_zone", str)
DAYS = web.AppKey("days", Recent[list[Dealt]])
STARTED_AT = web.AppKey("started_at", int)
routes = web.RouteTableDef()

_LATEST, _EARLIER, _CLOCK, _ZONE = (
    "today",
    "day",
    "clock",
    "zone",
)  # cookies; a script sets the last
_EARLIER_SECONDS = 30 * DAY  # since a browser keeps only so many cookies for a site
_UNKNOWN_OUTAGE = 7 * DAY
_LISTED = 14  # past days


def days_cache() -> Recent[list[Dealt]]:
    return Recent(DAY)


@routes.get("/today")
@routes.post("/today")
@routes.get(r"/today/{day:\d{1,5}}")
@routes.post(r"/today/{day:\d{1,5}}")
async def game(raw: web.Request) -> web.Response:
    request = Request(raw)
    now_ms, fields, latest = await request.arrived_ms(), request.fields, _recall(raw, _LATEST)
    calendar = _calendar(raw, latest)
    ledger = MemoryLedger(History(), lambda: now_ms)
    own = calendar.day_at(ledger.now)
    if fields.text("carry"):
        return await _carry(request, latest, calendar, ledger.now)
    if fields.text("clock"):
        response = _onward(raw.path + request.link(clock=None))
        cookies.keep(response, _CLOCK, fields.text("clock") == "hide", "/today")
        return response
    if (past := fields.number("answers")) is not None:
        return await _answers(request, ledger, past, own)
    number = int(raw.match_info.get("day") or _day_begun(request, own))
    if not 0 < number <= own:
        raise BadInput("no-such-day", number=str(number), latest=str(own))
    if number < own and not raw.match_info:
        is_closed = ledger.now > calendars.scores_until(number, calendar.zone)
        if is_closed and raw.method == "GET":  # an old tab. The cover offers an unfinished day.
            number = own
        elif is_closed or not (latest and latest.number == number):
            return _onward(f"/today/{number}{request.link()}", 307)  # where its cookie is sent
    return await _play(request, ledger, calendar, number, latest)


async def _play(
    request: Request, ledger: MemoryLedger, calendar: Calendar, number: int, latest: KeptDay | None
) -> web.Response:
    raw, now = request.raw, ledger.now
    own = calendar.day_at(now)
    is_latest = number == own or bool(latest and latest.number == number)
    kept = latest if is_latest else _recall(raw, _EARLIER)
    kept = kept if kept and kept.number == number else None
    fresh = today.new(number, await _puzzles(request, number), calendar, now)
    fresh = fresh._replace(stamp=str(number))
    before = (
        kept.before if kept else await _streak(raw, latest if is_latest else None, calendar, now)
    )
    runner = Runner(request.workers, ledger, kept.resumed(fresh) if kept else fresh)
    handled = await runs.handle(request, runner)
    streak = before.after(Event.SOLVED, bool(runner.run.in_time.score))
    zone = kept.zone if kept else calendar.zone
    carried = KeptDay.of(runner.run, before, zone) if is_latest and runner.run.has_begun else latest
    was_left = (
        latest
        and latest.number == number - 1 == own - 1
        and (not latest.is_finished or now <= calendars.scores_until(latest.number, calendar.zone))
    )
    listed = range(number - 1, max(number - 1 - _LISTED, 0), -1)
    response = await runs.page(
        request,
        runner,
        handled,
        streak,
        preview=previews.of_day(request.say, number if raw.match_info else None),
        own=own,
        zone=calendar.zone,
        next_in_ms=1000 * calendars.ends_at(own, calendar.zone) - ledger.sent_ms,
        left=latest if was_left else None,
        past_days={day: days.date_of(day) for day in listed},
        carry=carried and streak.best and is_latest and cookies.encoded(carried.written()),
    )
    played = KeptDay.of(runner.run, before, zone)  # now that the page has started its clock
    if runner.run.has_begun:
        _keep(response, played, is_latest)
    if latest and is_latest and latest.number < number and runner.run.has_begun:
        _keep(response, latest, False)
    elif latest and latest.number == number + 1 and played.is_won and not (kept and kept.is_won):
        _keep(response, latest._replace(before=streak), True)  # won in its last hour, after all
    return response


def _calendar(raw: web.Request, latest: KeptDay | None) -> Calendar:
    zone = known_zone(raw.cookies.get(_ZONE, "")) or (latest.zone if latest else raw.app[DAY_ZONE])
    hides_clock = bool(cookies.recall(raw, _CLOCK, bool))
    return Calendar(zone, latest.number if latest else 0, hides_clock=hides_clock)


def _day_begun(request: Request, own: int) -> int:
    """The one that a tab was playing, which midnight may have passed since."""
    number = request.fields.text("run").removeprefix("0.")
    return min(int(number), own) if number.isdecimal() and len(number) < 6 else own


async def _streak(raw: web.Request, kept: KeptDay | None, calendar: Calendar, now: int) -> Streak:
    """With no database, the page cannot know for how long it was down before it started."""
    if not kept:
        return Streak()
    outages = [range(raw.app[STARTED_AT] - _UNKNOWN_OUTAGE, raw.app[STARTED_AT])]
    if BRIDGE in raw.app:
        outages = await calendars.outages_since(raw.app[BRIDGE].database, kept.number)
    return kept.streak_on(calendar.day_at(now), calendar.zone, outages)


async def _carry(
    request: Request, latest: KeptDay | None, calendar: Calendar, now: int
) -> web.Response:
    """It asks first, since it replaces what this browser has."""
    raw = request.raw
    offered = cookies.decoded(
        request.fields.text("carry"), partial(KeptDay.read, raw.app[DAY_ZONE])
    )
    if not offered or offered.number > calendars.live(now)[-1]:
        raise BadInput("streak-link-damaged")
    if raw.method == "POST":
        _keep(response := _onward("/today"), offered, True)
        return response
    theirs, here = [await _streak(raw, kept, calendar, now) for kept in (offered, latest)]
    return request.page("carry.html", offered=theirs, held=here)


def _recall(raw: web.Request, name: str) -> KeptDay | None:
    return cookies.recall(raw, name, partial(KeptDay.read, raw.app[DAY_ZONE]))


def _keep(response: web.Response, day: KeptDay, is_latest: bool) -> None:
    if is_latest:
        cookies.keep(response, _LATEST, day.written())
    else:
        cookies.keep(response, _EARLIER, day.written(), f"/today/{day.number}", _EARLIER_SECONDS)


def _onward(address: str, status: int = 303) -> web.Response:
    return web.Response(status=status, headers={"Location": address})


async def _answers(
    request: Request, ledger: MemoryLedger, number: int, latest: int
) -> web.Response:
    if number != latest - 1 or number < 1:
        raise BadInput("only-yesterday")
    endings = [await unplayed(request.workers, ledger, d) for d in await _puzzles(request, number)]
    return request.page(
        "answers.html", number=number, ends=[await for_page(request, e) for e in endings]
    )


async def _puzzles(request: Request, number: int) -> list[Dealt]:
    """Beside the bot, they are the ones that it has stored."""
    app = request.raw.app
    database = app[BRIDGE].database if BRIDGE in app else None
    dealt = await app[DAYS].get(number, lambda: today.puzzles(database, request.workers, number))
    secrets = await secrets_of(request)
    for each in dealt:  # or a visitor's game would be a rehearsal for the one that counts
        guard(secrets, puzzle_of(each.kind, each.puzzle))
    return dealt
