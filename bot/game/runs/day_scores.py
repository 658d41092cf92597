"""Counting a player's Today in each server that posts it, and that they have joined."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import Leaderboard
from bot.game.rounds import posts, rounds
from bot.game.runs.run import Run
from bot.game.scores import weeks
from bot.game.servers import members
from bot.game.servers.members import Gain, Player, Tally
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import DayScore, Member, Round, Schedule, Server, State


def will_post(schedule: Schedule, number: int) -> bool:
    return schedule.state == State.ACTIVE and schedule.posts_on(days.date_of(number))


async def keep(
    database: Database, session: AsyncSession, runs: Sequence[Run], now: int
) -> set[int]:
    """In the transaction that stores the runs. It returns the ids of those that count anywhere."""
    places, posted = await _places(session, runs, now)
    if not places:
        return set()
    held = select(DayScore).where(
        DayScore.server_id.in_({server_id for server_id, _ in places}),
        DayScore.number.in_({run.number for run in runs}),
        DayScore.user_id.in_({run.user_id for run in runs}),
    )
    scores = {(s.server_id, s.number, s.user_id): s for s in await session.scalars(held)}
    gains, changed = defaultdict[int, list[Gain]](list), set[tuple[int | None, int]]()
    for server_id, run in places:
        number, tally = run.number or 0, run.tally
        score = scores.get((server_id, number, run.user_id))
        before = Tally(score.points, score.solved, wrong=score.wrong) if score else Tally()
        if run.has_begun and (not score or tally != before):
            score = score or DayScore(server_id=server_id, number=number, user_id=run.user_id)
            score.points, score.solved, score.wrong = tally.points, tally.solved, tally.wrong
            session.add(score)
            gain = Gain(Player(run.user_id), Leaderboard.DAILIES, tally.since(before))
            gains[server_id].append(gain)
            changed.add((server_id, number))
    for server_id in sorted(gains):
        await members.credit(database, session, server_id, gains[server_id])
    await count_solvers(session, [r for r in posted if (r.server_id, r.number) in changed])
    for round in posted:  # a day's post counts its players, and the next has their results
        if any(round.server_id == id and round.number >= number for id, number in changed):
            await posts.recount(session, round, now)
    return {run.id for _, run in places}


async def count_solvers(session: AsyncSession, posted: Sequence[Round]) -> None:
    if not posted:
        return
    counting = (
        select(DayScore.server_id, DayScore.number, func.count())
        .where(DayScore.server_id.in_({round.server_id for round in posted}))
        .where(DayScore.number.in_({round.number for round in posted}), DayScore.solved > 0)
        .group_by(DayScore.server_id, DayScore.number)
    )
    counts = {(id, number): count for id, number, count in await session.execute(counting)}
    for round in posted:
        round.solvers = counts.get((round.server_id or 0, round.number), 0)


async def _places(
    session: AsyncSession, runs: Sequence[Run], now: int
) -> tuple[list[tuple[int, Run]], Sequence[Round]]:
    """Each server that a run counts in, with the run; and those servers' latest posts.

    A day that was posted counts whatever has become of its schedule.
    """
    theirs = defaultdict[int, list[Run]](list)
    for run in runs:
        theirs[run.user_id].append(run)
    having_joined = Member.user_id.in_(theirs), Member.joined_day > 0
    joining = select(Member.user_id, Member.joined_day, Server).join(Server).where(*having_joined)
    if not (joined := (await session.execute(joining)).all()):
        return [], []
    ids = {server.id for *_, server in joined}
    posting = select(Schedule).where(Schedule.server_id.in_(ids), Schedule.is_today)
    # Held, or a day could be posted meanwhile with a count that leaves these out.
    schedules = await session.scalars(posting.order_by(Schedule.id).with_for_update(read=True))
    numbers = {run.number or 0 for run in runs}
    counted = {(s.server_id, n) for s in schedules for n in numbers if will_post(s, n)}
    posted = (await session.scalars(rounds.of_today(ids, now))).all()
    counted |= {(round.server_id or 0, round.number) for round in posted}
    places = [
        (server.id, run)
        for user_id, joined_day, server in joined
        for run in theirs[user_id]
        if (server.id, number := run.number or 0) in counted
        and number >= (joined_day or 0)
        and weeks.start_of(server, number) >= (server.recapped_until or 0)
    ]
    return places, posted
