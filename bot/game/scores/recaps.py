"""What a week came to: its winners, streaks, hardest puzzle and rarest answer."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update

from bot.clock import DAY
from bot.game.modes import IS_TODAYS
from bot.game.rounds import spoilers
from bot.game.scores import day_streaks, leaderboard, streaks, weeks
from bot.game.scores.leaderboard import Period, Standing
from bot.game.servers import calendars, members
from bot.game.servers.members import STILL_JOINED, Player
from bot.puzzles import days
from bot.store.database import Database
from bot.store.models import Answer, DayScore, Member, Play, Round, Server, StoredCalendar

_PLACES, _NAMES = 3, 10  # it names those in the top places, up to so many
_WINNERS = 200  # at most, however many tie
_STREAKS_NAMED, _STREAKS_COMPARED = 3, 100


class Rarity(NamedTuple):
    round: Round
    idea: str
    finders: int
    first: Player


class HardestDay(NamedTuple):
    number: int
    solved: int  # puzzles
    players: int


class Recap(NamedTuple):
    """Its winners are the server's. The rest is of one channel, which may be private."""

    week: range  # by the calendar
    named: list[Standing]
    unnamed_winners: int
    players: int
    streaks: list[tuple[Player, int]]
    solvers: list[int]  # of each of its posts
    hardest: Round | None
    hardest_day: HardestDay | None
    rarest: Rarity | None


async def of_week(database: Database, server: Server, last: Round, now: int) -> Recap:
    week = weeks.week_of(server, weeks.counted_at(server, last))
    numbers, here = weeks.days_of_week(server, week), Round.channel_id == last.channel_id
    of_days = (
        Round.server_id == server.id,
        Round.closes_at.between(week.start - 7 * DAY, week.stop + 7 * DAY),  # to use the index
        Round.number.between(numbers[0], numbers[-1]),
        IS_TODAYS,
    )
    async with database.read() as session:
        in_order = select(Round).where(here).order_by(Round.opens_at)
        posted = list(await session.scalars(in_order.where(*of_days)))
        rounds = list(await session.scalars(in_order.where(*weeks.dailies_in(server.id, week))))
    top = await _top(database, server, last)
    placed = [standing for standing in top.standings if standing.place <= _PLACES]
    fair = [round for round in rounds if not round.excused] or rounds
    tellable = [r for r in rounds if not await spoilers.hidden_until(database, r, now)]
    held = await _streaks_in(database, rounds, now)
    held += await _day_streaks(database, server.id, numbers) if posted else []
    monday = weeks.midnight(server, weeks.monday_of(server, week.start))
    return Recap(
        range(monday, monday + 7 * DAY),
        placed[:_NAMES],
        sum(standing.place == 1 for standing in placed[_NAMES:]),
        top.players,
        await _longest(database, server.id, held),
        [round.solvers for round in sorted(rounds + posted, key=lambda round: round.opens_at)],
        min(fair, key=lambda round: (round.solvers, -round.score), default=None),
        await _hardest_day(database, server.id, numbers) if posted else None,
        await _rarest(database, tellable),
    )


async def role_changes(
    database: Database, server: Server, last: Round
) -> tuple[dict[int, int], set[int]]:
    """Who is to lose which role, and who is to have the winners'."""
    top = (await _top(database, server, last)).standings
    winners = {line.player.id for line in top if line.place == 1}
    holders = select(Member).where(Member.server_id == server.id, Member.role_id > 0)
    async with database.read() as session:
        held = {m.user_id: m.role_id for m in await session.scalars(holders) if m.role_id}
    keepers = {id for id in winners if held.get(id) == server.winner_role_id}
    return {id: role for id, role in held.items() if id not in keepers}, winners


async def note_role(database: Database, server_id: int, user_id: int, role_id: int | None) -> bool:
    """False if the member has been forgotten."""
    this = Member.server_id == server_id, Member.user_id == user_id
    async with database.write() as session:
        noting = update(Member).where(*this).values(role_id=role_id)
        return bool((await (await session.connection()).execute(noting)).rowcount)


