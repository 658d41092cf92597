"""The puzzles that beat a player, as they come back."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.game.records import missed
from bot.game.records.missed import Miss
from bot.play.access import Access
from bot.play.endings import ending_of
from bot.play.likeness import Likeness
from bot.play.secrets import spoils_any
from bot.puzzles.registry import puzzle_of
from bot.workers.pool import Workers


class Misses(NamedTuple):
    themes: dict[Miss, Likeness]  # the newest first

    @property
    def unmended(self) -> list[Miss]:
        return [miss for miss in self.themes if not miss.is_mended]

    def after(self, code: str) -> Sequence[Miss]:
        """Those to try after that one."""
        codes = [miss.puzzle for miss in self.themes]
        later = codes[codes.index(code) + 1 :] if code in codes else codes
        return [miss for miss in self.unmended if miss.puzzle in later]

    @property
    def weakness(self) -> tuple[Likeness, int] | None:
        """The latest of the theme that they miss most, and how many have it."""
        counts = Counter(its.theme for its in self.themes.values())
        return max(
            ((its, counts[its.theme]) for its in self.themes.values()),
            key=itemgetter(1),
            default=None,
        )


async def of(access: Access, workers: Workers) -> Misses:
    """Without any that would give away a puzzle that they can still score in."""
    secrets = await access.secrets()
    latest = await missed.latest(access.database, access.user_id, access.now)
    puzzles = {miss: puzzle_of(miss.kind, miss.puzzle) for miss in latest}
    free = [m for m, p in puzzles.items() if p.is_playable and not spoils_any(secrets, [p])]
    endings = await asyncio.gather(*(ending_of(workers, miss.kind, miss.puzzle) for miss in free))
    return Misses(
        {m: each.likeness for m, each in zip(free, endings, strict=True) if each.likeness}
    )
