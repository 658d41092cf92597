"""The page of a game, whether it is practice, a round or a run's leg."""

from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from bot.game.rounds.progress import as_hinted, presses_in
from bot.play.endings import Ending
from bot.play.service import PlayService
from bot.play.values import Hints, Shortlist
from bot.play.view import View, puzzle_in
from bot.puzzles.protocol import Values
from bot.store.models import Round
from bot.web.answers import Outcome
from bot.web.endings import for_page
from bot.web.request import Request
from solver.hinting import MAX_HINTS


class Shown(NamedTuple):
    """What the player is shown beside the puzzle."""

    hints: Hints
    solved: bool
    ending: Ending | None = None
    earned: Sequence[str] = ()


class Stopwatch(NamedTuple):
    """A clock that the page's script keeps going."""

    ms: int
    counts_down: bool = False


async def hints_for(
    request: Request, play: PlayService, view: View, taps: str, is_asked: bool
) -> Hints:
    """Of a game that counts, where only asking buys one."""
    wanted = request.fields.number("hints") or 0
    if view.has_hints and view.is_settled and wanted:
        return await hints_in_address(request, play, view, taps)
    if view.has_hints and is_asked:
        seen = min(wanted - 1, view.progress.hints)
        return _noted(request, await play.hint(view.round, taps, seen))
    return _noted(request, await play.hints_so_far(view, taps))


async def hints_in_address(request: Request, play: PlayService, view: View, taps: str) -> Hints:
    """Where they are free. A press that the address has not yet noted was made at `taps`."""
    noted = presses_in(request.fields.text("hinted"))
    wanted = max(min(request.fields.number("hints") or 0, MAX_HINTS), 0)
    return _noted(request, await play.free_hints(view, (*noted, *[taps] * wanted)[:wanted], taps))


def _noted(request: Request, hints: Hints) -> Hints:
    request.fields |= {"hints": str(len(hints.presses) or ""), "hinted": as_hinted(hints.presses)}
    return hints


async def game_page(
    request: Request, round: Round, outcome: Outcome, shown: Shown, **values: object
) -> web.Response:
    say, puzzle, hints = request.say, puzzle_in(round), [] if shown.solved else shown.hints.given
    own_values = await puzzle.play_page(say, request.workers, outcome.taps, hints)
    end = await for_page(request, shown.ending) if shown.ending else None
    # Sticks that the player has just laid show their answer. Tiles do not.
    is_on_board = shown.solved and outcome.taps and not puzzle.takes_steps
    drawing = end.drawings[0] if end and end.drawings and not is_on_board else None
    request.fields |= {
        puzzle.taps_field: own_values.get("taps", outcome.taps),
        "answer": outcome.typed,
    }
    others = shown.ending.others if shown.ending and not shown.solved else ()
    lesson = say(f"help.{round.kind}")
    usual: Values = {"preset": round.kind, "lesson": lesson, "verdict": outcome.verdict}
    usual |= {"end": end, "drawing": drawing, "others": Shortlist.of(others)}
    return request.page(
        f"{puzzle.name}/play.html", puzzle=puzzle, **usual | shown._asdict() | own_values | values
    )
