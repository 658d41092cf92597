"""How much work a reply may wait for."""

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from bot.workers.pool import Lane, Workers
from solver import Budget

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Limits(NamedTuple):
    seconds: float
    solutions: int | None
    megabytes: float
    extras_share: float = 1 / 2  # of those seconds, again, for each thing that goes with a result
    ends_at: float = math.inf  # by `time.monotonic`, for the search and its extras together

    def for_search(self) -> Budget:
        return self._budget(self.seconds)

    def for_extras(self) -> Budget:
        return self._budget(self.seconds * self.extras_share)

    def _budget(self, seconds: float) -> Budget:
        left = self.ends_at - time.monotonic()
        return Budget(seconds=min(seconds, left), megabytes=self.megabytes)


# Where other people are waiting too. The rest of a reply's two seconds is to sort, draw and send.
SHARED = Limits(seconds=1.5, solutions=2_000, megabytes=60, extras_share=2 / 3)
PAGE = 12  # solutions on a web page
FOR_A_ROUND = Limits(seconds=0.7, solutions=2_000, megabytes=30)  # its every answer is solved for


class Allowance:
    """The searches of one reply, which have `SHARED`'s seconds between them.

    Time in a queue is not counted, so a busy bot gives the same answer.
    """

    def __init__(self, workers: Workers, spent: float = 0) -> None:
        self._workers, self.spent = workers, spent

    async def run(
        self, lane: Lane, job: Callable[[*Arguments, Limits], Result], *arguments: *Arguments
    ) -> Result:
        result, self.spent = await self._workers.run(lane, _timed, job, arguments, self.spent)
        return result


def _timed(
    job: Callable[..., Result], arguments: tuple[Any, ...], spent: float
) -> tuple[Result, float]:
    start = time.monotonic() - spent
    result = job(*arguments, SHARED._replace(ends_at=start + SHARED.seconds))
    # In tenths, since it is an argument of the next job, whose result is to be found again.
    return result, round(time.monotonic() - start, 1)
