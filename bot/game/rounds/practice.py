"""A player's private rounds."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.models import Round

REMEMBERED = 1_000


async def past(database: Database, user_id: int) -> tuple[int, tuple[str, ...]]:
    """How many they have had, and the codes of the latest, oldest first."""
    latest = select(Round.puzzle, Round.number, Round.source_id).where(Round.owner_id == user_id)
    async with database.read() as session:
        rows = (await session.execute(latest.order_by(Round.id.desc()).limit(REMEMBERED))).all()
    count = next((row.number for row in rows if row.number and not row.source_id), 0)
    return count, tuple(row.puzzle for row in reversed(rows))


async def keep(database: Database, round: Round) -> None:
    async with database.write() as session:
        session.add(round)
