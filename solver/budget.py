"""A cap on the work and the memory of a search."""

import copy
import math
import sys
import time

# Memory is counted in the interpreter's blocks, which costs a search nothing as it allocates.
_BLOCKS_PER_MEGABYTE = 12_000  # with the sets and lists that hold them
_STEPS_BETWEEN_COUNTS = 10_000


class OutOfBudget(Exception):
    """Unwinds a search. The public verbs catch it and return what they have."""


class Budget:
    """So many seconds from now, or so many steps, which unlike seconds are repeatable.

    `megabytes` is roughly how far the process may grow meanwhile.
    """

    def __init__(
        self, *, seconds: float = math.inf, steps: float = math.inf, megabytes: float = math.inf
    ) -> None:
        self._deadline = time.monotonic() + seconds
        self._steps = steps
        self._blocks = megabytes * _BLOCKS_PER_MEGABYTE
        if megabytes < math.inf:
            self._blocks += sys.getallocatedblocks()
        self._uncounted = 0

    def spend(self, steps: int) -> None:
        """Call it before the steps are taken, since each may allocate a block."""
        self._steps -= steps
        self._uncounted += steps
        if self._steps < 0 or time.monotonic() > self._deadline:
            raise OutOfBudget
        if self._uncounted > _STEPS_BETWEEN_COUNTS:
            if self._blocks < math.inf and sys.getallocatedblocks() + steps > self._blocks:
                raise OutOfBudget
            self._uncounted = 0

    def within(self, *, steps: float) -> "Budget":
        """A budget of fewer steps for one attempt, with the same deadline and memory."""
        attempt = copy.copy(self)
        attempt._steps = min(steps, self._steps)
        return attempt
