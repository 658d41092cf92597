"""The page of a game, whether it is practice, a round or a run's leg."""

from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from bot.play.service import PlayService, puzzle_in
from bot.play.values import Hints, Shortlist
from bot.play.view import View
from bot.store.models import Round
from bot.web.answers import Outcome
from bot.web.request import Request


class Shown(NamedTuple):
    """What the player is shown beside the puzzle."""

    hints: Hints
    solved: bool
    revealed: Shortlist | None = None
    earned: Sequence[str] = ()


class Stopwatch(NamedTuple):
    """A clock that the page's script keeps going."""

    ms: int
    counts_down: bool = False


async def hints_for(request: Request, play: PlayService, view: View, is_asked: bool) -> Hints:
    """Of a game that counts, where only asking buys one. The address is brought in step."""
    taps, wanted = request.fields.text("hinted"), request.fields.number("hints") or 0
    if view.has_hints and view.is_settled and wanted:
        hints = await play.hint(view.round, wanted, taps)
    elif view.has_hints and is_asked:
        hints = await play.hint(view.round, min(wanted, view.progress.hints + 1), taps)
    else:
        hints = await play.hints_so_far(view)
    request.fields |= {"hints": str(len(hints.given) or ""), "hinted": hints.taps}
    return hints


async def game_page(
    request: Request, round: Round, outcome: Outcome, shown: Shown, **values: object
) -> web.Response:
    say, puzzle, hints = request.say, puzzle_in(round), [] if shown.solved else shown.hints.given
    table = await puzzle.table(say, request.workers, outcome.taps, hints, bool(shown.revealed))
    request.fields |= {puzzle.taps_field: table.get("taps", outcome.taps), "answer": outcome.typed}
    lesson = say(f"help.{round.kind}")
    usual = {"preset": round.kind, "lesson": lesson, "verdict": outcome.verdict}
    return request.page(
        f"{puzzle.name}/play.html", puzzle=puzzle, **usual | shown._asdict() | table | values
    )
