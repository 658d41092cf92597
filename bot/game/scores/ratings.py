"""A player's ratings, worked out from their rounds.

Now and then a rating is stored with the solve that led to it, so that only the rounds after that
checkpoint need be read again.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, case, func, select, update

from bot.clock import DAY
from bot.game import modes
from bot.game.rounds.scoring import FIRST_RATING, rated, win_share
from bot.store.database import Database
from bot.store.models import Play, Round

_ROUNDS_A_CHECKPOINT = 20
_SETTLING_SECONDS = DAY  # until then, a round that was missed before it may yet be excused


class RatedRound(NamedTuple):
    """One finished round."""

    won: float  # the share of a win
    rating: float  # after it
    play_id: int
    solved_at: int | None


async def history(database: Database, user_id: int, now: int) -> dict[str, list[RatedRound]]:
    """For each kind."""
    found = await _rated_rounds(database, _finished(now).where(Play.user_id == user_id))
    return {kind: past for (_, kind), past in found.items()}


async def rating(database: Database, user_id: int, kind: str, now: int) -> float:
    return await database.pooled(_ratings, (user_id, kind, now))


async def _ratings(database: Database, askers: list[tuple[int, str, int]]) -> list[float]:
    user_ids, kinds, nows = map(set, zip(*askers, strict=True))
    theirs, now = (Play.user_id.in_(user_ids), Round.kind.in_(kinds)), max(nows)
    latest = (
        select(Play.user_id, Round.kind, func.max(Play.solved_at).label("at"))
        .join(Round)
        .where(*theirs, Play.rating.is_not(None))
        .group_by(Play.user_id, Round.kind)
        .subquery()
    )
    query = _finished(now).outerjoin(
        latest, (latest.c.user_id == Play.user_id) & (latest.c.kind == Round.kind)
    )
    is_recent = query.selected_columns.ended_at >= func.coalesce(latest.c.at, 0)
    found = await _rated_rounds(database, query.where(*theirs, is_recent))
    await _store_checkpoints(database, found.values(), now)
    return [
        past[-1].rating if (past := found.get((id, k))) else FIRST_RATING for id, k, _ in askers
    ]


def _finished(now: int) -> Select[*tuple[Any, ...]]:
    is_missed = (Round.closes_at <= now) & ~Round.excused & (Play.tries + Play.hints > 0)
    ended_at = func.coalesce(Play.solved_at, Play.gave_up_at, case((is_missed, Round.closes_at)))
    of_play = Play.id, Play.solved_at, Play.hints, Play.rating, ended_at.label("ended_at")
    return (
        select(Play.user_id, Round.kind, Round.score, *of_play)
        .join(Round)
        .where(ended_at.is_not(None), modes.where(lambda mode: mode.is_rated))
        .order_by(ended_at, Play.id)
    )


async def _rated_rounds(
    database: Database, finished: Select[*tuple[Any, ...]]
) -> dict[tuple[int, str], list[RatedRound]]:
    async with database.read() as session:
        rows = await (await session.connection()).execute(finished)
    found: dict[tuple[int, str], list[RatedRound]] = defaultdict(list)
    for user_id, kind, score, play_id, solved_at, hints, checkpoint, _ in rows:
        past, won = found[user_id, kind], win_share(bool(solved_at), hints)
        after = checkpoint or rated(past[-1].rating if past else FIRST_RATING, score, won)
        past.append(RatedRound(won, after, play_id, solved_at))
    return found


async def _store_checkpoints(
    database: Database, pasts: Iterable[list[RatedRound]], now: int
) -> None:
    rows = []
    for past in pasts:
        solves = (each for each in reversed(past[_ROUNDS_A_CHECKPOINT:]) if each.solved_at)
        if each := next((s for s in solves if (s.solved_at or 0) <= now - _SETTLING_SECONDS), None):
            rows.append({"play_id": each.play_id, "rating": each.rating})
    if rows:
        async with database.write() as session:
            storing = update(Play).where(Play.id == bindparam("play_id"))
            await (await session.connection()).execute(storing, rows)
