"""How all of the host's players did in each puzzle of a day."""

from typing import NamedTuple

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.models import StoredRun

_ENOUGH = 10  # players, below which a share says little, and might tell of one


class Crowd(NamedTuple):
    tried: int = 0
    solved: int = 0

    @property
    def percent(self) -> int | None:
        """It is 0 or 100 only if nobody, or everybody, solved it."""
        if self.tried < _ENOUGH:
            return None
        rounded = round(100 * self.solved / self.tried)
        return min(max(rounded, 1), 99) if 0 < self.solved < self.tried else rounded


async def of(database: Database, number: int, legs: int) -> list[Crowd]:
    """For each leg. Whoever began it as a past day may have seen its answers, and is left out."""
    counts = []
    for at in range(legs):
        seen, gave_up, solved = (
            StoredRun.legs[at, 1, name].as_string()
            for name in ("seen_ms", "gave_up_at", "solved_at")
        )
        counts += [func.count(func.coalesce(seen, gave_up, solved)), func.count(solved)]
    in_time = StoredRun.number == number, StoredRun.opens_at <= StoredRun.closes_at
    async with database.read() as session:
        row = (await session.execute(select(*counts).where(*in_time))).one()
    return [Crowd(*pair) for pair in zip(row[::2], row[1::2], strict=True)]
