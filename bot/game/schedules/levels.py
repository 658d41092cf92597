"""How hard a schedule's next round is: a fixed level, one that climbs, or one that adapts."""

from bot.game.schedules.timing import weekday
from bot.puzzles.registry import CLIMBING
from bot.store.models import Schedule
from solver import Level

ADAPTIVE = "adaptive"
DIFFICULTIES = (*Level, CLIMBING, ADAPTIVE)

_LEVELS = list(Level)


def level_on(schedule: Schedule, day: int) -> Level | None:
    """None if it adapts, since then the channel's results decide and not the day."""
    if schedule.difficulty == ADAPTIVE:
        return None
    if schedule.difficulty == CLIMBING:
        return _climbed(schedule, day)
    return Level(schedule.difficulty)


def _climbed(schedule: Schedule, day: int) -> Level:
    """Easy on the first of its days, and expert on the last. With only one, it takes four weeks."""
    own = [at for at in range(7) if schedule.days >> at & 1]
    if len(own) == 1:
        return _LEVELS[schedule.rounds % len(_LEVELS)]
    first = own[0]
    if {0, 6} <= set(own):  # its week runs on into Monday, and starts after its longest break
        first = max(own, key=lambda at: (at - own[own.index(at) - 1]) % 7)
    earlier = sum((at - first) % 7 < (weekday(day) - first) % 7 for at in own)
    return _LEVELS[min(earlier, len(own) - 1) * (len(_LEVELS) - 1) // (len(own) - 1)]
