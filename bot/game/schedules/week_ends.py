"""Winding up a server's week, once its last round has closed."""

import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from bot.clock import DAY, HOUR
from bot.game import modes
from bot.game.modes import IS_POSTED, Series
from bot.game.rounds import posts
from bot.game.schedules.admin import timing_of
from bot.game.scores import author_credit, weeks
from bot.game.servers import calendars
from bot.game.servers.servers import Shards
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import Member, Post, Purpose, Round, Schedule, Server, State, StoredCalendar

log = logging.getLogger(__name__)

_BATCH = 50
_OLDEST = 15 * DAY  # weeks that a longer outage swallowed are let go
_ZONES = (  # of those who have joined a server's Today
    select(Member.server_id, StoredCalendar.zone)
    .join(StoredCalendar, StoredCalendar.user_id == Member.user_id)
    .where(Member.joined_day > 0)
    .distinct()
)


async def plan(database: Database, shards: Shards, now: int) -> bool:
    """See to a few of the servers whose week may have ended, and say whether there were any."""
    due = Server.recap_at <= now, shards.hold(Server.id)
    async with database.read() as session:
        ids = list(await session.scalars(select(Server.id).where(*due).limit(_BATCH)))
    if not ids:
        return False
    async with database.write() as session:
        locked = select(Server).where(Server.id.in_(ids), *due).order_by(Server.id)
        servers = list(await session.scalars(locked.with_for_update(key_share=True)))
        live = Schedule.server_id.in_(ids), Schedule.state != State.REMOVED
        schedules = list(await session.scalars(select(Schedule).where(*live)))
        owed = min((s.recapped_until or now - _OLDEST for s in servers), default=now)
        since = max(owed, now - _OLDEST - 7 * DAY) - 2 * DAY  # in any zone
        recent = select(Round).where(Round.server_id.in_(ids), Round.closes_at >= since, IS_POSTED)
        rounds = list(await session.scalars(recent.order_by(Round.closes_at, Round.id)))
        zones = (await session.execute(_ZONES.where(Member.server_id.in_(ids)))).all()
        rows: list[dict[str, Any]] = []
        for server in servers:
            its_schedules = [schedule for schedule in schedules if schedule.server_id == server.id]
            its_rounds = [round for round in rounds if round.server_id == server.id]
            its_zones = [zone for server_id, zone in zones if server_id == server.id]
            try:
                server.recap_at, ended = _wind_up(server, its_schedules, its_rounds, its_zones, now)
                rows += _posts(server, ended, now)
                await author_credit.credit(database, session, ended)
            except OSError:  # a zone that tzdata lacks: it must not stop the others
                log.exception("Cannot work out the week of server %s", server.id)
                server.recap_at = now + HOUR
        if rows:  # after a clock ran ahead, a week may be wound up again
            await session.execute(database.insert(Post).on_conflict_do_nothing(), rows)
    return True


def _wind_up(
    server: Server,
    schedules: Sequence[Schedule],
    recent: Sequence[Round],
    zones: Sequence[str],
    now: int,
) -> tuple[int | None, Sequence[Round]]:
    """When to look again; and if the next week that is owed is over, its rounds."""
    coming = [schedule.next_at for schedule in schedules if schedule.next_at]
    if server.recapped_until is None:
        running = (
            weeks.counted_at(server, round) for round in recent if (round.closes_at or 0) > now
        )
        weeks.end_recaps_at(server, weeks.week_of(server, min([now, *running, *coming])).start)
    owed = max(server.recapped_until or 0, now - _OLDEST)
    week = weeks.week_of(server, owed)
    rounds = [round for round in recent if weeks.counted_at(server, round) in week]
    # One that started early still lasts until its Monday, or recaps could run ever further ahead.
    waits = [weeks.midnight(server, weeks.monday_of(server, owed))]
    waits += [round.closes_at or 0 for round in rounds] + [_last_post(s, week) for s in schedules]
    waits += _last_scores(weeks.days_of_week(server, week), schedules, rounds, zones)
    if any(at < week.stop for at in coming):
        waits.append(now + 1)  # an overdue round is about to open
    if (at := max(waits)) > now or (not rounds and (at := week.stop) > now):
        return min(at, now + 7 * DAY) if schedules or rounds else None, []
    weeks.end_recaps_at(server, week.stop)
    return now, rounds


def _posts(server: Server, rounds: Sequence[Round], now: int) -> list[dict[str, Any]]:
    if not rounds or server.left_at:
        return []
    # A schedule that moved has its recap only where it ended the week.
    of_schedules = {round.schedule_id: round for round in rounds}.values()
    lasts = {round.channel_id: round for round in rounds if round in of_schedules}.values()
    rows = [posts.row(last, Purpose.RECAP, now) for last in lasts if server.recaps]
    return rows + ([posts.row(rounds[-1], Purpose.ROLES, now)] if server.winner_role_id else [])


def _last_post(schedule: Schedule, week: range) -> int:
    """Of those still to come in the week. A paused schedule may resume until its very end."""
    if not schedule.next_at:
        return week.stop
    last, at, day = 0, schedule.next_at, schedule.next_day
    while at < week.stop:
        last, (day, at) = at, timing_of(schedule).after(max(at, week.start - DAY), day)
    return last


def _last_scores(
    numbers: range, schedules: Sequence[Schedule], rounds: Sequence[Round], zones: Sequence[str]
) -> list[int]:
    """When the week's last day of Today stops counting, in each zone that it is played in."""
    posting = [schedule for schedule in schedules if schedule.is_today]
    counted = [round.number for round in rounds if modes.of(round).series is Series.TODAY]
    counted += [n for s in posting for n in numbers if s.posts_on(days.date_of(n))]
    every_zone = [*zones, *(schedule.zone for schedule in posting)]
    return [calendars.scores_until(max(counted), zone) for zone in every_zone] if counted else []
