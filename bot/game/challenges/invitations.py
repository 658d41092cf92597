"""A duel's invitation, in a server that has the bot. It is closed once the duel is over."""

from sqlalchemy import select, update

from bot.clock import DAY
from bot.game.challenges import duels
from bot.game.challenges.duels import DuelState
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import Duel

_AGAIN_SECONDS = 120  # nothing tells of a player who finishes on the page, or walks away
_AT_ONCE = 20


async def note(
    database: Database, duel: Duel, server_id: int, channel_id: int, message_id: int
) -> None:
    where = {"server_id": server_id, "channel_id": channel_id, "message_id": message_id}
    await _set(database, duel, **where, look_at=duel.opens_at)


async def plan_look(database: Database, duel: Duel, at: int) -> None:
    noted = update(Duel).where(Duel.id == duel.id, Duel.look_at.is_not(None))
    async with database.write() as session:
        await session.execute(noted.values(look_at=at))


async def claim_over(database: Database, shards: Shards, now: int) -> list[DuelState]:
    """Those whose duel is over. Each comes again, until it is `closed` or has failed for a day."""
    due = select(Duel).where(Duel.look_at <= now, shards.hold(Duel.server_id)).limit(_AT_ONCE)
    async with database.read() as session:
        found = list(await session.scalars(due))
    over = []
    for duel in found:
        state = await duels.state_of(database, duel, 1000 * now)
        is_over, begun = state.is_over(1000 * now), sum(r.has_begun for r in state.sides.values())
        may_end_soon = begun == 2 or now >= duel.closes_at
        await plan_look(database, duel, now + _AGAIN_SECONDS if may_end_soon else duel.closes_at)
        if is_over:
            over.append(state)
            if now > duel.closes_at + DAY:
                await closed(database, duel)
    return over


async def closed(database: Database, duel: Duel) -> None:
    await _set(database, duel, server_id=None, channel_id=None, message_id=None, look_at=None)


async def _set(database: Database, duel: Duel, **values: int | None) -> None:
    async with database.write() as session:
        await session.execute(update(Duel).where(Duel.id == duel.id).values(values))
