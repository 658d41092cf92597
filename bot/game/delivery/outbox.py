"""Claiming the posts that are due, and recording what became of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.game.delivery import outages
from bot.game.rounds.posts import CHANNEL_GONE, redirect
from bot.game.schedules import queues
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import IS_PENDING, Post, PostState, Purpose, Round, Schedule, Server, State

CLAIM_SECONDS = 12  # renewed while its process lives, so this is how long a crash costs
_EDIT_SECONDS = 15
# Discord allows about three edits an hour of a published message. One is kept for its closing.
_PUBLISHED_EDIT_SECONDS = 31 * 60
_OPENERS = Purpose.PUZZLE, Purpose.HELLO


class ClaimedPost(NamedTuple):
    """A claimed post, with all that is needed to send it. `puzzle` is the round's first post."""

    post: Post
    round: Round
    server: Server
    schedule: Schedule | None
    puzzle: Post

    @property
    def nonce(self) -> str:
        """The same for every try at one post, so that Discord drops a repeat."""
        place, round = self.post.user_id or self.post.channel_id, self.round
        return f"{self.post.purpose[:3]}{round.id:x}{round.stamp or ''}-{place % 16**10:x}"


class PostOutcome(NamedTuple):
    claimed: ClaimedPost
    message_id: int | None = None
    retry_at: int | None = None
    fault: str | None = None
    is_put_off: bool = False  # it was not tried, and waits again
    is_public: bool = False
    is_published: bool = False


async def claim(
    database: Database, shards: Shards, now: int, most: int, busy: Collection[int]
) -> list[ClaimedPost]:
    """Take due posts, the urgent first, and push them back so that nobody else does."""
    due = select(Post.id).where(
        Post.due_at <= now, shards.hold(Post.server_id), Post.id.not_in(busy)
    )
    async with database.read() as session:  # most ticks find nothing, and need no lock for that
        ids = list(
            await session.scalars(
                due.order_by(
                    Post.purpose != Purpose.PUZZLE,
                    Post.purpose.in_([Purpose.COUNT, Purpose.REMINDER]),
                    Post.due_at,
                    Post.id,
                ).limit(most)
            )
        )
    if not ids:
        return []
    puzzle = aliased(Post)
    async with database.write() as session:
        still_due = select(Post.id).where(Post.id.in_(ids), Post.due_at <= now)
        claimed_ids = list(await session.scalars(still_due.with_for_update(skip_locked=True)))
        await session.execute(
            update(Post)
            .where(Post.id.in_(claimed_ids))
            .values(
                due_at=now + CLAIM_SECONDS,
                claims=Post.claims + 1,
                first_claimed_at=func.coalesce(Post.first_claimed_at, now),
                last_claimed_at=now,
                stale=False,
            )
        )
        rows = await session.execute(
            select(Post, Round, Server, Schedule, puzzle)
            .select_from(Post)
            .join(Round, Post.round_id == Round.id)
            .join(Server, Round.server_id == Server.id)
            .outerjoin(Schedule, Round.schedule_id == Schedule.id)
            .outerjoin(puzzle, (puzzle.round_id == Round.id) & puzzle.purpose.in_(_OPENERS))
            .where(Post.id.in_(claimed_ids))
        )
        return [
            ClaimedPost(post, round, server, schedule, opener or post)
            for post, round, server, schedule, opener in rows
        ]


async def renew(database: Database, ids: Collection[int], now: int) -> None:
    async with database.write() as session:
        mine = Post.id.in_(ids), Post.due_at.is_not(None)
        await session.execute(update(Post).where(*mine).values(due_at=now + CLAIM_SECONDS))


