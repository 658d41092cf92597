"""A cap on the work of a search."""

import math
import time


class OutOfBudget(Exception):
    """Unwinds a search. The public verbs catch it and return what they have."""


class Budget:
    """So many seconds from now, or so many steps, which unlike seconds are repeatable."""

    def __init__(self, *, seconds: float = math.inf, steps: float = math.inf) -> None:
        self._deadline = time.monotonic() + seconds
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0 or time.monotonic() > self._deadline:
            raise OutOfBudget

    def within(self, *, steps: float) -> "Budget":
        """A budget of fewer steps for one attempt, which ends no later than this one."""
        return Budget(seconds=self._deadline - time.monotonic(), steps=min(steps, self._steps))
