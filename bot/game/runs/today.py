"""Today: the same three puzzles for everyone, and a streak of its own."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import HOUR
from bot.fingerprint import fingerprint
from bot.game import modes
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.scoring import places
from bot.game.runs import runs
from bot.game.runs.run import Leg, Run
from bot.game.scores import streaks
from bot.game.scores.streaks import Event, Streak
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.game.servers.zones import date_in, zone
from bot.puzzles import days
from bot.puzzles.registry import VARIETY
from bot.store.database import Database
from bot.store.models import Day, Member, StoredRun
from bot.workers.pool import Lane, Workers
from solver import BadInput

_GRACE_SECONDS = HOUR  # after midnight, to finish what was begun before it
_LONGEST_DAY = 25 * HOUR + _GRACE_SECONDS  # when the clocks go back
_IS_TODAY = StoredRun.mode == modes.TODAY.stored_as


class Finisher(NamedTuple):
    place: int
    player: Player
    run: Run


def number_at(now: int, zone_name: str) -> int:
    if (number := days.number_of(date_in(zone_name, now))) < 1:
        raise BadInput("before-day-one", first=days.FIRST_DAY)
    return number


def open_at(now: int, zone_name: str) -> set[int]:
    """The days that somebody may be playing."""
    numbers = {days.number_of(date_in(zone_name, at)) for at in (now, now - _GRACE_SECONDS)}
    return {number for number in numbers if number > 0}


def ends_at(number: int, zone_name: str) -> int:
    return int(datetime.combine(days.date_of(number + 1), time(), zone(zone_name)).timestamp())


def deal(number: int) -> list[Dealt]:
    """A job for a worker."""
    graded = ((preset, puzzle.code, puzzle.grade()) for preset, puzzle in days.puzzles_of(number))
    return [Dealt(preset, code, it.level, it.score) for preset, code, it in graded if it]


async def puzzles(database: Database | None, workers: Workers, number: int) -> list[Dealt]:
    """With a database, as they were first dealt."""
    if not database:
        return await workers.urgent().run(Lane.DEALING, deal, number)
    if not (stored := await database.shared(as_stored, number)):
        fresh = database.insert(Day).values(
            number=number, puzzles=await puzzles(None, workers, number)
        )
        async with database.write() as session:
            await session.execute(fresh.on_conflict_do_nothing())
        stored = await as_stored(database, number)
    return stored


def new(number: int, dealt: Sequence[Dealt], zone_name: str, now: int) -> Run:
    closes_at = ends_at(number, zone_name) + _GRACE_SECONDS
    return Run(modes.TODAY, VARIETY, now, closes_at, tuple(map(Leg, dealt)), number)


async def begin(database: Database, run: Run) -> Run:
    """Or the one that the player has already begun that day."""
    if not (found := await run_of(database, run.user_id, run.number)):
        left = update(StoredRun).where(
            StoredRun.user_id == alias(run.user_id), StoredRun.number == run.number
        )
        async with database.write() as session:
            await session.execute(left.values(user_id=run.user_id, server_id=run.server_id))
            await runs.add(database, session, run)
        if not (found := await run_of(database, run.user_id, run.number)):
            raise BadInput("run-gone")
    return found


def alias(user_id: int) -> int:
    """A fingerprint, in the form of an id that nobody has."""
    return -int(fingerprint(modes.TODAY.called, user_id)[:15], 16)


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """A forgotten player's day waits under their alias, so that they cannot start it afresh."""
    theirs = StoredRun.user_id == user_id, _IS_TODAY
    lately = update(StoredRun).where(*theirs, StoredRun.opens_at > now - _LONGEST_DAY)
    await session.execute(lately.values(user_id=alias(user_id), server_id=None))


async def sweep(database: Database, now: int) -> None:
    is_left = (StoredRun.user_id < 0) & _IS_TODAY
    await database.sweep(StoredRun, is_left & (StoredRun.opens_at <= now - _LONGEST_DAY))


async def run_of(database: Database, user_id: int, number: int | None) -> Run | None:
    theirs = StoredRun.user_id == user_id, StoredRun.number == number
    return next(iter(await runs.find(database, *theirs)), None)


async def streak(database: Database, user_id: int, number: int) -> Streak:
    """As it stands on that day. A day counts once any of its puzzles is solved."""
    won = StoredRun.user_id == user_id, StoredRun.number <= number, StoredRun.score > 0
    async with database.read() as session:
        solved = {day or 0 for day in await session.scalars(select(StoredRun.number).where(*won))}

    def events() -> Iterator[Event]:
        for day in range(number - (number not in solved), min(solved, default=number) - 1, -1):
            yield Event.SOLVED if day in solved else Event.MISSED

    return streaks.whole(events())


async def quickest_ms(database: Database, user_id: int) -> int | None:
    """Of the days with every puzzle solved, and no hint."""
    played = await runs.find(database, StoredRun.user_id == user_id, _IS_TODAY, most=None)
    clean = (run for run in played if run.score == len(run.legs) and not run.hints)
    return min((run.took_ms for run in clean), default=None)


async def leaderboard(database: Database, server_id: int, number: int) -> list[Finisher]:
    """Those who have taken part in the server, wherever they played that day.

    The most solved come first, then the fewest hints, then the quickest.
    """

    def rank_key(run: Run) -> tuple[int, int, int]:
        return -run.score, run.hints, run.took_ms

    here = StoredRun.user_id.in_(select(Member.user_id).where(Member.server_id == server_id))
    played = await runs.find(database, here, StoredRun.number == number, most=None)
    in_order = sorted((run for run in played if run.at), key=rank_key)
    players = await members.named(database, server_id, [run.user_id for run in in_order])
    ranked = zip(places(map(rank_key, in_order)), in_order, strict=True)
    return [Finisher(place, players[run.user_id], run) for place, run in ranked]


async def as_stored(database: Database, number: int) -> list[Dealt]:
    async with database.read() as session:
        day = await session.get(Day, number)
    return [Dealt(*dealt) for dealt in day.puzzles] if day else []
