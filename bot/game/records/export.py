"""A server's results, as CSV."""

import csv
import io
import re
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import cache
from heapq import merge
from typing import NamedTuple

from sqlalchemy import case, exists, literal, select

from bot.game import modes
from bot.game.challenges import duels
from bot.game.modes import Clock
from bot.game.runs import runs
from bot.game.runs.run import Run
from bot.game.scores.leaderboard import Span
from bot.game.servers.zones import zone
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Answer, DayScore, Member, Play, Round, StoredRun

MAX_ROWS = 40_000
_MAX_BYTES = 10_000_000  # within the smallest limit on an upload

_CELL_NOT_A_WORD = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\W\d_])")


class Row(NamedTuple):
    """What is read of a play or a run. `as_csv` makes the file's columns of it."""

    opens_at: int
    mode: str
    kind: str
    number: int | None
    level: str
    code: str | None  # None while it is covered
    user_id: int
    name: str | None
    tries: int
    hints: int
    solved_at: int | None
    points: int
    took_ms: int | None
    ways: int
    answer: str | None


async def rows(
    database: Database, server_id: int, channel_ids: Collection[int], span: Span | None, now: int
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
        query = query.where(Round.opens_at.between(span.instants[0], span.instants[-1]))
    found: list[Row] = []
    async with database.read() as session:
        async for batch in (await session.stream(query.limit(MAX_ROWS + 1))).partitions(1_000):
            found += map(Row._make, batch)
    of_runs = await _of_runs(database, server_id, span, now)
    return list(merge(found, of_runs, key=lambda row: -row.opens_at))[: MAX_ROWS + 1]


async def _of_runs(database: Database, server_id: int, span: Span | None, now: int) -> list[Row]:
    """A row for each, with its solves as `ways`. It names no puzzle: others may yet play it."""
    named = (Member.server_id == server_id) & (Member.user_id == StoredRun.user_id)
    its_score = (
        (DayScore.server_id == server_id)
        & (DayScore.number == StoredRun.number)
        & (DayScore.user_id == StoredRun.user_id)
    )
    scored = select(StoredRun, Member.name, DayScore.points).join(DayScore, its_score)
    others = select(StoredRun, Member.name, literal(0)).where(
        StoredRun.server_id == server_id, ~exists().where(its_score)
    )
    if span:
        scored = scored.where(DayScore.number.between(span.days[0], span.days[-1]))
        others = others.where(StoredRun.opens_at.between(span.instants[0], span.instants[-1]))
    found, undecided = list[tuple[Row, int | None]](), set[int | None]()
    async with database.read() as session:
        for query in scored, others:
            newest = query.outerjoin(Member, named).order_by(StoredRun.id.desc())
            async for batch in (await session.stream(newest.limit(MAX_ROWS + 1))).partitions(100):
                for stored, name, points in batch:
                    run = runs.read(stored)
                    # The rival's time would show what there is to beat.
                    if run.rules.has_rival and not run.is_over(1000 * now):
                        undecided.add(run.duel_id)
                    if run.has_begun and not duels.is_forgotten(run.user_id):
                        found.append((_row(run, name, points), run.duel_id))
    decided = (row for row, duel_id in found if duel_id not in undecided)
    return sorted(decided, key=lambda row: -row.opens_at)


def _row(run: Run, name: str | None, points: int) -> Row:
    parts = [leg.progress for leg in run.legs]
    return Row(
        opens_at=run.opens_at,
        mode=run.mode.stored_as,
        kind=run.kind,
        number=run.number,
        level="",
        code=None,
        user_id=run.user_id,
        name=name,
        tries=sum(part.tries for part in parts),
        hints=run.hints,
        solved_at=max(part.solved_at or 0 for part in parts),
        points=points,
        took_ms=run.shown_ms if run.can_wait else run.took_ms,
        ways=run.score,
        answer=None,
    )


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

    def answer(row: Row) -> str:
        return _text(row.answer) if row.answer and not is_secret(row.kind, row.code) else ""

    columns: dict[str, Callable[[Row], object]] = {
        "opened": lambda row: moment(row.opens_at),
        "mode": lambda row: modes.MODES[row.mode].called,
        "kind": lambda row: row.kind,
        "number": lambda row: row.number,
        "level": lambda row: row.level,
        "puzzle": lambda row: shown(row.kind, row.code),
        "user_id": lambda row: _text(str(row.user_id)),
        "name": lambda row: _text(row.name or ""),
        "tries": lambda row: row.tries,
        "hints": lambda row: row.hints,
        "solved": lambda row: moment(row.solved_at),
        "points": lambda row: row.points,
        "seconds": lambda row: row.took_ms / 1000 if row.took_ms else "",
        "ways": lambda row: row.ways,
        "answer": answer,
    }
    # By its byte order mark, Excel knows that it is UTF-8.
    file, count = io.BytesIO(), 0
    writer = csv.writer(io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True))
    writer.writerow(columns)
    for row in rows:
        if file.tell() > _MAX_BYTES:
            break
        writer.writerow([cell(row) for cell in columns.values()])
        count += 1
    return file.getvalue(), count


def _text(cell: str) -> str:
    """A spreadsheet would run it as a formula, or round it as a number.

    One that splits on semicolons or tabs finds more cells inside this one, whatever its quotes.
    """
    return _CELL_NOT_A_WORD.sub("'", cell)
