"""The puzzles that beat a player. They are worked out from what the player has played."""

from typing import NamedTuple

from sqlalchemy import func, select

from bot.game import modes
from bot.game.runs import runs
from bot.store.database import Database
from bot.store.models import Play, Round, StoredRun

_PLAYS_READ, _RUNS_READ, _MOST = 500, 60, 30


class Miss(NamedTuple):
    kind: str
    puzzle: str
    is_mended: bool  # they have solved it since


class _Outcome(NamedTuple):
    at: int
    kind: str
    puzzle: str
    is_solved: bool


async def latest(database: Database, user_id: int, now: int) -> list[Miss]:
    """The newest first, and those of one run in its order. Failing a retry moves none up."""
    outcomes = await _of_rounds(database, user_id, now) + await _of_runs(database, user_id, now)
    solved_at = {each.puzzle: each.at for each in sorted(outcomes) if each.is_solved}
    misses: dict[str, Miss] = {}
    for at, kind, puzzle, is_solved in sorted(outcomes, key=lambda each: -each.at):
        if not is_solved:
            misses.setdefault(puzzle, Miss(kind, puzzle, solved_at.get(puzzle, -1) >= at))
    return list(misses.values())[:_MOST]


async def _of_rounds(database: Database, user_id: int, now: int) -> list[_Outcome]:
    is_left = (Round.closes_at <= now) & (Play.tries + Play.hints > 0) & ~modes.IS_RACED
    is_solved = Play.solved_at.is_not(None)
    at = func.coalesce(Play.solved_at, Play.gave_up_at, Round.closes_at)
    theirs = (
        select(at, Round.kind, Round.puzzle, is_solved)
        .select_from(Play)
        .join(Round)
        .where(Play.user_id == user_id)
        .where(is_solved | ((Play.gave_up_at.is_not(None) | is_left) & ~modes.IS_RETRY))
    )
    async with database.read() as session:
        rows = await session.execute(theirs.order_by(Play.id.desc()).limit(_PLAYS_READ))
        return list(map(_Outcome._make, rows))


async def _of_runs(database: Database, user_id: int, now: int) -> list[_Outcome]:
    found = []
    for run in await runs.find(database, StoredRun.user_id == user_id, most=_RUNS_READ):
        last_at = max([run.opens_at, *(part.finished_at for _, part in run.legs)])
        for dealt, part in map(run.legs.__getitem__, run.ended(1000 * now)):
            at = part.solved_at or (last_at if run.rules.is_endless else part.gave_up_at or last_at)
            found.append(_Outcome(at, dealt.kind, dealt.puzzle, bool(part.solved_at)))
    return found
