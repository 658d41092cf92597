"""Planning posts. A post is a row first, written in the same transaction as its cause."""

from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.database import Database
from bot.store.models import Post, Purpose, Round

_FIRST_EDIT_SECONDS, EDIT_SECONDS = 2, 15


def planned(round: Round, *, thread: bool = False) -> list[dict[str, Any]]:
    """The rows that announce a round and reveal it."""
    due = {Purpose.PUZZLE: round.opens_at, Purpose.COUNT: None, Purpose.REVEAL: round.closes_at}
    return [row(round, *item) for item in due.items()] + [
        row(round, Purpose.THREAD, round.opens_at)
    ] * thread


def row(round: Round, purpose: Purpose, due_at: int | None) -> dict[str, Any]:
    place = {"server_id": round.server_id, "channel_id": round.channel_id}
    return {"round_id": round.id, "purpose": purpose, "due_at": due_at, **place}


async def close_at(session: AsyncSession, round: Round, at: int) -> None:
    round.closes_at = at
    await move(session, round, Purpose.REVEAL, at)


async def move(session: AsyncSession, round: Round, purpose: Purpose, at: int) -> None:
    untried = Post.claims == 0, Post.due_at.is_not(None)
    this = Post.round_id == round.id, Post.purpose == purpose
    await session.execute(update(Post).where(*this, *untried).values(due_at=at))


async def recount(session: AsyncSession, round: Round, now: int) -> None:
    """Have the puzzle's post edited soon. Changes that come close together share one edit."""
    this = Post.round_id == round.id, Post.purpose == Purpose.COUNT
    post = await session.scalar(select(Post).where(*this, ~Post.stale).with_for_update())
    if post:
        post.stale = True
        soonest = max(now + _FIRST_EDIT_SECONDS, (post.last_claimed_at or 0) + EDIT_SECONDS)
        post.due_at = post.due_at or soonest


async def retrying(database: Database, schedule_id: int) -> int:
    """How many of a schedule's posts have failed so far and will be tried again."""
    pending = Post.claims > 1, Post.due_at.is_not(None), Round.schedule_id == schedule_id
    async with database.read() as session:
        return (
            await session.scalar(select(func.count()).select_from(Post).join(Round).where(*pending))
            or 0
        )
