"""Private rounds, on demand."""

import random

from sqlalchemy import select

from bot.game import jobs, rounds, standings
from bot.game.schedules import kind_for
from bot.game.scoring import level_for
from bot.store.database import Database
from bot.store.models import Mode, Round, Server
from bot.workers.pool import Lane, Workers
from solver import Level

_REMEMBERED = 1_000


async def start(
    database: Database,
    workers: Workers,
    server: Server,
    user_id: int,
    kind: str,
    level: Level | None,
    now: int,
) -> Round:
    """With no level given, it suits the player's rating."""
    past = (
        select(Round.puzzle, Round.number)
        .where(Round.owner_id == user_id)
        .order_by(Round.id.desc())
    )
    async with database.read() as session:
        recent = (await session.execute(past.limit(_REMEMBERED))).all()
    count = recent[0].number if recent else 0
    asked = {"owner_id": user_id, "asked_kind": kind, "asked_level": level}
    kind = kind_for(kind, count)
    level = level or level_for(await standings.rating(database, user_id, kind, now))
    # Giving up on a copy of the server's open round would spoil it.
    running = await rounds.open_in(database, server.id, now) if server.id else ()
    seen = *(row.puzzle for row in reversed(recent)), *(round.puzzle for round in running)
    dealt = await workers.run(
        Lane.DEALING, jobs.deal, kind, level, random.getrandbits(64), server.seven, seen
    )
    round = Round(mode=Mode.PRACTICE, number=count + 1, opens_at=now, **asked, **dealt._asdict())
    async with database.write() as session:
        session.add(round)
    return round
