"""Links that let a player into one round on the page. Each player has their own key."""

import hmac
import re
import secrets
from typing import NamedTuple

from bot.game import rounds
from bot.game.schedules.timing import HOUR
from bot.store.database import Database
from bot.store.models import LinkKey
from solver import BadInput

LIFETIME = 2 * HOUR


class Seat(NamedTuple):
    """Who plays which round, however they proved it."""

    user_id: int
    round_id: int


async def sign(database: Database, seat: Seat, now: int) -> str:
    fresh = database.insert(LinkKey).values(user_id=seat.user_id, key=secrets.token_hex(32))
    async with database.write() as session:
        await session.execute(fresh.on_conflict_do_nothing())
        key = (await session.get_one(LinkKey, seat.user_id)).key
    return await _signed(database, key, seat, now + LIFETIME)


async def verify(database: Database, token: str, now: int) -> Seat:
    if parts := re.fullmatch(r"(\d{1,19})\.(\d{1,18})\.(\d{1,12})\.[0-9a-f]{32}", token, re.ASCII):
        user_id, round_id, expires_at = map(int, parts.groups())
        async with database.read() as session:
            held = await session.get(LinkKey, user_id) if user_id < 2**63 else None
        if held and now < expires_at:
            seat = Seat(user_id, round_id)
            if hmac.compare_digest(await _signed(database, held.key, seat, expires_at), token):
                return seat
    raise BadInput("link-ended")


async def _signed(database: Database, key: str, seat: Seat, expires_at: int) -> str:
    """The signature covers the round's stamp, so it fits no later round that has the same id."""
    round = await rounds.get(database, seat.round_id)
    signed = f"{seat.user_id}.{round.ref if round else seat.round_id}.{expires_at}"
    signature = hmac.digest(key.encode(), signed.encode(), "sha256").hex()[:32]
    return f"{seat.user_id}.{seat.round_id}.{expires_at}.{signature}"
