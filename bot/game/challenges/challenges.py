"""Opening a round of a member's own puzzle."""

from typing import NamedTuple

from sqlalchemy import insert, select

from bot.game import modes
from bot.game.challenges import pings
from bot.game.rounds import carryover, posts
from bot.game.rounds.dealing import Dealt
from bot.game.servers import servers
from bot.store.database import Database
from bot.store.models import Post, Round
from solver import BadInput

MAX_CHALLENGES = 3  # that one player has open in a server


class Where(NamedTuple):
    server_id: int
    channel_id: int
    locale: str | None = None


async def challenge(
    database: Database,
    where: Where,
    dealt: Dealt,
    author_id: int,
    opponent_id: int | None,
    span: range,
) -> None:
    """For the whole channel, or with an opponent for them alone."""
    mode = modes.DIRECT_CHALLENGE if opponent_id else modes.CHALLENGE
    round = Round(mode=mode.stored_as, **where._asdict(), **dealt._asdict())
    round.opens_at, round.closes_at = span.start, span.stop
    round.author_id, round.opponent_id = author_id, opponent_id
    running = select(Round).where(
        Round.server_id == where.server_id, modes.STANDS_ALONE, Round.closes_at > span.start
    )
    async with database.write() as session:
        await servers.lock(database, session, where.server_id)
        others = list(await session.scalars(running))
        forgotten = await carryover.of(session, [(other, author_id) for other in others])
        codes = [
            r.puzzle for r in others if r.author_id == author_id or (r.id, author_id) in forgotten
        ]
        if round.puzzle in codes:
            raise BadInput("already-posed")
        if len(codes) >= MAX_CHALLENGES:
            raise BadInput("too-many-challenges", limit=MAX_CHALLENGES)
        if opponent_id:
            await pings.ping(database, session, author_id, opponent_id, span.start)
        session.add(round)
        await session.flush()
        await session.execute(insert(Post), posts.planned(round))
