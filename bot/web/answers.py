"""The answers that a page sends. It sends each again until it hears back, so several may come."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.play.service import PlayService
from bot.play.values import Result, Tapped, Typed
from bot.play.view import puzzle_in
from bot.puzzles.keypad import Typing
from bot.store.models import Round
from bot.web.request import Request
from bot.workers.pool import Lane
from solver import BadInput

_MOST_AT_ONCE = 20  # the page's script keeps to it

_Judge = Callable[[Round, Typed | Tapped], Awaitable[Result | None]]


class Sent(NamedTuple):
    taps: str
    typed: str


class Outcome(NamedTuple):
    """Where the game now lies, and what is said of that."""

    taps: str
    typed: str = ""
    verdict: str = ""
    result: Result | None = None

    @property
    def is_right(self) -> bool:
        return bool(self.result and self.result.verdict.correct)


def in_address(request: Request, round: Round) -> Sent:
    return Sent(request.fields.text(puzzle_in(round).taps_field), request.fields.text("answer"))


async def in_body(request: Request) -> list[Sent]:
    taps, typed = await request.posted_all("taps"), await request.posted_all("answer")
    if not len(taps) == len(typed) <= _MOST_AT_ONCE:
        raise BadInput("bad-code")
    return list(map(Sent, taps, typed))


async def judged(
    request: Request, play: PlayService, round: Round, answers: Sequence[Sent]
) -> Outcome:
    """Judge each in order. A right one is shown, whatever the player did while they waited."""
    onward: dict[str, str] = {}  # where typed steps took the taps, which the page did not yet know
    here, right, last = in_address(request, round), None, None
    for sent in answers:
        taps = onward.get(sent.taps, sent.taps) if sent.typed else sent.taps
        outcome = await _judge(request, play.answer, round, sent, taps)
        onward[sent.taps] = outcome.taps
        right = outcome if outcome.is_right else right
        last = outcome if (sent.taps, sent.typed) == (here.taps, here.typed) else None
    if told := right or last:
        return told
    taps = onward.get(here.taps, here.taps)
    again = await _judge(request, play.look_back, round, here, taps)  # as after a reload
    return Outcome(taps, here.typed, again.verdict)


async def _judge(request: Request, judge: _Judge, round: Round, sent: Sent, taps: str) -> Outcome:
    puzzle, say, did = puzzle_in(round), request.say, Typing(taps)
    try:
        if sent.typed.strip():
            did = await request.workers.urgent().run(Lane.QUICK, puzzle.go_on, taps, sent.typed)
        result = await judge(round, Typed(did.answer) if did.answer else Tapped(did.taps))
    except BadInput as error:
        return Outcome(taps, sent.typed, say.refusal(error))
    verdict = result.text(say) if result else ""
    return Outcome(did.taps, sent.typed if did.answer else "", verdict, result)
