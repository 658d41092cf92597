"""A browser that holds a seat is kept from the same answers as its player is in Discord."""

from contextlib import suppress

from bot.fingerprint import fingerprint
from bot.game import links
from bot.game.links import Seat
from bot.play.bridge import BotBridge
from bot.play.secrets import Secret
from bot.web.request import BRIDGE, Request
from solver import BadInput

_PREFIX = "seated-"
_MOST = 10  # that are looked up for one request


async def cookie_for(bridge: BotBridge, seat: Seat) -> str:
    """The name of one that the whole site gets. A player's latest link in a server will do."""
    return _PREFIX + fingerprint(seat.user_id, await bridge.server_of(seat))[:12]


async def secrets_of(request: Request) -> list[Secret]:
    if not (bridge := request.raw.config_dict.get(BRIDGE)):
        return []
    now, found = request.now_ms() // 1000, list[Secret]()
    tokens = [token for name, token in request.raw.cookies.items() if name.startswith(_PREFIX)]
    for token in tokens[-_MOST:]:
        with suppress(BadInput):  # the link has ended
            found += await bridge.secrets(await links.verify(bridge.database, token, now), now)
    return found