async def _top(database: Database, server: Server, last: Round) -> leaderboard.Page:
    rows = range(_WINNERS)
    return await leaderboard.page(
        database, server, Period.WEEK, None, rows, weeks.counted_at(server, last)
    )


async def _streaks_in(
    database: Database, rounds: Sequence[Round], now: int
) -> list[tuple[int, int]]:
    """Each with its player. Only those who solved the most of the week can hold the longest."""
    solves = Play.round_id.in_([round.id for round in rounds]), Play.solved_at.is_not(None)
    keenest = (
        select(Play.user_id, Round.schedule_id)
        .join(Round)
        .join(Member, (Member.server_id == Round.server_id) & (Member.user_id == Play.user_id))
        .where(*solves)
        .group_by(Play.user_id, Round.schedule_id)
        .order_by(func.count().desc(), func.max(Member.solved).desc(), Play.user_id)
    )
    async with database.read() as session:
        pairs = (await session.execute(keenest.limit(_STREAKS_COMPARED))).all()
    found = await asyncio.gather(*(streaks.streak(database, s or 0, id, now) for id, s in pairs))
    return [(streak.length, user_id) for streak, (user_id, _) in zip(found, pairs, strict=True)]


async def _day_streaks(database: Database, server_id: int, numbers: range) -> list[tuple[int, int]]:
    """The same, of Today."""
    keenest = (
        select(StoredCalendar)
        .join(DayScore, DayScore.user_id == StoredCalendar.user_id)
        .join(Member, STILL_JOINED)
        .where(DayScore.server_id == server_id, DayScore.number.between(numbers[0], numbers[-1]))
        .where(DayScore.solved > 0)
        .group_by(StoredCalendar.user_id)
        .order_by(func.count().desc(), func.max(Member.solved).desc(), StoredCalendar.user_id)
    )
    async with database.read() as session:
        rows = list(await session.scalars(keenest.limit(_STREAKS_COMPARED)))
    found = []
    for row in rows:
        streak = await day_streaks.streak(database, row.user_id, calendars.read(row), numbers[-1])
        found.append((streak.length, row.user_id))
    return found


async def _longest(
    database: Database, server_id: int, held: list[tuple[int, int]]
) -> list[tuple[Player, int]]:
    best: dict[int, int] = {}
    for length, user_id in sorted(held, key=lambda pair: -pair[0]):
        if length > 1 and len(best) < _STREAKS_NAMED:
            best.setdefault(user_id, length)
    players = await members.named(database, server_id, best)
    return [(players[user_id], length) for user_id, length in best.items()]


async def _hardest_day(database: Database, server_id: int, numbers: range) -> HardestDay | None:
    """None if every puzzle was solved by everybody who played."""
    played = (
        select(DayScore.number, func.sum(DayScore.solved), func.count())
        .where(DayScore.server_id == server_id, DayScore.number.between(numbers[0], numbers[-1]))
        .group_by(DayScore.number)
    )
    async with database.read() as session:
        found = [HardestDay(*map(int, row)) for row in await session.execute(played)]
    missed = (day for day in found if day.solved < days.PUZZLES * day.players)
    return min(missed, key=lambda day: (day.solved / day.players, -day.number), default=None)


async def _rarest(database: Database, rounds: Sequence[Round]) -> Rarity | None:
    """The answer that the smallest share of its round's solvers found."""
    by_id = {round.id: round for round in rounds}
    found = (
        select(Play.round_id, Answer.idea, func.count(), func.min(Answer.id))
        .join(Answer)
        .where(Play.round_id.in_(by_id))
        .group_by(Play.round_id, Answer.idea)
    )
    async with database.read() as session:
        if not (rows := (await session.execute(found)).all()):
            return None
        round_id, idea, count, first = min(
            rows, key=lambda r: (r[2] / max(by_id[r[0]].solvers, 1), r[2], r[3])
        )
        if count == by_id[round_id].solvers > 1:  # everyone agreed, in every round
            return None
        finder = select(Play.user_id).join(Answer).where(Answer.id == first)
        user_id = await session.scalar(finder) or 0
    players = await members.named(database, rounds[0].server_id, [user_id])
    return Rarity(by_id[round_id], idea, count, players[user_id])
