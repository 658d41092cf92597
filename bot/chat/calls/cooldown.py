"""A polite limit for each player, so that one who hammers the bot slows nobody else."""

from collections import OrderedDict

BURST = 20  # then one a second


class Cooldown:
    def __init__(self) -> None:
        self._clear_at: OrderedDict[int, int] = OrderedDict()  # when a player's debt is paid
        self._now = 0

    def allows(self, user_id: int, now: int) -> bool:
        if now < self._now:  # the clock stepped back, and debts would last until it caught up
            self._clear_at.clear()
        self._now = now
        while self._clear_at and next(iter(self._clear_at.values())) <= now:
            self._clear_at.popitem(last=False)
        clear_at = max(self._clear_at.get(user_id, now), now) + 1
        if clear_at > now + BURST:
            return False
        self._clear_at[user_id] = clear_at
        self._clear_at.move_to_end(user_id)
        return True
