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
    try:
        return read(json.loads(urlsafe_b64decode(request.cookies[name] + "==")))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def keep(response: web.StreamResponse, name: str, value: object) -> None:
    """It is sent to the page of that name alone."""
    text = urlsafe_b64encode(json.dumps(value, separators=(",", ":")).encode()).decode().rstrip("=")
    response.set_cookie(
        name, text, path=f"/{name}", max_age=_LONGEST, samesite="Lax", httponly=True
    )
