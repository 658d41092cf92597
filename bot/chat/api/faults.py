"""Discord's refusals, sorted into those that pass and those that do not."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.api import permissions
from bot.game.delivery.courier import Lost, Postponed
from bot.game.rounds.posts import CHANNEL_GONE
from bot.game.servers import servers

log = logging.getLogger(__name__)

DIRECT_MESSAGES_CLOSED = "no-direct-messages"

_NOT_DISCORDS_OWN = {0, 40333}  # a proxy or Cloudflare stood in the way
_FAULTS = {
    10003: CHANNEL_GONE,
    10004: servers.REMOVED,
    40066: permissions.NO_FREE_TAG,
    40067: permissions.NO_FREE_TAG,
    50007: DIRECT_MESSAGES_CLOSED,
    50083: permissions.THREAD_LOCKED,
    50278: DIRECT_MESSAGES_CLOSED,  # they share no server with the bot
    60003: permissions.TWO_FACTOR,
    160005: permissions.THREAD_LOCKED,
}


@contextmanager
def sorting_faults(*done: int) -> Iterator[None]:
    """Tell apart refusals that would only be repeated: enough of those earn a ban.

    The codes in `done` say that it had been done already, or need not be.
    """
    try:
        yield
    except discord.RateLimited as error:
        raise Postponed(error.retry_after) from error
    except discord.HTTPException as error:
        if error.code in done:
            return
        if (
            error.status in {401, 408, 429}
            or error.status >= 500
            or error.code in _NOT_DISCORDS_OWN
        ):
            raise
        by_status = {403: permissions.NO_ACCESS, 404: CHANNEL_GONE}
        if not (fault := _FAULTS.get(error.code) or by_status.get(error.status)):
            log.error("Discord refused a post: %s", error)
        raise Lost(fault or permissions.REFUSED) from error
