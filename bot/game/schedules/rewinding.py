"""Undoing what was planned while the host's clock ran ahead, now that it is right again."""

import logging

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import DAY, HOUR
from bot.game.modes import IS_POSTED, IS_RACED, STANDS_ALONE
from bot.game.rounds import posts
from bot.game.schedules import admin
from bot.game.schedules.admin import timing_of
from bot.game.scores import weeks
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import (
    IS_PENDING,
    Outage,
    Play,
    Post,
    PostState,
    Purpose,
    Round,
    Schedule,
    Server,
    State,
    StoredCalendar,
)

log = logging.getLogger(__name__)

SLACK_SECONDS = 60  # a smaller step is simply waited out


async def rewind(database: Database, shards: Shards, now: int) -> None:
    """It changes nothing if the clock was never ahead."""
    unclosed = select(Round).where(Round.closes_at > now, shards.hold(Round.server_id))
    early = unclosed.where(Round.opens_at > now + SLACK_SECONDS, IS_POSTED)
    far_off = select(Schedule).where(
        Schedule.next_at > now + DAY - HOUR, shards.hold(Schedule.server_id)
    )
    async with database.read() as session:
        ids = set(await session.scalars(early.with_only_columns(Round.schedule_id)))
        ids |= {s.id for s in await session.scalars(far_off) if _has_skipped(s, now)}
    for schedule_id in ids:
        log.warning("The clock ran ahead: planning schedule %s again", schedule_id)
        async with database.write() as session:
            schedule = await session.get_one(Schedule, schedule_id, with_for_update=True)
            await _rewind_schedule(session, schedule, now)
    async with database.write() as session:
        challenges = unclosed.where(STANDS_ALONE, Round.opens_at > now + SLACK_SECONDS)
        for round in list(await session.scalars(challenges)):  # each gets its whole time
            await _move(
                session, round, now, closes_at=now + (round.closes_at or 0) - round.opens_at
            )
        revealed = Post.purpose == Purpose.REVEAL, Post.last_claimed_at > now + SLACK_SECONDS
        its_reveal = exists().where(Post.round_id == Round.id, *revealed)
        for round in list(await session.scalars(unclosed.where(its_reveal))):
            await _move(session, round, now, closes_at=now)
        # No race lasts an hour, so these would hold their channel until the clock caught up.
        stranded = unclosed.where(IS_RACED, Round.opens_at > now + HOUR)
        for round in list(await session.scalars(stranded)):
            await _move(session, round, now, closes_at=now)
        lost = (Server.recap_at > now + 8 * DAY) | (Server.recapped_until > now + 7 * DAY)
        for server in await session.scalars(select(Server).where(lost, shards.hold(Server.id))):
            weeks.forget_after(server, now)
        await session.execute(delete(Outage).where(Outage.stop > now + SLACK_SECONDS))
        far_reminders = update(StoredCalendar).where(StoredCalendar.remind_at > now + 3 * DAY)
        await session.execute(far_reminders.values(remind_at=now))
        # A rating's checkpoint in the future would hide every round until then.
        practised = Play.server_id.is_(None), Play.solved_at > now + SLACK_SECONDS
        await session.execute(update(Play).where(*practised).values(rating=None))
        put_off = (Post.state == PostState.TRIED) & (Post.due_at > now + HOUR)
        claimed = IS_PENDING, put_off | (Post.last_claimed_at > now + SLACK_SECONDS)
        await session.execute(
            update(Post)
            .where(*claimed, shards.hold(Post.server_id))
            # When it was really first sent is unknown, so a day of history is searched for it.
            .values(due_at=now, last_claimed_at=now, first_claimed_at=now - DAY)
        )


def _has_skipped(schedule: Schedule, now: int) -> bool:
    try:
        return timing_of(schedule).after(now, schedule.last_day).day < (schedule.next_day or 0)
    except OSError:  # a zone that tzdata lacks, which is reported when the schedule is due
        return False


async def _rewind_schedule(session: AsyncSession, schedule: Schedule, now: int) -> None:
    """The next occurrence stays, as if posted early. A later one gives its day back."""
    timing, horizon = timing_of(schedule), now + SLACK_SECONDS
    rounds = select(Round).where(Round.schedule_id == schedule.id, Round.day > 0)
    rounds = rounds.order_by(Round.day.desc())
    last = await session.scalar(rounds.where(Round.opens_at <= horizon).limit(1))
    early = list(await session.scalars(rounds.where(Round.opens_at > horizon)))
    last_day = last.day if last else None
    upcoming = timing.after(now, last_day).day
    for round in early:
        if round.day == upcoming:
            last_day = upcoming
        else:
            round.day = None
    schedule.last_day, schedule.last_at = last_day, timing.on(last_day) if last_day else None
    following = timing.after(now, last_day)
    if schedule.state == State.ACTIVE:
        schedule.move_to(*following)
    for round in early:
        is_newest = round is early[0]  # the one that the channel is playing
        closes_at = admin.closing(schedule, now, following.at) if is_newest else now
        await _move(session, round, now, closes_at)


async def _move(session: AsyncSession, round: Round, now: int, closes_at: int) -> None:
    """Bring a round, its posts and its solves into the present. It ends nobody's streak."""
    round.opens_at, round.closes_at, round.excused = min(round.opens_at, now), closes_at, True
    for post in await session.scalars(select(Post).where(Post.round_id == round.id)):
        if post.purpose == Purpose.COUNT:
            post.last_claimed_at = post.rests_until = post.due_at = None
            post.stale = False
        elif post.state == PostState.WAITING:
            later = {Purpose.REVEAL: closes_at, Purpose.REMINDER: posts.reminder_time(round)}
            post.due_at = later.get(Purpose(post.purpose), now)
    if closes_at > now:
        await posts.recount(session, round, now)  # for the closing time that its post shows
    ahead = Play.round_id == round.id, Play.solved_at > now
    await session.execute(update(Play).where(*ahead).values(solved_at=now, rating=None))
