"""Direct messages before a round or a day of Today ends unsolved, for those who ask for them.

A day ends at each player's own midnight, whether or not a server posts it. So its reminder is
planned when it falls due, and is carried by a round of its own, which goes once it is sent.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import modes
from bot.game.modes import IS_SCHEDULED, Series
from bot.game.rounds import posts
from bot.game.runs import day_scores, today
from bot.game.servers import calendars, members, servers
from bot.game.servers.members import Gain, Player
from bot.store.database import Database
from bot.store.models import (
    TODAY,
    Member,
    Play,
    Post,
    Purpose,
    Round,
    Schedule,
    Server,
    State,
    StoredCalendar,
    StoredRun,
)

_BATCH = 100
_NO_PUZZLE = {"kind": TODAY, "puzzle": "", "level": "", "score": 0}
_LATELY = 7  # days. Where no server posts Today, a player is reminded for so long after playing.


async def start(database: Database, server_id: int, player: Player, locale: str, now: int) -> None:
    running = select(Round).where(Round.server_id == server_id, Round.closes_at > now, IS_SCHEDULED)
    async with database.write() as session:
        await servers.lock(database, session, server_id)
        await members.credit(database, session, server_id, [Gain(player)])
        await _choose(session, server_id, player.id, locale)
        await calendars.start_reminders(session, player.id, now)
        for round in list(await session.scalars(running)):
            if (at := posts.reminder_time(round)) > now:
                row = posts.row(round, Purpose.REMINDER, at, player.id)
                await session.execute(database.insert(Post).values(row).on_conflict_do_nothing())


async def stop(database: Database, server_id: int, user_id: int) -> None:
    """Those that are already planned are dropped when they fall due."""
    async with database.write() as session:
        await _choose(session, server_id, user_id, None)


async def planned(session: AsyncSession, rounds: Sequence[Round]) -> list[dict[str, Any]]:
    asked = select(Member.server_id, Member.user_id).where(
        Member.server_id.in_([round.server_id for round in rounds]), Member.reminded_in.is_not(None)
    )
    return [
        posts.row(round, Purpose.REMINDER, posts.reminder_time(round), user_id)
        for server_id, user_id in await session.execute(asked)
        for round in rounds
        if round.server_id == server_id
    ]


async def plan_todays(database: Database, now: int) -> bool:
    """See to a few of the players whose day is nearly over, and say whether there were any."""
    due = select(StoredCalendar).where(StoredCalendar.remind_at <= now).limit(_BATCH)
    async with database.read() as session:
        if not await session.scalar(due):
            return False
    async with database.write() as session:
        for row in list(await session.scalars(due.with_for_update(skip_locked=True))):
            calendar, asked = calendars.read(row), await _asked_in(session, row.user_id)
            row.remind_at = calendar.next_reminder(now) if asked else None
            ends_at = calendars.ends_at(number := calendar.day_at(now), calendar.zone)
            is_near = ends_at - now <= calendars.REMINDER_SECONDS  # unless an outage passed it
            if is_near and (server_id := await _reminder_from(session, row.user_id, asked, number)):
                round = Round(
                    mode=modes.TODAY_POST.stored_as,
                    server_id=server_id,
                    channel_id=0,
                    number=number,
                    opens_at=now,
                    closes_at=ends_at,
                    **_NO_PUZZLE,
                )
                session.add(round)
                await session.flush()
                await session.execute(
                    insert(Post), [posts.row(round, Purpose.REMINDER, now, row.user_id)]
                )
    return True


async def _asked_in(session: AsyncSession, user_id: int) -> dict[int, Schedule | None]:
    """The servers that they want reminders from, each with its schedule of Today."""
    posting = Schedule.is_today & (Schedule.state != State.REMOVED)
    asked = (
        select(Server.id, Schedule)
        .join(Member, Member.server_id == Server.id)
        .outerjoin(Schedule, (Schedule.server_id == Server.id) & posting)
        .where(Member.user_id == user_id, Member.reminded_in.is_not(None), Server.left_at.is_(None))
    )
    return dict((await session.execute(asked.order_by(Server.id))).all())


async def _reminder_from(
    session: AsyncSession, user_id: int, asked: dict[int, Schedule | None], number: int
) -> int | None:
    """One server, however many they have asked."""
    lately = StoredRun.user_id == user_id, StoredRun.number.between(number - _LATELY, number)
    scores = dict(
        (await session.execute(select(StoredRun.number, StoredRun.score).where(*lately))).all()
    )
    wanting = (
        server_id
        for server_id, schedule in asked.items()
        if (day_scores.will_post(schedule, number) if schedule else scores)
    )
    return None if scores.get(number) else next(wanting, None)


async def locale_of(database: Database, server_id: int | None, user_id: int) -> str | None:
    async with database.read() as session:
        member = await session.get(Member, (server_id, user_id))
    return member.reminded_in if member else None


async def is_wanted(database: Database, round: Round, user_id: int) -> bool:
    if modes.of(round).series is Series.TODAY:
        run = await today.run_of(database, user_id, round.number)
        is_settled = bool(run and (run.score or run.at == len(run.legs)))
    else:
        solved = select(Play.solved_at).where(Play.round_id == round.id, Play.user_id == user_id)
        async with database.read() as session:
            is_settled = round.author_id == user_id or bool(await session.scalar(solved))
    return not is_settled and bool(await locale_of(database, round.server_id, user_id))


async def _choose(session: AsyncSession, server_id: int, user_id: int, locale: str | None) -> None:
    this = Member.server_id == server_id, Member.user_id == user_id
    await session.execute(update(Member).where(*this).values(reminded_in=locale))
