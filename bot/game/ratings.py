"""A player's ratings, worked out from their rounds."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import case, func, select

from bot.game import modes
from bot.game.scoring import FIRST_RATING, mark, rated
from bot.store.database import Database
from bot.store.models import Play, Round

History = list[tuple[float, float]]  # the mark won in each finished round, and the rating after it

_IS_RATED = modes.where(lambda mode: mode.is_rated)


async def history(database: Database, user_id: int, now: int) -> dict[str, History]:
    """For each kind."""
    found = await _histories(database, [user_id], None, now)
    return {kind: past for (_, kind), past in found.items()}


async def rating(database: Database, user_id: int, kind: str, now: int) -> float:
    return await database.pooled(_ratings, (user_id, kind, now))


async def _ratings(database: Database, askers: list[tuple[int, str, int]]) -> list[float]:
    user_ids, kinds, nows = map(set, zip(*askers, strict=True))
    found = await _histories(database, user_ids, kinds, max(nows))
    return [past[-1][1] if (past := found.get((id, k))) else FIRST_RATING for id, k, _ in askers]


async def _histories(
    database: Database, user_ids: Collection[int], kinds: Collection[str] | None, now: int
) -> dict[tuple[int, str], History]:
    is_missed = (Round.closes_at <= now) & ~Round.excused & (Play.tries + Play.hints > 0)
    ended_at = func.coalesce(Play.solved_at, Play.gave_up_at, case((is_missed, Round.closes_at)))
    query = (
        select(Play.user_id, Round.kind, Round.score, Play.solved_at, Play.hints)
        .join(Round)
        .where(Play.user_id.in_(user_ids), ended_at.is_not(None), _IS_RATED)
        .order_by(ended_at, Play.id)
    )
    if kinds:
        query = query.where(Round.kind.in_(kinds))
    async with database.read() as session:
        rows = await (await session.connection()).execute(query)
    found: dict[tuple[int, str], History] = defaultdict(list)
    for user_id, kind, score, solved_at, hints in rows:
        past, won = found[user_id, kind], mark(bool(solved_at), hints)
        past.append((won, rated(past[-1][1] if past else FIRST_RATING, score, won)))
    return found
