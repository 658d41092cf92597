"""Responses, shaped as Discord shapes them."""

import json
import math

from aiohttp import web


def reply(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body),
        status=status,
        headers={"Content-Type": "application/json", **headers},
    )


def refusal(status, code):
    return reply({"code": code, "message": "refused by the stand-in"}, status)


def rate_limited(seconds, *, everywhere=False):
    headers = {"Via": "1.1 stand-in", "Retry-After": str(math.ceil(seconds))}
    headers |= {"X-RateLimit-Global": "true"} if everywhere else {}
    return reply(
        {"retry_after": seconds, "global": everywhere, "message": "slow down"}, 429, **headers
    )
