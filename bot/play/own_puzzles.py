"""Making a round of somebody's own puzzle, or rounds of a list of them."""

import io
import time
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from bot.game.rounds.dealing import Dealt
from bot.puzzles.fields import Fields
from bot.puzzles.limits import FOR_A_ROUND
from bot.puzzles.lists import ListReader, Row
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.reader import read_for
from bot.puzzles.registry import preset_of
from bot.puzzles.rows import lines_in, rows_in
from bot.workers.pool import Lane, Workers
from solver import BadInput, Difficulty

MAX_ROWS = 1_000

_UNGRADED = Difficulty(0.8)  # what is too large to grade is no small matter to solve
_SECONDS_FOR_A_LIST = 120


class Vetted(NamedTuple):
    reply: Reply
    dealt: Dealt | None  # unless it has no answer


class Listed(NamedTuple):
    rows: list[Row]
    skipped: list[int]  # the numbers of comments, titles and totals
    ignored: list[str]  # the names of columns that were not read


async def vet(workers: Workers, puzzle: Puzzle) -> Vetted:
    puzzle.require_one()
    reply = await workers.run(Lane.HEAVY, puzzle.solve, FOR_A_ROUND)
    if not reply.complete:
        raise BadInput("too-large-to-pose")
    if not reply.is_solved:
        return Vetted(reply, None)
    difficulty = reply.difficulty or _UNGRADED
    return Vetted(reply, Dealt(preset_of(puzzle), reply.code, difficulty.level, difficulty.score))


def read_list(data: bytes, kind: str, given: tuple[tuple[str, str], ...]) -> Listed:
    """For a schedule of that kind. It is a job for a worker."""
    lines = list(lines_in(io.BufferedReader(io.BytesIO(data), len(data) + 1)))
    if sum(1 for _ in rows_in(lines)) > MAX_ROWS:
        raise BadInput("too-many-lines", limit=MAX_ROWS)
    reader = ListReader(partial(read_for, kind=kind), Fields(given))
    if not (rows := list(reader.rows(lines))):
        raise BadInput("empty-list")
    return Listed(rows, sorted(reader.skipped), reader.ignored)


async def vet_all(
    workers: Workers, rows: Iterable[Row], seven: int, had: Mapping[str, BadInput]
) -> list[tuple[Row, Dealt | BadInput]]:
    """One at a time, so that other people's searches take turns with them.

    `had` has the codes that are not to be used again, each with why.
    """
    deadline = time.monotonic() + _SECONDS_FOR_A_LIST

    async def vet_row(read: Puzzle | BadInput) -> Dealt | BadInput:
        if isinstance(read, BadInput):
            return read
        if (read := read.with_usual_seven(seven)).code in had:
            return had[read.code]  # at no cost, so that a second try gets further
        if time.monotonic() > deadline:
            return BadInput("not-reached")
        try:
            _, dealt = await vet(workers.urgent(), read)
        except BadInput as refusal:
            return refusal
        # The least change is not offered, since its answer might be that of an open round.
        return had.get(dealt.puzzle, dealt) if dealt else BadInput("no-answer")

    return [(row, await vet_row(row.read)) for row in rows]
