"""Winding up a server's week, once its last round has closed."""

import logging

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import weeks
from bot.game.delivery import posts
from bot.game.schedules.admin import timing_of
from bot.game.schedules.timing import DAY, HOUR
from bot.game.servers import Shards
from bot.store.database import Database
from bot.store.models import Post, Purpose, Round, Schedule, Server, State

log = logging.getLogger(__name__)

_BATCH = 20


async def plan(database: Database, shards: Shards, now: int) -> bool:
    """See to a few of the servers whose week may have ended, and say whether there were any."""
    due = Server.recap_at <= now, shards.hold(Server.id)
    async with database.read() as session:
        ids = list(await session.scalars(select(Server.id).where(*due).limit(_BATCH)))
    for server_id in ids:
        async with database.write() as session:
            locked = select(Server).where(Server.id == server_id, *due)
            if server := await session.scalar(locked.with_for_update(key_share=True)):
                try:
                    server.recap_at = await _wind_up(session, server, now)
                except OSError:  # a zone that tzdata lacks: it must not stop the others
                    log.exception("Cannot work out the week of server %s", server_id)
                    server.recap_at = now + HOUR
    return bool(ids)


async def _wind_up(session: AsyncSession, server: Server, now: int) -> int | None:
    """Plan the posts of the next week that is owed, if it is over. Return when to look again."""
    live = select(Schedule).where(Schedule.server_id == server.id, Schedule.state != State.REMOVED)
    schedules = (await session.scalars(live)).all()
    if server.recapped_until is None:
        running = select(func.min(Round.opens_at)).where(
            Round.server_id == server.id, Round.closes_at > now
        )
        server.recapped_until = weeks.week_of(
            server, min(await session.scalar(running) or now, now)
        ).start
    # A day in, since the zone may have changed. Weeks that a long outage swallowed are let go.
    week = weeks.week_of(server, max(server.recapped_until + DAY, now - 15 * DAY))
    if week.start > now:
        return week.start if schedules else None
    in_order = (
        select(Round).where(*weeks.dailies_in(server.id, week)).order_by(Round.closes_at, Round.id)
    )
    rounds = (await session.scalars(in_order)).all()
    waits = [round.closes_at or 0 for round in rounds] + [_last_post(s, week) for s in schedules]
    if not rounds or max(waits) > now:
        if (at := max(waits, default=0)) > now or (at := week.stop) > now:
            return min(at, now + 7 * DAY) if schedules or rounds else None
    elif any(s.next_at and s.next_at < week.stop for s in schedules):
        return now + 1  # its round is about to open
    elif not server.left_at:
        lasts = {round.channel_id: round for round in rounds}.values()
        rows = [posts.row(last, Purpose.RECAP, now) for last in lasts if server.recaps]
        if server.winner_role_id:
            rows.append(posts.row(rounds[-1], Purpose.ROLES, now))
        if rows:
            await session.execute(insert(Post), rows)
    server.recapped_until = week.stop
    return now


def _last_post(schedule: Schedule, week: range) -> int:
    """Of those still to come in the week. A paused schedule may resume until its very end."""
    if not schedule.next_at:
        return week.stop
    last, at, day = 0, schedule.next_at, schedule.next_day
    while at < week.stop:
        last, (day, at) = at, timing_of(schedule).after(max(at, week.start - DAY), day)
    return last
