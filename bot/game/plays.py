"""What a player does in a round. The daily, practice and races all come through here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import jobs, posts, races
from bot.game.rounds import is_over
from bot.store.database import Database
from bot.store.models import Answer, Mode, Play, Round
from bot.workers.pool import Lane, Workers
from solver import BadInput, Hint, Verdict


class Attempt(NamedTuple):
    """With no `play`, the round was over and nothing was stored."""

    verdict: Verdict
    play: Play | None = None
    first: bool = False  # this answer solved the round
    repeat: bool = False  # its idea was already found
    found: frozenset[str] = frozenset()


class Hints(NamedTuple):
    given: list[Hint]
    total: int
    charged: bool


async def answer(
    database: Database, workers: Workers, held: Round, user_id: int, typed: str, now: int
) -> Attempt:
    verdict, idea = await workers.run(Lane.QUICK, jobs.judge, held.kind, held.puzzle, typed)
    async with _turn(database, held, user_id, now) as (session, round, play):
        if play is None or play.gave_up_at:
            return Attempt(verdict)
        first = idea is not None and not play.solved_at
        play.tries += not play.solved_at
        if idea is None:
            return Attempt(verdict, play)
        found = (
            set()
            if first
            else set(await session.scalars(select(Answer.idea).where(Answer.play_id == play.id)))
        )
        if first:
            play.solved_at = now
            await session.flush()
            if round.mode == Mode.RACE:
                await races.taken(session, round, now)
            elif round.mode == Mode.DAILY:
                await posts.recount(session, round, now)
        if idea not in found:
            session.add(Answer(play_id=play.id, idea=idea, text=verdict.answer))
        return Attempt(verdict, play, first, idea in found, frozenset({*found, idea}))


async def hint(
    database: Database, workers: Workers, held: Round, user_id: int, seen: int, now: int
) -> Hints:
    """The rung after the first `seen`, so that a double click is charged once."""
    if held.mode == Mode.RACE:
        raise BadInput("no-race-hints")
    ladder = await workers.run(Lane.QUICK, jobs.hints, held.kind, held.puzzle)
    rungs = min(seen + 1, len(ladder))
    async with _turn(database, held, user_id, now) as (_, _, play):
        if play is None or play.solved_at or play.gave_up_at:
            return Hints(ladder[:rungs], len(ladder), charged=False)
        play.hints = max(play.hints, rungs)
        return Hints(ladder[: play.hints], len(ladder), charged=True)


async def give_up(database: Database, held: Round, user_id: int, now: int) -> None:
    if held.mode != Mode.PRACTICE:
        raise BadInput("bad-code")
    async with _turn(database, held, user_id, now) as (_, _, play):
        if play:
            play.gave_up_at = play.gave_up_at or now


async def of_player(database: Database, round: Round, user_id: int) -> Play | None:
    async with database.read() as session:
        return await _find(session, round, user_id)


@asynccontextmanager
async def _turn(
    database: Database, held: Round, user_id: int, now: int
) -> AsyncIterator[tuple[AsyncSession, Round, Play | None]]:
    """The round is locked, so two answers at once take turns. Once it is over there is no play."""
    async with database.write() as session:
        round = await session.get(Round, held.id, with_for_update=True)
        if round is None:
            raise BadInput("round-gone")
        play = None
        # An answer that waited for the lock may be older than the one that took the race's round.
        if not is_over(round, now) and not (
            round.mode == Mode.RACE and await races.is_taken(session, round)
        ):
            play = await _find(session, round, user_id)
            play = play or Play(
                round_id=round.id, user_id=user_id, server_id=round.server_id, tries=0, hints=0
            )
            session.add(play)
        yield session, round, play


async def _find(session: AsyncSession, round: Round, user_id: int) -> Play | None:
    return await session.scalar(
        select(Play).where(Play.round_id == round.id, Play.user_id == user_id)
    )
