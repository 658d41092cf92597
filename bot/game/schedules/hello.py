"""The first puzzle that a new server gets, with the offer of a schedule."""

from sqlalchemy import insert

from bot.game import modes
from bot.game.rounds import posts
from bot.game.rounds.dealing import Dealt
from bot.game.servers import servers
from bot.store.database import Database
from bot.store.models import Post, Purpose, Round


async def greet(
    database: Database, server_id: int, channel_id: int, dealt: Dealt, now: int
) -> None:
    """Once, however often the bot is added."""
    round = Round(
        mode=modes.HELLO.stored_as,
        server_id=server_id,
        channel_id=channel_id,
        opens_at=now,
        closes_at=now,
        **dealt._asdict(),
    )
    async with database.write() as session:
        server = await servers.lock(database, session, server_id)
        if not server.greeted:
            server.greeted = True
            session.add(round)
            await session.flush()
            await session.execute(insert(Post), [posts.row(round, Purpose.HELLO, round.opens_at)])
