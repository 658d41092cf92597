"""The page of a game, whether it is practice or a round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from bot.play.service import PlayService, puzzle_in
from bot.play.values import Hints, Result, Shortlist, Tapped, Typed
from bot.store.models import Round
from bot.web.request import Request
from solver.results import Refusal


class Shown(NamedTuple):
    """What the player is shown beside the puzzle."""

    hints: Hints
    verdict: str
    solved: bool
    revealed: Shortlist | None = None
    earned: Sequence[str] = ()


async def answered(request: Request, play: PlayService, round: Round) -> tuple[Result | None, str]:
    """The result of what was typed, or else tapped, and its verdict."""
    say, fields, puzzle = request.say, request.fields, puzzle_in(round)
    result: Result | None
    if (typed := fields.text("answer")).strip():
        try:
            result = await play.answer(round, Typed(typed))
        except Refusal as error:
            return None, say.refusal(error)
    else:
        result = await play.answer(round, Tapped(fields.text(puzzle.taps_field)))
    return result, puzzle.verdict_text(say, result.verdict) if result else ""


async def game_page(request: Request, round: Round, shown: Shown, **values: object) -> web.Response:
    say, puzzle = request.say, puzzle_in(round)
    taps, hints = request.fields.text(puzzle.taps_field), [] if shown.solved else shown.hints.given
    table = await puzzle.table(say, request.workers, taps, hints, bool(shown.revealed))
    lesson = re.sub(r"[^.。]*`.*", "", say(f"help.{round.kind}"))  # the rest is about Discord
    usual = {"counted": "", "preset": round.kind, "lesson": lesson}
    return request.page(
        f"{puzzle.name}/play.html", puzzle=puzzle, **usual | shown._asdict() | table | values
    )
