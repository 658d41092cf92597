"""Counting a player's Today in each server that posts it, and that they have joined."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import Select, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import IS_TODAYS, Leaderboard
from bot.game.rounds import posts
from bot.game.runs.run import Run
from bot.game.scores import weeks
from bot.game.servers import members
from bot.game.servers.members import Gain, Player, Tally
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import DayScore, Member, Round, Schedule, Server, State


def counts_on(schedule: Schedule, day: date) -> bool:
    """A day that was posted still counts after its schedule is paused or removed."""
    last_day = schedule.last_day or 0
    is_running = schedule.state == State.ACTIVE or day.toordinal() < last_day
    return day.toordinal() == last_day or (is_running and bool(schedule.days >> day.weekday() & 1))


async def keep(
    database: Database, session: AsyncSession, runs: Sequence[Run], now: int
) -> set[int]:
    """In the transaction that stores the runs. It returns the ids of those that count anywhere."""
    places = await _places(session, runs)
    if not places:
        return set()
    held = select(DayScore).where(
        DayScore.server_id.in_({server_id for server_id, _ in places}),
        DayScore.number.in_({run.number for run in runs}),
        DayScore.user_id.in_({run.user_id for run in runs}),
    )
    scores = {(s.server_id, s.number, s.user_id): s for s in await session.scalars(held)}
    gains, changed = defaultdict[int, list[Gain]](list), set[tuple[int, int]]()
    for (server_id, run), schedule_id in places.items():
        number, tally = run.number or 0, run.tally
        score = scores.get((server_id, number, run.user_id))
        before = Tally(score.points, score.solved, wrong=score.wrong) if score else Tally()
        if run.has_begun and (not score or tally != before):
            score = score or DayScore(server_id=server_id, number=number, user_id=run.user_id)
            score.points, score.solved, score.wrong = tally.points, tally.solved, tally.wrong
            session.add(score)
            gain = Gain(Player(run.user_id), Leaderboard.DAILIES, tally.since(before))
            gains[server_id].append(gain)
            changed.add((schedule_id, number))
    for server_id in sorted(gains):
        await members.credit(database, session, server_id, gains[server_id])
    for schedule_id, number in sorted(changed):
        await _recount(session, schedule_id, number, now)
    return {run.id for _, run in places}


async def count_solvers(session: AsyncSession, rounds: Sequence[Round]) -> None:
    """Of days that are being posted. Some may have played them already."""
    if rounds:
        counting = _solvers({r.server_id or 0 for r in rounds}, {r.number for r in rounds})
        counts = {(id, number): count for id, number, count in await session.execute(counting)}
        for round in rounds:
            round.solvers = counts.get((round.server_id or 0, round.number), 0)


def _solvers(server_ids: Collection[int], numbers: Collection[int]) -> Select[int, int, int]:
    return (
        select(DayScore.server_id, DayScore.number, func.count())
        .where(DayScore.server_id.in_(server_ids), DayScore.number.in_(numbers))
        .where(DayScore.solved > 0)
        .group_by(DayScore.server_id, DayScore.number)
    )


async def _places(session: AsyncSession, runs: Sequence[Run]) -> dict[tuple[int, Run], int]:
    """For each run and each server that it counts in, that server's schedule."""
    theirs = defaultdict[int, list[Run]](list)
    for run in runs:
        theirs[run.user_id].append(run)
    joined = (
        select(Member.user_id, Member.joined_day, Schedule, Server)
        .join(Server, Server.id == Member.server_id)
        .join(Schedule, Schedule.server_id == Server.id)
        .where(Member.user_id.in_(theirs), Member.joined_day > 0, Schedule.is_today)
        .order_by(Schedule.id)
    )
    return {
        (server.id, run): schedule.id
        for user_id, joined_day, schedule, server in await session.execute(joined)
        for run in theirs[user_id]
        if (number := run.number or 0) >= (joined_day or 0)
        and counts_on(schedule, days.date_of(number))
        and weeks.start_of(server, number) >= (server.recapped_until or 0)
    }


async def _recount(session: AsyncSession, schedule_id: int, number: int, now: int) -> None:
    """The day's post counts its players, and the next post has their results."""
    day = days.date_of(number).toordinal()
    posted = Round.schedule_id == schedule_id, Round.day.between(day, day + 7), IS_TODAYS
    for round in list(await session.scalars(select(Round).where(*posted).order_by(Round.day))):
        if round.day == day:
            await count_solvers(session, [round])
        await posts.recount(session, round, now)
