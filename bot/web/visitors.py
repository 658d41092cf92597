"""What each browser has lately played, under a random name in a cookie. It is only in memory."""

import secrets

from aiohttp import web

from bot.play.ledgers import History

_NAME_BYTES = 9


class Visitors:
    def __init__(self, cookie: str = "visitor", path: str = "/play", most: int = 200) -> None:
        self._cookie, self._path, self._most = cookie, path, most
        self._histories: dict[str, History] = {}  # the longest idle first

    def name(self, request: web.Request) -> str:
        return request.cookies.get(self._cookie, "")[: 2 * _NAME_BYTES]

    def new_name(self) -> str:
        return secrets.token_hex(_NAME_BYTES)

    def history(self, name: str) -> History:
        self._histories[name] = history = self._histories.pop(name, History())
        if len(self._histories) > self._most:
            del self._histories[next(iter(self._histories))]
        return history

    def greet(self, response: web.StreamResponse, name: str) -> None:
        response.set_cookie(self._cookie, name, path=self._path, samesite="Lax", httponly=True)


VISITORS = web.AppKey("visitors", Visitors)
