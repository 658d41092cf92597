"""The page of a game, whether it is practice or a round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from bot.play.service import puzzle_in
from bot.play.values import Hints, Shortlist
from bot.store.models import Round
from bot.web.answers import Outcome
from bot.web.request import Request


class Shown(NamedTuple):
    """What the player is shown beside the puzzle."""

    hints: Hints
    solved: bool
    revealed: Shortlist | None = None
    earned: Sequence[str] = ()


async def game_page(
    request: Request, round: Round, outcome: Outcome, shown: Shown, **values: object
) -> web.Response:
    say, puzzle, hints = request.say, puzzle_in(round), [] if shown.solved else shown.hints.given
    table = await puzzle.table(say, request.workers, outcome.taps, hints, bool(shown.revealed))
    request.fields |= {puzzle.taps_field: table.get("taps", outcome.taps), "answer": outcome.typed}
    lesson = re.sub(r"[^.。]*`.*", "", say(f"help.{round.kind}"))  # the rest is about Discord
    usual = {"preset": round.kind, "lesson": lesson, "verdict": outcome.verdict}
    return request.page(
        f"{puzzle.name}/play.html", puzzle=puzzle, **usual | shown._asdict() | table | values
    )
