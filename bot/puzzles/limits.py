"""How much work a reply may wait for."""

from typing import NamedTuple

from solver import Budget


class Limits(NamedTuple):
    seconds: float
    solutions: int | None
    megabytes: float

    def for_search(self) -> Budget:
        return Budget(seconds=self.seconds, megabytes=self.megabytes)

    def for_extras(self) -> Budget:
        """Half as long again, for whatever goes with a result."""
        return Budget(seconds=self.seconds / 2, megabytes=self.megabytes)


SHARED = Limits(seconds=2, solutions=2_000, megabytes=60)  # where other people are waiting too
PAGE = 12  # solutions on a web page
FOR_A_ROUND = Limits(seconds=0.7, solutions=2_000, megabytes=30)  # its every answer is solved for
