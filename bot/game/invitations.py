"""Rounds that no schedule opens: a challenge, and the hello that a new server gets."""

from typing import NamedTuple

from sqlalchemy import insert, select

from bot.game import duels, modes, remnants, servers
from bot.game.dealing import Dealt
from bot.game.delivery import posts
from bot.store.database import Database
from bot.store.models import Post, Purpose, Round
from solver import BadInput

MAX_CHALLENGES = 3  # that one player has open in a server


class Place(NamedTuple):
    server_id: int
    channel_id: int
    locale: str | None = None


async def challenge(
    database: Database,
    place: Place,
    dealt: Dealt,
    author_id: int,
    opponent_id: int | None,
    span: range,
) -> None:
    """With an opponent, it is a duel."""
    round = _round(modes.DUEL if opponent_id else modes.CHALLENGE, place, dealt, span)
    round.author_id, round.opponent_id = author_id, opponent_id
    running = select(Round).where(
        Round.server_id == place.server_id, modes.STANDS_ALONE, Round.closes_at > span.start
    )
    async with database.write() as session:
        await servers.lock(database, session, place.server_id)
        posed = list(await session.scalars(running))
        forgotten = await remnants.of(session, [(other, author_id) for other in posed])
        codes = [
            r.puzzle for r in posed if r.author_id == author_id or (r.id, author_id) in forgotten
        ]
        if round.puzzle in codes:
            raise BadInput("already-posed")
        if len(codes) >= MAX_CHALLENGES:
            raise BadInput("too-many-challenges", limit=MAX_CHALLENGES)
        if opponent_id:
            await duels.ping(database, session, author_id, opponent_id, span.start)
        session.add(round)
        await session.flush()
        await session.execute(insert(Post), posts.planned(round))


async def greet(database: Database, place: Place, dealt: Dealt, now: int) -> None:
    """Once, however often the bot is added."""
    round = _round(modes.HELLO, place, dealt, range(now, now))
    async with database.write() as session:
        server = await servers.lock(database, session, place.server_id)
        if not server.greeted:
            server.greeted = True
            session.add(round)
            await session.flush()
            await session.execute(insert(Post), [posts.row(round, Purpose.HELLO, round.opens_at)])


def _round(mode: modes.Mode, place: Place, dealt: Dealt, span: range) -> Round:
    times = {"opens_at": span.start, "closes_at": span.stop}
    return Round(mode=mode.name, **place._asdict(), **dealt._asdict(), **times)
