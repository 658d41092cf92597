"""For an admin: who has missed dailies lately, and one member's results."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import case, func, select

from bot.game.modes import IS_SCHEDULED, IS_TODAYS
from bot.game.rounds.rounds import HAS_TRIED, latest_dailies
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.servers import calendars
from bot.game.servers.members import STILL_JOINED
from bot.store.database import Database
from bot.store.models import DayScore, Member, Play, Round

LATELY, REMEMBERED = 10, 60  # rounds of a channel


class Attendance(NamedTuple):
    """Of a member, in the latest rounds that they could have played."""

    rounds: int = 0
    tried: int = 0
    solved: int = 0

    @property
    def missed(self) -> int:
        return self.rounds - self.solved

    def plus(self, rounds: int, tried: int, solved: int) -> "Attendance":
        return Attendance(self.rounds + rounds, self.tried + tried, self.solved + solved)


class RoundResult(NamedTuple):
    round: Round
    play: Play | None


async def missing(
    database: Database, server_id: int, channel_ids: Collection[int], now: int
) -> dict[int, Attendance]:
    """By member, the most missed first.

    The bot is not told who is in a server. So it knows a channel's players by their having tried
    one of its rounds, and holds none against them from before their first.
    """
    records = defaultdict[int, Attendance](Attendance)
    async with database.read() as session:
        for channel_id in channel_ids:
            past = list(
                await session.scalars(latest_dailies(server_id, channel_id, now, REMEMBERED))
            )
            lately = past[:LATELY]
            is_late = Play.round_id.in_(round.id for round in lately)
            sums = func.count(case((is_late, 1))), func.count(case((is_late, Play.solved_at)))
            players = select(Play.user_id, func.min(Play.round_id), *sums).group_by(Play.user_id)
            theirs = players.where(Play.round_id.in_(round.id for round in past), HAS_TRIED)
            for user_id, first_id, tried, solved in await session.execute(theirs):
                due = sum(round.id >= first_id and round.author_id != user_id for round in lately)
                records[user_id] = records[user_id].plus(due, tried, solved)
    # A day can be missed only once it has ended everywhere.
    posted = await _posted_days(database, server_id, channel_ids)
    first_live = calendars.live(now).start
    ended = [number for number in posted if number < first_live]
    for user_id, scores in (await _solves(database, server_id, posted)).items():
        owed = [number for number in ended[:LATELY] if number >= min(scores)]
        begun = [scores[number] for number in owed if number in scores]
        records[user_id] = records[user_id].plus(len(owed), len(begun), sum(map(bool, begun)))
    in_order = sorted(records.items(), key=lambda each: (-each[1].missed, -each[1].tried, each[0]))
    return {user_id: record for user_id, record in in_order if record.missed}


async def results(
    database: Database, server_id: int, channel_ids: Collection[int], user_id: int
) -> list[RoundResult]:
    """The latest dailies, the newest first, since the first of them that the member tried."""
    theirs = (Play.round_id == Round.id) & (Play.user_id == user_id) & HAS_TRIED
    latest = (
        select(Round, Play)
        .outerjoin(Play, theirs)
        .where(Round.server_id == server_id, IS_SCHEDULED, (Round.channel_id + 0).in_(channel_ids))
        .order_by(Round.closes_at.desc())
        .limit(REMEMBERED * len(channel_ids))
    )
    async with database.read() as session:
        found = [RoundResult(*row) for row in await session.execute(latest)]
    firsts = {round.channel_id: round.id for round, play in found if play}
    return [
        RoundResult(round, play)
        for round, play in sorted(found, key=lambda result: -result.round.opens_at)
        if play
        or (
            round.channel_id in firsts
            and round.id > firsts[round.channel_id]
            and not round.excused
            and round.author_id != user_id
        )
    ]


async def days(
    database: Database, server_id: int, channel_ids: Collection[int], user_id: int
) -> dict[int, Run | None]:
    """The same of Today, by day. Only the runs that counted in the server are given."""
    posted = await _posted_days(database, server_id, channel_ids)
    if not (scores := (await _solves(database, server_id, posted, user_id)).get(user_id)):
        return {}
    played = await today.runs_of(database, user_id, range(min(scores), max(scores) + 1))
    counted = {run.number: run.in_time for run in played if run.number in scores}
    return {number: counted.get(number) for number in posted if number >= min(scores)}


async def _posted_days(
    database: Database, server_id: int, channel_ids: Collection[int]
) -> list[int]:
    """The latest that had a fair run, the newest first."""
    latest = (
        select(Round.number)
        .where(Round.server_id == server_id, IS_TODAYS, ~Round.excused)
        .where((Round.channel_id + 0).in_(channel_ids))
        .order_by(Round.closes_at.desc())
    )
    async with database.read() as session:
        return list(dict.fromkeys(await session.scalars(latest.limit(REMEMBERED))))


async def _solves(
    database: Database, server_id: int, numbers: Collection[int], user_id: int | None = None
) -> dict[int, dict[int, int]]:
    """For each member who has joined Today, how many they solved on each day that they began."""
    scores = (
        select(DayScore.user_id, DayScore.number, DayScore.solved)
        .join(Member, STILL_JOINED)
        .where(DayScore.server_id == server_id, DayScore.number.in_(numbers))
    )
    if user_id:
        scores = scores.where(DayScore.user_id == user_id)
    found = defaultdict[int, dict[int, int]](dict)
    async with database.read() as session:
        for member_id, number, solved in await session.execute(scores):
            found[member_id][number] = solved
    return found
