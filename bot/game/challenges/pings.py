"""Who may be challenged by name, and how often."""

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import HOUR
from bot.fingerprint import fingerprint
from bot.store.database import Database
from bot.store.models import Decliner, Ping
from solver import BadInput

PINGS_AN_HOUR = 3  # from one person to another, over all servers


async def ping(
    database: Database, session: AsyncSession, author_id: int, opponent_id: int, now: int
) -> None:
    """Count one, or refuse it."""
    if not await try_ping(database, session, author_id, opponent_id, now):
        raise BadInput("too-many-duels", limit=PINGS_AN_HOUR)


async def try_ping(
    database: Database, session: AsyncSession, author_id: int, opponent_id: int, now: int
) -> bool:
    """False if the hour's are used up."""
    if await session.get(Decliner, opponent_id):
        raise BadInput("duels-declined")
    connection = await session.connection()
    for turn in range(PINGS_AN_HOUR):
        fresh = database.insert(Ping).values(
            fingerprint=fingerprint(author_id, opponent_id, turn), at=now
        )
        claim = fresh.on_conflict_do_update(
            index_elements=[Ping.fingerprint], set_={"at": now}, where=Ping.at <= now - HOUR
        )
        if (await connection.execute(claim)).rowcount:
            return True
    return False


async def decline(database: Database, user_id: int) -> None:
    async with database.write() as session:
        await session.execute(
            database.insert(Decliner).values(user_id=user_id).on_conflict_do_nothing()
        )


async def allow(database: Database, user_id: int) -> None:
    async with database.write() as session:
        await session.execute(delete(Decliner).where(Decliner.user_id == user_id))


async def has_declined(database: Database, user_id: int) -> bool:
    async with database.read() as session:
        return bool(await session.get(Decliner, user_id))


async def sweep(database: Database, now: int) -> None:
    spent = ~Ping.at.between(now - HOUR + 1, now + HOUR)  # or noted by a clock that ran ahead
    await database.sweep(Ping, spent)