async def record(database: Database, outcomes: Sequence[PostOutcome], now: int) -> list[Schedule]:
    """Store the outcomes, and return the schedules that a fault has just paused."""
    paused, rows, reminded, closed, robbed, late = [], [], [], [], [], {}
    carriers = list[int]()  # rounds that had only a reminder
    edited = defaultdict[int, list[int]](list)  # by when each may be edited again
    async with database.write() as session:
        # In the order in which the dealer locks schedules, or the two could deadlock.
        in_order = sorted(outcomes, key=lambda outcome: outcome.claimed.round.schedule_id or 0)
        for claimed, message_id, retry_at, fault, is_put_off, is_public, is_published in in_order:
            post, round = claimed.post, claimed.round
            if post.purpose == Purpose.COUNT and not retry_at:
                gap = _PUBLISHED_EDIT_SECONDS if is_published else _EDIT_SECONDS
                edited[now + gap].append(post.id)
                continue
            if post.purpose == Purpose.REMINDER and not retry_at:
                reminded.append(post.id)
                carriers += [round.id] * (post.id == claimed.puzzle.id)
                continue
            row = {"id": post.id, "due_at": retry_at, "held": bool(fault)}
            row["message_id"] = post.message_id or message_id
            row["is_public"] = post.is_public or is_public
            if is_put_off:
                row |= {"claims": 0, "first_claimed_at": None, "last_claimed_at": None}
            is_settled = not post.message_id and (message_id or not retry_at)
            if post.purpose == Purpose.REVEAL and (is_settled or is_put_off) and not fault:
                closed.append(round.id)
            if post.purpose == Purpose.REVEAL and fault == CHANNEL_GONE:
                robbed.append(round.id)  # its post went with the channel, who knows when
            if fault and (schedule := await _active_schedule(session, round)):
                if schedule.channel_id == post.channel_id:
                    schedule.state, schedule.fault, schedule.next_at = State.PAUSED, fault, None
                    paused.append(schedule)
                else:  # the admin has already moved it off the broken channel
                    await redirect(session, post, schedule.channel_id)
                    row |= {"due_at": now, "held": False}
            rows.append(row)
            if post.purpose == Purpose.PUZZLE and is_settled:
                shown_at = now if message_id else round.closes_at or now
                if shown_at > round.opens_at:
                    late[round.id] = range(round.opens_at, shown_at)
                if not message_id and not fault:
                    queues.put_back(session, round)
        if carriers:
            await session.execute(delete(Round).where(Round.id.in_(carriers)))
        if late:
            await outages.lose(session, late)
        if robbed:
            await session.execute(update(Round).where(Round.id.in_(robbed)).values(excused=True))
        if rows:
            await session.execute(update(Post), rows)
        for at, ids in edited.items():
            again = case((Post.stale, at), else_=None)
            await session.execute(
                update(Post).where(Post.id.in_(ids)).values(due_at=again, claims=0, rests_until=at)
            )
        if reminded:  # so that nothing says who was
            await session.execute(delete(Post).where(Post.id.in_(reminded)))
        if closed:  # the puzzle's post is edited to look closed, however lately it was edited
            edits = update(Post).where(Post.round_id.in_(closed), Post.purpose == Purpose.COUNT)
            await session.execute(edits.values(stale=True, due_at=now))
    return paused


async def lateness(database: Database, shards: Shards, now: int) -> int:
    """Seconds that the longest-waiting round or post is overdue."""
    overdue = Post.due_at <= now, shards.hold(Post.server_id)
    failing = (
        IS_PENDING,
        Post.state == PostState.TRIED,
        Post.purpose != Purpose.COUNT,
        overdue[1],
    )
    queries = (
        select(func.min(Schedule.next_at)).where(shards.hold(Schedule.server_id)),
        select(func.min(Post.due_at)).where(*overdue),
        select(func.min(Post.first_claimed_at)).where(*failing),
    )
    async with database.read() as session:
        return max(0, *[now - (await session.scalar(query) or now) for query in queries])


async def _active_schedule(session: AsyncSession, round: Round) -> Schedule | None:
    active = Schedule.id == round.schedule_id, Schedule.state == State.ACTIVE
    return await session.scalar(select(Schedule).where(*active).with_for_update())
