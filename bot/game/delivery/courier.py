"""All that the game asks of Discord."""

from typing import Protocol

from bot.game.challenges.duels import DuelState
from bot.game.delivery.outbox import ClaimedPost
from bot.store.models import Schedule


class Lost(Exception):
    """A fault that trying again will not mend. Any other exception is taken to be passing."""

    def __init__(self, fault: str) -> None:
        self.fault = fault


class Postponed(Exception):
    """A passing fault that says how long to wait."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class NotYet(Postponed):
    """No fault: nothing was sent, and the post waits for its turn."""


class Courier(Protocol):
    async def send(self, claimed: ClaimedPost) -> int | None:
        """Send the post, and return its message's id if it makes one."""

    async def find(self, claimed: ClaimedPost) -> int | None:
        """The message that an earlier try made, if the channel's history shows one."""

    def is_public(self, claimed: ClaimedPost) -> bool:
        """Whether everyone in the server can see its channel."""

    def will_publish(self, claimed: ClaimedPost) -> bool:
        """Whether its channel has followers, to whom its round's posts are published."""

    async def publish(self, claimed: ClaimedPost) -> None:
        """It does nothing the second time."""

    async def warn(self, schedule: Schedule) -> None:
        """Tell an admin that a fault has paused the schedule."""

    async def close_invitation(self, state: DuelState) -> None:
        """Edit it, so that it says how the duel ended."""

    async def can_post(self, schedule: Schedule) -> bool | None:
        """As far as is known without a request; None if only trying would tell."""

    async def time(self) -> int | None:
        """Discord's own time, or None while players cannot get through to the bot."""
