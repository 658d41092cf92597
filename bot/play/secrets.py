"""The puzzles that one person must not be shown an answer to. Every door that solves asks here."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.game import modes, unfinished
from bot.game.rounds import rounds
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.servers import calendars
from bot.play.server_cache import ServerCache
from bot.play.view import puzzle_in
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.workers.pool import Workers
from solver import BadInput

log = logging.getLogger(__name__)

OPEN_CHALLENGE = "open-challenge"


class Secret(NamedTuple):
    puzzle: Puzzle
    reason: str  # of the refusal


def guard(secrets: Iterable[Secret], asked: Puzzle) -> None:
    """Refuse to solve a puzzle, or to hint at it or judge it, if that would spoil any."""
    for puzzle, reason in secrets:
        if asked.gives_away(puzzle):
            raise BadInput(reason)


async def guard_reply(workers: Workers, secrets: Iterable[Secret], reply: Reply) -> None:
    """It may answer more than was asked, as with the nearest value or a part of a longer sum."""
    for puzzle, reason in secrets:
        if await puzzle.is_answered_in(workers, reply):
            raise BadInput(reason)


def spoils_any(secrets: Sequence[Secret], answered: Iterable[Puzzle]) -> bool:
    """Of an answer key."""
    return any(puzzle.gives_away(secret) for puzzle in answered for secret, _ in secrets)


async def kept_from(
    database: Database, cache: ServerCache, user_id: int, server_id: int | None, now: int
) -> list[Secret]:
    """The open rounds of the server that they are in, and what they have yet to finish."""
    cached = await cache.at(server_id, now)
    found = [
        Secret(puzzle, "open-round" if modes.of(round).is_protected else OPEN_CHALLENGE)
        for puzzle, round in cached.running
        if not rounds.is_over(round, now)
    ]
    try:
        held = await unfinished.of(database, user_id, now)
        found += (Secret(puzzle_of(*each), "open-round") for each in held.puzzles)
        found += (secret for run in held.runs for secret in _unfinished(run))
        for round in cached.todays_posts:  # whose puzzle is in plain sight before they begin
            is_live = now < calendars.live_until(round.number)
            if is_live and not await database.pooled(today.begun, (user_id, round.number)):
                found.append(Secret(puzzle_in(round), "still-to-play"))
    except Exception as error:  # solving does not need the database, so it goes on without
        log.warning("Could not read what a player has yet to finish: %r", error)
    return sorted(found, key=lambda secret: secret.reason == OPEN_CHALLENGE)


def _unfinished(run: Run) -> Iterator[Secret]:
    """A sprint's later puzzles are known to nobody, but a day's are public."""
    count = int(run.has_begun) if run.rules.is_endless else None
    reason = "against-the-clock" if run.rules.limit_seconds else "still-to-play"
    for dealt, _ in run.legs[run.at :][:count]:
        yield Secret(puzzle_of(dealt.kind, dealt.puzzle), reason)
