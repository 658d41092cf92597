"""How a server's players did in Today. The clock ranks nothing, since the puzzles are public."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import func, select

from bot.game.modes import IS_TODAYS
from bot.game.rounds.scoring import places
from bot.game.runs import runs
from bot.game.runs.run import Run
from bot.game.scores import streaks
from bot.game.servers.members import STILL_JOINED, Player
from bot.store.database import Database
from bot.store.models import DayScore, Member, Round, StoredRun

_NAMED = 30  # in a post


class Finisher(NamedTuple):
    place: int
    player: Player
    runs: list[Run]  # as far as they were played in time


class Morning(NamedTuple):
    """What a schedule's post of Today tells."""

    players: int  # of its own day
    streak: int
    number: int  # of the day that was posted before it
    best: list[Finisher]  # of that day
    others: int


async def table(database: Database, server_id: int, numbers: range) -> list[Finisher]:
    """Of those who have joined, wherever they played, and whether or not it earns points.

    The most solved come first, then the fewest hints, then the fewest wrong answers.
    """
    here = Member.server_id == server_id, Member.joined_day <= StoredRun.number
    played = (
        select(StoredRun, Member.name)
        .join(Member, Member.user_id == StoredRun.user_id)
        .where(*here, StoredRun.number.between(numbers[0], numbers[-1]))
    )
    theirs = defaultdict[Player, list[Run]](list)
    async with database.read() as session:
        for stored, name in await session.execute(played):
            if (run := runs.read(stored).in_time).at:
                theirs[Player(run.user_id, name)].append(run)

    def rank_key(player: Player) -> tuple[int, ...]:
        each = ((-run.score, run.hints, run.tally.wrong) for run in theirs[player])
        return tuple(map(sum, zip(*each, strict=True)))

    in_order = sorted(theirs, key=lambda player: (rank_key(player), player.id))
    ranked = zip(places(map(rank_key, in_order)), in_order, strict=True)
    return [Finisher(place, player, theirs[player]) for place, player in ranked]


async def scored(
    database: Database, server_id: int, number: int, most: int | None = None
) -> list[Finisher]:
    """By the points that the day earned them there, and then the fewest wrong answers."""
    its_run = (StoredRun.user_id == DayScore.user_id) & (StoredRun.number == number)
    best = (
        select(StoredRun, Member.name, DayScore.points, DayScore.wrong)
        .select_from(DayScore)
        .join(Member, STILL_JOINED)
        .join(StoredRun, its_run)
        .where(DayScore.server_id == server_id, DayScore.number == number)
        .order_by(DayScore.points.desc(), DayScore.wrong, DayScore.user_id)
    )
    async with database.read() as session:
        rows = (await session.execute(best.limit(most))).all()
    ranked = zip(places((points, wrong) for *_, points, wrong in rows), rows, strict=True)
    return [
        Finisher(place, Player(stored.user_id, name), [runs.read(stored).in_time])
        for place, (stored, name, *_) in ranked
    ]


async def morning(database: Database, round: Round, now: int) -> Morning:
    players, number, before = await database.pooled(_counts, round)
    if not before:  # as in most of a crowd of quiet servers
        return Morning(players, 0, number, [], 0)
    best = await scored(database, round.server_id or 0, number, _NAMED)
    streak = await streaks.streak(database, round.schedule_id or 0, None, now)
    return Morning(players, streak.length, number, best, max(before - _NAMED, 0))


async def _counts(database: Database, rounds: list[Round]) -> list[tuple[int, int, int]]:
    """For each: its players; and the day that was posted before it, with that one's players."""
    first = min(round.day or 0 for round in rounds) - 7
    posted = select(Round.schedule_id, Round.number).where(
        Round.schedule_id.in_({round.schedule_id for round in rounds}),
        Round.day >= first,
        IS_TODAYS,
    )
    played = (
        select(DayScore.server_id, DayScore.number, func.count())
        .where(DayScore.server_id.in_({round.server_id for round in rounds}))
        .group_by(DayScore.server_id, DayScore.number)
    )
    numbers = defaultdict[int | None, list[int]](list)
    async with database.read() as session:
        for schedule_id, number in await session.execute(posted):
            numbers[schedule_id].append(number)
        befores = [
            max(
                (n for n in numbers[round.schedule_id] if n < round.number),
                default=round.number - 1,
            )
            for round in rounds
        ]
        wanted = DayScore.number.in_({*befores, *(round.number for round in rounds)})
        counts = {(id, n): count for id, n, count in await session.execute(played.where(wanted))}
    return [
        (counts.get((id := round.server_id or 0, round.number), 0), n, counts.get((id, n), 0))
        for round, n in zip(rounds, befores, strict=True)
    ]
