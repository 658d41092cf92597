"""One like it: a new puzzle of the same theme and level."""

import random
from typing import NamedTuple

from bot.game.rounds import dealing
from bot.game.rounds.dealing import Dealt, Seen
from bot.workers.pool import Lane, Workers
from solver import Level
from solver.results import levels_near

NOTES = _OTHER_LEVEL, _NONE_LIKE = "other-level", "none-like"  # each is a key, under `ending`

# Seconds. A theme that is rare at its level is left to a lane in which it holds up no other deal.
_FOR_A_COMMON_ONE, _FOR_A_RARE_ONE, _FOR_ANOTHER_LEVEL = 0.3, 2, 0.3


class Likeness(NamedTuple):
    preset: str
    theme: str
    level: Level
    code: str  # of the puzzle that it follows, which is not to come again


async def deal(workers: Workers, wanted: Likeness, seven: int, seen: Seen) -> tuple[Dealt, str]:
    """With a note, if it had to settle for less."""
    preset, theme, level, code = wanted
    seen = seen.plus(preset, code) if code else seen
    _, *others = levels_near(level.rank)
    searches = [
        (Lane.DEALING, level, _FOR_A_COMMON_ONE),
        (Lane.HEAVY, level, _FOR_A_RARE_ONE),
        *((Lane.HEAVY, other, _FOR_ANOTHER_LEVEL) for other in others),
    ]
    for lane, tried, seconds in searches:
        job = tried, random.getrandbits(64), seven, seen, seconds
        if dealt := await workers.run(lane, dealing.deal_like, preset, theme, *job):
            return dealt, "" if tried == level else _OTHER_LEVEL
    plain = preset, level, random.getrandbits(64), seven, seen
    return await workers.run(Lane.DEALING, dealing.deal, *plain), _NONE_LIKE
