"""The refusals that are no fault of what was typed."""

import logging
import secrets

from solver.results import Refusal

log = logging.getLogger(__name__)


class Busy(Refusal):
    """A queue is full, or a job ran past its deadline."""


class TooFast(Refusal):
    """A player has met the cooldown."""


class Restarting(Refusal):
    """The bot is stopping, or has not yet heard of this server since it started."""


class Incident(Refusal):
    """A fault of the bot's own."""


def as_refusal(error: Exception) -> Refusal:
    """Anything unexpected is logged, under an id that the user is given."""
    if isinstance(error, Refusal):
        return error
    incident = secrets.token_hex(4)
    log.error("Incident %s", incident, exc_info=error)
    return Incident("incident", id=incident)
