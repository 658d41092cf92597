"""The puzzles that beat a player, as they come back."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.game.records import missed
from bot.game.records.missed import Miss
from bot.play.access import Access
from bot.play.secrets import spoils_any
from bot.puzzles.lessons import lesson_of
from bot.puzzles.registry import puzzle_of
from bot.workers.pool import Lane, Workers


class Weakness(NamedTuple):
    theme: str
    times: int
    latest: Miss


class Misses(NamedTuple):
    themes: dict[Miss, str]  # the newest first

    @property
    def unmended(self) -> list[Miss]:
        return [miss for miss in self.themes if not miss.is_mended]

    def after(self, code: str) -> Sequence[Miss]:
        """Those to try after that one."""
        codes = [miss.puzzle for miss in self.themes]
        later = codes[codes.index(code) + 1 :] if code in codes else codes
        return [miss for miss in self.unmended if miss.puzzle in later]

    @property
    def weakness(self) -> Weakness | None:
        """The theme that they miss most. Of equals, it is the latest."""
        for theme, times in Counter(self.themes.values()).most_common(1):
            return Weakness(theme, times, next(m for m, its in self.themes.items() if its == theme))
        return None


async def of(access: Access, workers: Workers) -> Misses:
    """Without any that would give away a puzzle that they can still score in."""
    secrets, latest = (
        await access.secrets(),
        await missed.latest(access.database, access.user_id, access.now),
    )
    puzzles = {miss: puzzle_of(miss.kind, miss.puzzle) for miss in latest}
    free = {
        miss: p for miss, p in puzzles.items() if p.is_playable and not spoils_any(secrets, [p])
    }
    lessons = await asyncio.gather(*(workers.run(Lane.QUICK, lesson_of, p) for p in free.values()))
    return Misses(
        {miss: its.theme.name for miss, its in zip(free, lessons, strict=True) if its.theme}
    )
