"""Making a round of somebody's own puzzle, or rounds of a list of them."""

import time
from collections.abc import Container, Iterable
from typing import NamedTuple

from bot.game.dealing import Dealt
from bot.puzzles.limits import FOR_A_ROUND
from bot.puzzles.lists import Line
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.registry import preset_of
from bot.workers.pool import Lane, Workers
from solver import BadInput, Difficulty

_UNGRADED = Difficulty(0.8)  # what is too large to grade is no small matter to solve
_SECONDS_FOR_A_LIST = 120


class Unsolvable(NamedTuple):
    """Its reply offers the least change that would give it an answer."""

    reply: Reply


async def vet(workers: Workers, puzzle: Puzzle) -> Dealt | Unsolvable:
    puzzle.require_one()
    reply = await workers.run(Lane.HEAVY, puzzle.solve, FOR_A_ROUND)
    if not reply.complete:
        raise BadInput("too-large-to-pose")
    if not reply.is_solved:
        return Unsolvable(reply)
    difficulty = reply.difficulty or _UNGRADED
    return Dealt(preset_of(puzzle), reply.code, difficulty.level, difficulty.score)


async def vet_all(
    workers: Workers, lines: Iterable[Line], seven: int, queued: Container[str]
) -> list[tuple[Line, Dealt | BadInput]]:
    """One at a time, so that other people's searches take turns with them."""
    deadline, vetted = time.monotonic() + _SECONDS_FOR_A_LIST, []

    async def vet_line(read: Puzzle | BadInput) -> Dealt | BadInput:
        if isinstance(read, BadInput):
            return read
        if (read := read.with_usual_seven(seven)).code in queued:
            return BadInput("already-queued")  # at no cost, so that a second try gets further
        if time.monotonic() > deadline:
            return BadInput("not-reached")
        try:
            dealt = await vet(workers.urgent(), read)
        except BadInput as refusal:
            return refusal
        # The least change is not offered, since its answer might be that of an open round.
        return BadInput("no-answer") if isinstance(dealt, Unsolvable) else dealt

    for line in lines:
        vetted.append((line, await vet_line(line.read)))
    return vetted
