"""What a player has yet to finish, wherever they now are. A crowd shares its queries."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, bindparam, select

from bot.game import modes
from bot.game.runs import runs, today
from bot.game.runs.run import Run
from bot.store.database import Database
from bot.store.models import Member, Round, StoredRun

# Made once, since every solving command runs them.
_IDS: BindParameter[list[int]] = bindparam("ids", expanding=True)
_NOW: BindParameter[int] = bindparam("now")
_RUNS = runs.ROWS.where(StoredRun.user_id.in_(_IDS), StoredRun.closes_at > _NOW)
_ROUNDS = (
    select(Member.user_id, Round.kind, Round.puzzle, Round.opens_at, Round.closes_at)
    .join(Round, Round.server_id == Member.server_id)
    .where(Member.user_id.in_(_IDS), Round.closes_at > _NOW)
    .where(modes.where(lambda mode: mode.is_protected))
)


class Unfinished(NamedTuple):
    runs: list[Run]
    puzzles: list[tuple[str, str]]  # each open daily's or race's preset and code, in their servers


async def of(database: Database, user_id: int, now: int) -> Unfinished:
    return await database.pooled(_of_all, (user_id, now))


async def _of_all(database: Database, asked: list[tuple[int, int]]) -> list[Unfinished]:
    players = {id: id for id, _ in asked} | {today.alias(id): id for id, _ in asked}
    values = {"ids": list(players), "now": min(now for _, now in asked)}
    their_runs, rounds = defaultdict(list), defaultdict(list)
    async with database.read() as session:
        connection = await session.connection()
        stored: Any = await connection.execute(_RUNS, values)
        for run in map(runs.read, stored):
            their_runs[players[run.user_id]].append(run)
        for row in await connection.execute(_ROUNDS, values):
            rounds[row.user_id].append(row)
    return [
        Unfinished(
            [run for run in their_runs[id] if not run.is_over(1000 * now)],
            [(row.kind, row.puzzle) for row in rounds[id] if row.opens_at <= now < row.closes_at],
        )
        for id, now in asked
    ]
