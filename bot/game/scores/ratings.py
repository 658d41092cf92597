"""A player's ratings, worked out from their rounds and their Today.

Now and then a rating is stored with the solve that led to it, so that only the rounds after that
checkpoint need be read again.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import merge
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, case, func, select, update

from bot.clock import DAY
from bot.game import modes
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Progress
from bot.game.rounds.scoring import FIRST_RATING, rated, win_share
from bot.store.database import Database
from bot.store.models import Play, Round, StoredRun

_ROUNDS_A_CHECKPOINT = 20
_SETTLING_SECONDS = DAY  # until then, a round that was missed before it may yet be excused


class RatedRound(NamedTuple):
    """One finished round."""

    won: float  # the share of a win
    rating: float  # after it
    play_id: int | None  # a run's leg has none
    solved_at: int | None


class _Finished(NamedTuple):
    user_id: int
    kind: str
    score: float
    play_id: int | None
    solved_at: int | None
    hints: int
    checkpoint: float | None
    ended_at: int


async def history(database: Database, user_id: int, now: int) -> dict[str, list[RatedRound]]:
    """For each kind."""
    found = await _rated_rounds(database, _finished(now).where(Play.user_id == user_id), {user_id})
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
    found = await _rated_rounds(database, query.where(*theirs, is_recent), user_ids, kinds)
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
    database: Database,
    finished: Select[*tuple[Any, ...]],
    user_ids: set[int],
    kinds: set[str] | None = None,
) -> dict[tuple[int, str], list[RatedRound]]:
    """With `kinds`, only theirs, and from the checkpoints at which `finished` starts."""
    async with database.read() as session:
        rounds = list(map(_Finished._make, await (await session.connection()).execute(finished)))
    starts = {(each.user_id, each.kind): each.ended_at for each in rounds if each.checkpoint}
    since = min(starts.get((id, kind), 0) for id in user_ids for kind in kinds) if kinds else 0
    legs = [leg for leg in await _legs(database, user_ids, since) if not kinds or leg.kind in kinds]
    found: dict[tuple[int, str], list[RatedRound]] = defaultdict(list)
    for each in merge(legs, rounds, key=lambda each: each.ended_at):
        past, won = found[each.user_id, each.kind], win_share(bool(each.solved_at), each.hints)
        after = each.checkpoint or rated(past[-1].rating if past else FIRST_RATING, each.score, won)
        past.append(RatedRound(won, after, each.play_id, each.solved_at))
    return found


async def _legs(database: Database, user_ids: set[int], since: int) -> list[_Finished]:
    """Of rated runs: those that were finished in time, the oldest first."""
    is_rated = StoredRun.mode.in_([name for name, mode in modes.MODES.items() if mode.is_rated])
    theirs = StoredRun.user_id.in_(user_ids), StoredRun.closes_at >= since, is_rated
    played = select(StoredRun.user_id, StoredRun.closes_at, StoredRun.legs).where(*theirs)
    async with database.read() as session:
        rows = (await session.execute(played)).all()
    found = []
    for user_id, closes_at, legs in rows:
        for dealt, part in ((Dealt(*dealt), Progress(**part)) for dealt, part in legs):
            if 0 < part.finished_at <= closes_at:
                of_part = part.solved_at, part.hints, None, part.finished_at
                found.append(_Finished(user_id, dealt.kind, dealt.score, None, *of_part))
    return sorted(found, key=lambda each: each.ended_at)


async def _store_checkpoints(
    database: Database, pasts: Iterable[list[RatedRound]], now: int
) -> None:
    rows = []
    for past in pasts:
        solves = (
            each
            for each in reversed(past[_ROUNDS_A_CHECKPOINT:])
            if each.solved_at and each.play_id
        )
        if each := next((s for s in solves if (s.solved_at or 0) <= now - _SETTLING_SECONDS), None):
            rows.append({"play_id": each.play_id, "rating": each.rating})
    if rows:
        async with database.write() as session:
            storing = update(Play).where(Play.id == bindparam("play_id"))
            await (await session.connection()).execute(storing, rows)
