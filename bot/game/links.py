"""Links that let a player into one round or run on the page. Each player has their own key."""

import hmac
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from bot.clock import HOUR
from bot.game.rounds import rounds
from bot.game.runs import runs
from bot.store.database import Database
from bot.store.models import LinkKey
from solver import BadInput

LIFETIME = 2 * HOUR

# The player, the board, its end, any name in Base64 and the signature.
_TOKEN = re.compile(r"(\d{1,19})\.(r?\d{1,18})\.(\d{1,12})(\.[-\w]+)?\.[0-9a-f]{32}", re.ASCII)


class Seat(NamedTuple):
    """Who plays which round, however they proved it."""

    user_id: int
    board: str  # a round's id, or r and a run's
    name: str = ""  # the player's, where they asked for the link

    @property
    def is_in_a_run(self) -> bool:
        return self.board.startswith("r")

    @property
    def board_id(self) -> int:
        return int(self.board.removeprefix("r"))


async def sign(database: Database, seat: Seat, now: int) -> str:
    fresh = database.insert(LinkKey).values(user_id=seat.user_id, key=secrets.token_hex(32))
    async with database.write() as session:
        await session.execute(fresh.on_conflict_do_nothing())
        key = (await session.get_one(LinkKey, seat.user_id)).key
    name = urlsafe_b64encode(seat.name.encode()).decode().rstrip("=")
    return await _signed(database, key, seat, f"{now + LIFETIME}{name and '.'}{name}")


async def verify(database: Database, token: str, now: int) -> Seat:
    if not (parts := _TOKEN.fullmatch(token)):
        raise BadInput("link-damaged")
    user_id, board, expires_at, name = parts.groups("")
    seat = Seat(int(user_id), board)
    async with database.read() as session:
        held = await session.get(LinkKey, seat.user_id) if seat.user_id < 2**63 else None
    if held and now < int(expires_at):
        signed = await _signed(database, held.key, seat, expires_at + name)
        if hmac.compare_digest(signed, token):
            return seat._replace(name=urlsafe_b64decode(f"{name[1:]}==").decode())
    raise BadInput("link-ended")


async def _signed(database: Database, key: str, seat: Seat, rest: str) -> str:
    """The signature covers the round's stamp, so it fits no later round that has the same id."""
    found = await (runs.get if seat.is_in_a_run else rounds.get)(database, seat.board_id)
    ref = "r" * seat.is_in_a_run + found.ref if found else seat.board
    signed = f"{seat.user_id}.{ref}.{rest}"
    signature = hmac.digest(key.encode(), signed.encode(), "sha256").hex()[:32]
    return f"{seat.user_id}.{seat.board}.{rest}.{signature}"
