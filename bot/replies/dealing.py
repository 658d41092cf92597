"""New puzzles, as the command line and the API hand them out."""

from collections.abc import Iterator
from random import Random

from solver import BadInput, Level, ten
from solver.kinds import KINDS


def dealt(
    kind: str, level: Level, seed: int | None, seven: int, target: int | None, count: int
) -> Iterator[str]:
    """The codes of `count` puzzles, or of all there are and then a refusal."""
    if target is None:
        codes = KINDS[kind].deal(level, Random(seed), seven, ())
    elif kind == "make10":
        codes = (hand.code for hand in ten.deal(level, Random(seed), target=target))
    else:
        raise BadInput("no-target")
    for so_far in range(count):
        if not (code := next(codes, None)):
            raise BadInput("pool-used-up" if so_far else "pool-empty", count=so_far)
        yield code
