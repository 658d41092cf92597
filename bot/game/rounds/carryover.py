"""What a player brings to a round that has no play of theirs.

So neither `/forget-me` nor an admin's look at a coming puzzle is a way to start it afresh.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.fingerprint import fingerprint
from bot.game import modes
from bot.game.modes import Hinting
from bot.game.servers import servers
from bot.store.database import Database
from bot.store.models import Carryover, Play, Queued, Round, Schedule


class _Key(NamedTuple):
    server_id: int
    puzzle: str
    fingerprint: str


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """Of the open rounds that they had begun on, and of the puzzles that they set."""
    running = select(Round).where(Round.closes_at > now)
    at_stake = modes.where(lambda mode: mode.hints is Hinting.CHARGED)
    played = running.add_columns(Play).join(Play).where(Play.user_id == user_id, at_stake)
    for round, play in (await session.execute(played)).all():
        wrong = play.tries - bool(play.solved_at)
        if wrong or play.hints or play.seen_ms:
            carried = await _kept(session, _key(round, user_id))
            carried.tries, carried.hints, carried.hinted = wrong, play.hints, play.hinted
            carried.seen_ms = play.seen_ms
    their_own = running.where(Round.author_id == user_id, modes.where(lambda m: not m.author_plays))
    keys = [_key(round, user_id) for round in await session.scalars(their_own)]
    queued = select(Schedule.server_id, Queued.puzzle).join(Queued)
    for server_id, puzzle in await session.execute(queued.where(Queued.author_id == user_id)):
        keys.append(_coming(server_id, puzzle, user_id))
    for key in keys:
        (await _kept(session, key)).is_author = True


async def look_ahead(
    database: Database, schedule: Schedule, puzzles: Sequence[str], user_id: int, at_ms: int
) -> None:
    """An admin is shown coming puzzles, which starts their clock in each."""
    if schedule.clock:
        async with database.write() as session:
            await servers.lock(database, session, schedule.server_id)
            for puzzle in puzzles:
                carried = await _kept(session, _coming(schedule.server_id, puzzle, user_id))
                carried.seen_ms = carried.seen_ms or at_ms


async def of(
    session: AsyncSession, seats: Sequence[tuple[Round, int]]
) -> dict[tuple[int, int], Carryover]:
    """For these players in these rounds, by both their ids."""
    if not (server_ids := {round.server_id for round, _ in seats if round.server_id}):
        return {}
    puzzles = {round.puzzle for round, _ in seats}
    here = select(Carryover).where(
        Carryover.server_id.in_(server_ids), Carryover.puzzle.in_(puzzles)
    )
    left = {carried.fingerprint: carried for carried in await session.scalars(here)}
    fingerprints = {(round.id, id): _key(round, id).fingerprint for round, id in seats if left}
    return {seat: left[its] for seat, its in fingerprints.items() if its in left}


async def sweep(database: Database, now: int) -> None:
    in_use = exists().where(
        Round.server_id == Carryover.server_id,
        Round.closes_at > now,
        Round.puzzle == Carryover.puzzle,
    ) | exists().where(
        Schedule.server_id == Carryover.server_id,
        Queued.schedule_id == Schedule.id,
        Queued.puzzle == Carryover.puzzle,
    )
    in_use |= exists().where(
        Schedule.server_id == Carryover.server_id, Schedule.next_puzzle == Carryover.puzzle
    )
    await database.sweep(Carryover, ~in_use)


def _key(round: Round, user_id: int) -> _Key:
    """Not the round's id, which a queued puzzle lacks."""
    server_id, mode = round.server_id or 0, modes.of(round)
    return _Key(server_id, round.puzzle, fingerprint(server_id, mode.called, round.puzzle, user_id))


def _coming(server_id: int, puzzle: str, user_id: int) -> _Key:
    return _key(Round(mode=modes.DAILY.stored_as, server_id=server_id, puzzle=puzzle), user_id)


async def _kept(session: AsyncSession, key: _Key) -> Carryover:
    if not (carried := await session.get(Carryover, key._asdict())):
        carried = Carryover(**key._asdict(), tries=0, hints=0, hinted="", is_author=False)
        session.add(carried)
    return carried
