"""Planning posts. A post is a row first, written in the same transaction as its cause."""

from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import DAY
from bot.game import modes
from bot.game.servers.calendars import REMINDER_SECONDS
from bot.store.database import Database
from bot.store.models import IS_PENDING, Post, PostState, Purpose, Round, Schedule

CHANNEL_GONE = "channel-gone"  # the one fault that cannot mend, short of an edit

_FIRST_EDIT_SECONDS = 2


def planned(round: Round, *, thread: bool = False) -> list[dict[str, Any]]:
    """The rows that announce a round and reveal it."""
    due = {Purpose.PUZZLE: round.opens_at, Purpose.REVEAL: round.closes_at, Purpose.COUNT: None}
    if modes.of(round).series is modes.Series.TODAY:  # somebody can always still play it
        del due[Purpose.REVEAL]
    if thread:
        due[Purpose.THREAD] = round.opens_at
    return [row(round, purpose, at) for purpose, at in due.items()]


def reminder_time(round: Round) -> int:
    """Two hours before it closes, or for a short round, with a quarter left."""
    closes_at = round.closes_at or 0
    return closes_at - min(REMINDER_SECONDS, (closes_at - round.opens_at) // 4)


def row(round: Round, purpose: Purpose, due_at: int | None, user_id: int = 0) -> dict[str, Any]:
    place = {"server_id": round.server_id, "channel_id": round.channel_id, "user_id": user_id}
    return {"round_id": round.id, "purpose": purpose, "due_at": due_at, **place}


async def close_at(session: AsyncSession, round: Round, at: int) -> None:
    """The one way to move a round's end. Its reveal is checked for spoilers when it falls due."""
    round.closes_at = at
    await move(session, round, Purpose.REVEAL, at)
    await move(session, round, Purpose.REMINDER, reminder_time(round))


async def move(session: AsyncSession, round: Round, purpose: Purpose, at: int) -> None:
    this = Post.round_id == round.id, Post.purpose == purpose
    await session.execute(
        update(Post).where(*this, Post.state == PostState.WAITING).values(due_at=at)
    )


async def redirect(session: AsyncSession, post: Post, channel_id: int) -> None:
    """Aim a post at another channel. A puzzle takes its whole round along."""
    moved = Post.id == post.id
    if post.purpose == Purpose.PUZZLE:
        moved = Post.round_id == post.round_id
        await session.execute(
            update(Round).where(Round.id == post.round_id).values(channel_id=channel_id)
        )
    await session.execute(update(Post).where(moved).values(channel_id=channel_id))


async def recount(session: AsyncSession, round: Round, now: int) -> None:
    """Have the puzzle's post edited soon. Changes that come close together share one edit."""
    this = Post.round_id == round.id, Post.purpose == Purpose.COUNT
    post = await session.scalar(select(Post).where(*this, ~Post.stale).with_for_update())
    if post:
        post.stale = True
        soonest = max(now + _FIRST_EDIT_SECONDS, post.rests_until or 0)
        post.due_at = post.due_at or soonest


async def reveals_owed(database: Database, post: Post, now: int) -> set[int]:
    """Those in the post's channel that are due, or on their way."""
    recent = Round.server_id == post.server_id, Round.closes_at.between(now - 30 * DAY, now)
    is_due = (Post.state == PostState.WAITING) & (Post.due_at <= now)
    owed = select(Post.id).join(Round).where(*recent, Round.channel_id == post.channel_id)
    owed = owed.where(Post.purpose == Purpose.REVEAL, is_due | (Post.state == PostState.TRIED))
    async with database.read() as session:
        return set(await session.scalars(owed))


async def retrying(database: Database, schedule_id: int) -> int:
    """How many of a schedule's posts have failed so far and will be tried again."""
    pending = (
        Post.claims > 1,
        IS_PENDING,
        Post.message_id.is_(None),
        Round.schedule_id == schedule_id,
    )
    async with database.read() as session:
        return (
            await session.scalar(select(func.count()).select_from(Post).join(Round).where(*pending))
            or 0
        )


async def dropped(database: Database, schedule: Schedule) -> bool:
    """Whether the schedule's latest round closed before its puzzle could be posted."""
    latest = Round.schedule_id == schedule.id, Round.day == schedule.last_day
    unsent = Post.purpose == Purpose.PUZZLE, Post.state == PostState.ENDED
    async with database.read() as session:
        return bool(await session.scalar(select(Post.id).join(Round).where(*latest, *unsent)))
