"""What each browser has lately been dealt, so that Next repeats none. It is only in memory."""

import secrets

from aiohttp import web

from bot.play.ledgers import History

_COOKIE, _ID_BYTES, _MOST_VISITORS = "visitor", 9, 200


class Visitors:
    def __init__(self) -> None:
        self._histories: dict[str, History] = {}  # the longest idle first

    def history(self, request: web.Request) -> History:
        """Those who bring no cookie share one."""
        visitor = request.cookies.get(_COOKIE, "")[: 2 * _ID_BYTES]
        self._histories[visitor] = history = self._histories.pop(visitor, History())
        if len(self._histories) > _MOST_VISITORS:
            del self._histories[next(iter(self._histories))]
        return history


def greet(request: web.Request, response: web.StreamResponse) -> None:
    if _COOKIE not in request.cookies:
        visitor = secrets.token_hex(_ID_BYTES)
        response.set_cookie(_COOKIE, visitor, path="/play", samesite="Lax", httponly=True)


VISITORS = web.AppKey("visitors", Visitors)
