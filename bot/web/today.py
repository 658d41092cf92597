"""`/today` for a visitor with no account, whose browser keeps their day and their streak."""

from itertools import starmap
from typing import Any, NamedTuple

from aiohttp import web

from bot.clock import DAY
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Progress
from bot.game.runs import today
from bot.game.runs.run import Leg, Run
from bot.game.scores.streaks import Event, Streak
from bot.play.ledgers import History, MemoryLedger
from bot.play.runner import Runner, answered
from bot.play.secrets import guard
from bot.puzzles.registry import puzzle_of
from bot.recent import Recent
from bot.web import cookies, runs
from bot.web.request import BRIDGE, Request
from bot.web.seated import secrets_of
from solver import BadInput

DAY_ZONE = web.AppKey("day_zone", str)
DAYS = web.AppKey("days", Recent[list[Dealt]])
routes = web.RouteTableDef()

_COOKIE = "today"
_COUNTS = "tries", "hints", "solved_at", "gave_up_at", "seen_ms", "took_ms"


class _Kept(NamedTuple):
    """The last day that the visitor began."""

    number: int
    before: Streak  # as it stood when that day began
    legs: list[tuple[str, Progress]]  # each with its puzzle's code

    @classmethod
    def of(cls, run: Run, before: Streak) -> "_Kept":
        return cls(run.number or 0, before, [(dealt.puzzle, part) for dealt, part in run.legs])

    @classmethod
    def read(cls, held: Any) -> "_Kept":
        number, before, legs = held
        counts: list[Any] = list(map(int, before))

        def leg(code: Any, hinted: Any, *values: Any) -> tuple[str, Progress]:
            numbers, receipts = values[: len(_COUNTS)], values[len(_COUNTS) :]
            given: dict[str, Any] = {k: int(n) for k, n in zip(_COUNTS, numbers, strict=True) if n}
            return code, Progress(hinted=str(hinted), receipts=" ".join(receipts), **given)

        return cls(int(number), Streak(*counts), [leg(*each) for each in legs])

    def written(self) -> object:
        def leg(code: str, part: Progress) -> list[object]:
            """A cookie is small, so a finished leg keeps only its counts."""
            hinted, receipts = ("", "") if part.is_finished else (part.hinted, part.receipts)
            return [code, hinted, *(getattr(part, k) or 0 for k in _COUNTS), *receipts.split()]

        return self.number, self.before, list(starmap(leg, self.legs))

    def streak_before(self, number: int) -> Streak:
        if number <= self.number:
            return self.before
        is_won = any(progress.solved_at for _, progress in self.legs)
        missed = number - self.number - is_won
        return self.before.after(Event.SOLVED, is_won).after(Event.MISSED, missed)

    def resumed(self, fresh: Run) -> Run:
        """An upgrade may have changed the puzzles, which old taps would not fit."""
        if (self.number, len(self.legs)) != (fresh.number, len(fresh.legs)):
            return fresh
        legs = (
            Leg(dealt, part if code == dealt.puzzle else part._replace(hinted=""))
            for (dealt, _), (code, part) in zip(fresh.legs, self.legs, strict=True)
        )
        return fresh._replace(legs=tuple(legs))


def days() -> Recent[list[Dealt]]:
    return Recent(DAY)


@routes.get("/today")
@routes.post("/today")
async def game(raw: web.Request) -> web.Response:
    request, zone = Request(raw), raw.app[DAY_ZONE]
    now_ms, kept = await request.arrived_ms(), cookies.recall(raw, _COOKIE, _Kept.read)
    ledger = MemoryLedger(History(), lambda: now_ms)
    number = latest = today.number_at(ledger.now, zone)
    if (past := request.fields.number("answers")) is not None:
        return await _answers(request, ledger, past, latest)
    if kept and kept.number == latest - 1 and request.fields.text("run") == f"0.{kept.number}":
        number = kept.number  # it was begun before midnight
    run = today.new(number, await _puzzles(request, number), zone, ledger.now)._replace(
        stamp=str(number)
    )
    before = kept.streak_before(number) if kept else Streak()
    runner = Runner(request.workers, ledger, kept.resumed(run) if kept else run)
    handled = await runs.handle(request, runner)
    streak = before.after(Event.SOLVED, bool(runner.run.score))
    left_ms = max(1000 * today.ends_at(number, zone) - now_ms, 0)
    response = await runs.page(request, runner, handled, streak, next_in_ms=left_ms)
    if runner.run.has_begun:
        cookies.keep(response, _COOKIE, _Kept.of(runner.run, before).written())
    return response


async def _answers(
    request: Request, ledger: MemoryLedger, number: int, latest: int
) -> web.Response:
    if number != latest - 1 or number < 1:
        raise BadInput("only-yesterday")
    puzzles = [await answered(request.workers, ledger, d) for d in await _puzzles(request, number)]
    return request.page(
        "answers.html", number=number, missed=await runs.explained(request, puzzles)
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
