"""A browser that holds a seat is kept from the same answers as its player is in Discord."""

from contextlib import suppress

from bot.game import links
from bot.game.links import Seat
from bot.game.remnants import mark
from bot.play.club import Club
from bot.play.secrets import Secret
from bot.web.request import CLUB, Request
from solver import BadInput

_PREFIX = "seated-"
_MOST = 10  # that are looked up for one request


async def cookie_for(club: Club, seat: Seat) -> str:
    """The name of one that the whole site gets. A player's latest link in a server will do."""
    return _PREFIX + mark(seat.user_id, await club.server_of(seat))[:12]


async def secrets_of(request: Request) -> list[Secret]:
    if not (club := request.raw.config_dict.get(CLUB)):
        return []
    now, found = request.now_ms() // 1000, list[Secret]()
    tokens = [token for name, token in request.raw.cookies.items() if name.startswith(_PREFIX)]
    for token in tokens[-_MOST:]:
        with suppress(BadInput):  # the link has ended
            found += await club.secrets(await links.verify(club.database, token, now), now)
    return found
