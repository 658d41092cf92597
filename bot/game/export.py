"""A server's results, as CSV."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from heapq import merge
from typing import Any

from sqlalchemy import case, select

from bot.game import modes
from bot.game.modes import Clock
from bot.game.runs import bouts, store
from bot.game.runs.run import Run
from bot.game.schedules.zones import zone
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Answer, Member, Play, Round, StoredRun

MAX_ROWS = 40_000
_MAX_BYTES = 10_000_000  # within the smallest limit on an upload

_HEADER = (
    "opened,mode,kind,number,level,puzzle,user_id,name,tries,hints,solved,points"
    ",seconds,ways,answer"
)
_CELL_NOT_A_WORD = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\W\d_])")

Row = tuple[Any, ...]


async def rows(
    database: Database, server_id: int, channel_ids: Collection[int], span: range | None, now: int
) -> list[Row]:
    """The newest first, and one more than fit if there are that many."""
    is_covered = modes.where(lambda mode: mode.clock is Clock.STOPWATCH) & (Round.closes_at > now)
    code = case((~is_covered, Round.puzzle))
    of_round = Round.opens_at, Round.mode, Round.kind, Round.number, Round.level, code
    of_play = Play.user_id, Member.name, Play.tries, Play.hints, Play.solved_at, Play.points
    first = select(Answer.text).where(Answer.play_id == Play.id).order_by(Answer.id).limit(1)
    answer = case((Round.closes_at <= now, first.scalar_subquery()))
    query = (
        select(*of_round, *of_play, Play.took_ms, Play.ways, answer)
        .select_from(Round)
        .join(Play)
        .outerjoin(Member, (Member.server_id == server_id) & (Member.user_id == Play.user_id))
        .where(
            Round.server_id == server_id,
            Round.channel_id.in_(channel_ids),
            Play.tries + Play.hints + Play.points > 0,
        )
        .order_by(Round.closes_at.desc())
    )
    if span:
        query = query.where(Round.opens_at.between(span.start, span.stop - 1))
    found: list[Row] = []
    async with database.read() as session:
        async for batch in (await session.stream(query.limit(MAX_ROWS + 1))).partitions(1_000):
            found += map(tuple, batch)
    runs = await _of_runs(database, server_id, span, now)
    return list(merge(found, runs, key=lambda row: -row[0]))[: MAX_ROWS + 1]


async def _of_runs(database: Database, server_id: int, span: range | None, now: int) -> list[Row]:
    """A row for each, with its solves as `ways`. It names no puzzle: others may yet play it."""
    named = (Member.server_id == server_id) & (Member.user_id == StoredRun.user_id)
    query = select(StoredRun, Member.name).outerjoin(Member, named)
    query = query.where(StoredRun.server_id == server_id).order_by(StoredRun.id.desc())
    if span:
        query = query.where(StoredRun.opens_at.between(span.start, span.stop - 1))
    found, undecided = list[tuple[Row, int | None]](), set[int]()
    async with database.read() as session:
        async for batch in (await session.stream(query.limit(MAX_ROWS + 1))).partitions(100):
            for run, name in ((store.read(stored), name) for stored, name in batch):
                if run.bout_id and not run.is_over(1000 * now):  # its other time is one to beat
                    undecided.add(run.bout_id)
                if run.has_begun and not bouts.is_forgotten(run.user_id):
                    found.append((_row(run, name), run.bout_id))
    return [row for row, bout_id in found if bout_id not in undecided]


def _row(run: Run, name: str | None) -> Row:
    parts = [leg.progress for leg in run.legs]
    tries = sum(part.tries for part in parts)
    solved_at = max(part.solved_at or 0 for part in parts)
    of_run = run.opens_at, run.mode.name, run.kind, run.number, "", None
    return *of_run, run.user_id, name, tries, run.hints, solved_at, 0, run.took_ms, run.score, None


def as_csv(
    rows: Sequence[Row], zone_name: str, running: Sequence[tuple[str, str]]
) -> tuple[bytes, int]:
    """The file, and how many rows fit in it. No answer is given that would spoil one of the
    `running` puzzles, each a preset and a code."""
    secrets = [puzzle_of(kind, code) for kind, code in running]

    @cache
    def is_secret(kind: str, code: str) -> bool:
        return any(map(puzzle_of(kind, code).gives_away, secrets))

    def moment(at: int | None) -> str:
        return datetime.fromtimestamp(at, zone(zone_name)).isoformat(" ") if at else ""

    @cache
    def shown(kind: str, code: str | None) -> str:
        return _text(puzzle_of(kind, code).shown()) if code else ""

    # By its byte order mark, Excel knows that it is UTF-8.
    file, count = io.BytesIO(), 0
    writer = csv.writer(io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True))
    writer.writerow(_HEADER.split(","))
    for opened, mode, kind, number, level, code, user_id, name, *of_play in rows:
        if file.tell() > _MAX_BYTES:
            break
        tries, hints, solved, won, took_ms, ways, answer = of_play
        round = moment(opened), modes.MODES[mode].called, kind, number, level, shown(kind, code)
        who = _text(str(user_id)), _text(name or "")
        seconds = took_ms / 1000 if took_ms else ""
        given = _text(answer) if answer and not is_secret(kind, code) else ""
        writer.writerow([*round, *who, tries, hints, moment(solved), won, seconds, ways, given])
        count += 1
    return file.getvalue(), count


def _text(cell: str) -> str:
    """A spreadsheet would run it as a formula, or round it as a number.

    One that splits on semicolons or tabs finds more cells inside this one, whatever its quotes.
    """
    return _CELL_NOT_A_WORD.sub("'", cell)
