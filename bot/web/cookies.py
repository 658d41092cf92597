"""What a visitor's browser keeps for them, in a cookie. To alter it is to fool only themselves."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import Any, TypeVar

from aiohttp import web

from bot.clock import DAY

Value = TypeVar("Value")

_LONGEST = 400 * DAY  # that a browser allows; each game starts it again


def recall(request: web.Request, name: str, read: Callable[[Any], Value]) -> Value | None:
    """None unless `read` can make sense of it."""
    return decoded(request.cookies.get(name, ""), read)


def decoded(text: str, read: Callable[[Any], Value]) -> Value | None:
    try:
        return read(json.loads(urlsafe_b64decode(text + "==")))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def encoded(value: object) -> str:
    return urlsafe_b64encode(json.dumps(value, separators=(",", ":")).encode()).decode().rstrip("=")


def keep(
    response: web.StreamResponse, name: str, value: object, path: str = "", seconds: int = _LONGEST
) -> None:
    """It is sent only to that path, which unless given is the page of that name."""
    response.set_cookie(
        name,
        encoded(value),
        path=path or f"/{name}",
        max_age=seconds,
        samesite="Lax",
        httponly=True,
    )
