"""A server's results, as CSV."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import select

from bot.game.modes import MODES
from bot.game.schedules.zones import zone
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Member, Play, Round

MAX_ROWS = 40_000  # which is within the smallest limit on an upload

_HEADER = "opened,mode,kind,number,level,puzzle,user_id,name,tries,hints,solved,points"
_CELL_NOT_A_WORD = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\W\d_])")

Row = tuple[Any, ...]


async def rows(
    database: Database, server_id: int, channel_ids: Collection[int], span: range | None
) -> list[Row]:
    """The newest first, and one more than fit if there are that many."""
    of_round = Round.opens_at, Round.mode, Round.kind, Round.number, Round.level, Round.puzzle
    of_play = Play.user_id, Member.name, Play.tries, Play.hints, Play.solved_at, Play.points
    query = (
        select(*of_round, *of_play)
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
    return found


def as_csv(rows: Sequence[Row], zone_name: str) -> bytes:
    """With a byte order mark, by which Excel knows that it is UTF-8."""

    def moment(at: int | None) -> str:
        return datetime.fromtimestamp(at, zone(zone_name)).isoformat(" ") if at else ""

    @cache
    def shown(kind: str, code: str) -> str:
        return _text(puzzle_of(kind, code).shown())

    writer = csv.writer(file := io.StringIO())
    writer.writerow(_HEADER.split(","))
    for opened, mode, kind, number, level, code, user_id, name, tries, hints, solved, won in rows:
        round = moment(opened), MODES[mode].called, kind, number, level, shown(kind, code)
        who = _text(str(user_id)), _text(name or "")
        writer.writerow([*round, *who, tries, hints, moment(solved), won])
    return file.getvalue().encode("utf-8-sig")


def _text(cell: str) -> str:
    """A spreadsheet would run it as a formula, or round it as a number.

    One that splits on semicolons or tabs finds more cells inside this one, whatever its quotes.
    """
    return _CELL_NOT_A_WORD.sub("'", cell)
