"""A player's ratings, worked out from their rounds."""

from sqlalchemy import case, func, select

from bot.game import modes
from bot.game.scoring import FIRST_RATING, mark, rated
from bot.store.database import Database
from bot.store.models import Play, Round


async def history(
    database: Database, user_id: int, now: int
) -> dict[str, list[tuple[float, float]]]:
    """For each kind, the mark won in each finished round and the rating after it."""
    missed = case((modes.IS_SCHEDULED & ~Round.excused, Round.closes_at))
    ended_at = func.coalesce(Play.solved_at, Play.gave_up_at, missed)
    rated_rounds = modes.where(lambda mode: mode.is_rated)
    query = (
        select(Round.kind, Round.score, Play.solved_at, Play.hints).select_from(Play).join(Round)
    )
    async with database.read() as session:
        rows = await session.execute(
            query.where(Play.user_id == user_id, ended_at <= now, rated_rounds).order_by(
                ended_at, Play.id
            )
        )
    kinds: dict[str, list[tuple[float, float]]] = {}
    for kind, score, solved_at, hints in rows:
        past, won = kinds.setdefault(kind, []), mark(bool(solved_at), hints)
        past.append((won, rated(past[-1][1] if past else FIRST_RATING, score, won)))
    return kinds


async def rating(database: Database, user_id: int, kind: str, now: int) -> float:
    past = (await history(database, user_id, now)).get(kind)
    return past[-1][1] if past else FIRST_RATING
