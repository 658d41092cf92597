"""The little that outlasts `/forget-me`, so that it is no way to start an open round afresh."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import modes
from bot.store.database import Database
from bot.store.models import Play, Queued, Remnant, Round, Schedule


def mark(*parts: object) -> str:
    """It can be checked against an id, but holds none, and differs for each use."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """Of the open rounds where they had hints or wrong answers, and of the puzzles they set."""
    running = select(Round.server_id, Round.puzzle).where(Round.closes_at > now)
    played = running.add_columns(Play).join(Play).where(Play.user_id == user_id)
    for server_id, puzzle, play in (await session.execute(played)).all():
        wrong = play.tries - bool(play.solved_at)
        if wrong or play.hints:
            remnant = await _of_one(session, server_id or 0, puzzle, user_id)
            remnant.tries, remnant.hints = max(remnant.tries, wrong), max(remnant.hints, play.hints)
    posed = running.where(Round.author_id == user_id, modes.where(lambda m: not m.author_plays))
    queued = select(Schedule.server_id, Queued.puzzle).join(Queued)
    authored = posed.union(queued.where(Queued.author_id == user_id))
    for server_id, puzzle in (await session.execute(authored)).all():
        (await _of_one(session, server_id or 0, puzzle, user_id)).is_author = True


async def of(
    session: AsyncSession, seats: Sequence[tuple[Round, int]]
) -> dict[tuple[int, int], Remnant]:
    """For these players in these rounds, by both their ids."""
    if not (server_ids := {round.server_id for round, _ in seats if round.server_id}):
        return {}
    here = select(Remnant).where(Remnant.server_id.in_(server_ids))
    left = {remnant.mark: remnant for remnant in await session.scalars(here)}
    marks = {(r.id, id): mark(r.server_id, r.puzzle, id) for r, id in seats if left}
    return {seat: left[its] for seat, its in marks.items() if its in left}


async def puzzles_set_by(session: AsyncSession, server_id: int, user_id: int) -> set[str]:
    authored = select(Remnant).where(Remnant.server_id == server_id, Remnant.is_author)
    left = await session.scalars(authored)
    return {r.puzzle for r in left if r.mark == mark(server_id, r.puzzle, user_id)}


async def sweep(database: Database, now: int) -> None:
    in_use = exists().where(
        Round.server_id == Remnant.server_id, Round.closes_at > now, Round.puzzle == Remnant.puzzle
    ) | exists().where(
        Schedule.server_id == Remnant.server_id,
        Queued.schedule_id == Schedule.id,
        Queued.puzzle == Remnant.puzzle,
    )
    async with database.read() as session:  # there is seldom any, and then no lock is needed
        is_any = await session.scalar(select(Remnant.mark).where(~in_use).limit(1))
    if is_any:
        async with database.write() as session:
            await session.execute(delete(Remnant).where(~in_use))


async def _of_one(session: AsyncSession, server_id: int, puzzle: str, user_id: int) -> Remnant:
    key = {"server_id": server_id, "puzzle": puzzle, "mark": mark(server_id, puzzle, user_id)}
    if not (remnant := await session.get(Remnant, key)):
        session.add(remnant := Remnant(**key, tries=0, hints=0, is_author=False))
    return remnant
