"""A visitor's day of Today, with their streak, as a cookie holds it."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import starmap
from typing import Any, NamedTuple

from bot.clock import DAY
from bot.game.rounds.progress import Progress
from bot.game.runs.run import Leg, Run
from bot.game.scores.streaks import Event, Streak
from bot.game.servers import calendars, zones
from bot.game.servers.calendars import Calendar

_COUNTS = "tries", "hints", "solved_at", "gave_up_at", "seen_ms", "took_ms"
_LAST_DAY = 100_000


def known_zone(name: str) -> str | None:
    """As a browser names it."""
    with suppress(OSError, ValueError):
        if re.fullmatch(r"\w+(/[\w+-]+){0,2}", name, re.ASCII) and zones.zone(name):
            return name
    return None


class KeptDay(NamedTuple):
    number: int
    before: Streak  # as it stood when that day began
    legs: list[tuple[str, Progress]]  # each with its puzzle's code
    zone: str  # that it was begun in
    closes_at: int  # 0 if it was begun as a past day
    active_ms: int

    @classmethod
    def of(cls, run: Run, before: Streak, zone: str) -> "KeptDay":
        legs = [(dealt.puzzle, part) for dealt, part in run.legs]
        closes_at = 0 if run.is_past else run.closes_at
        return cls(run.number or 0, before, legs, zone, closes_at, run.active_ms)

    @classmethod
    def read(cls, host_zone: str, held: Any) -> "KeptDay":
        """Release 1.1 kept only the first three parts, and its days were in the host's zone."""
        number, before, legs, *rest = held
        if not 0 < (number := int(number)) < _LAST_DAY:
            raise ValueError(number)
        counts: list[Any] = list(map(int, before))
        zone, *later = rest or (host_zone, calendars.scores_until(number, host_zone), 0)
        times, answers = later[:2], later[2:]

        def leg(code: Any, hinted: Any, *values: Any) -> tuple[str, Progress]:
            numbers, receipts = values[: len(_COUNTS)], values[len(_COUNTS) :]
            given: dict[str, Any] = {k: int(n) for k, n in zip(_COUNTS, numbers, strict=True) if n}
            return code, Progress(hinted=str(hinted), receipts=" ".join(receipts), **given)

        played, zone = list(starmap(leg, legs)), known_zone(zone) or host_zone
        for at, answer in enumerate(answers[: len(played)]):
            played[at] = played[at][0], played[at][1]._replace(answer=str(answer))
        return cls(number, Streak(*counts), played, zone, *map(int, times))

    def written(self) -> object:
        def leg(code: str, part: Progress) -> list[object]:
            """A cookie is small, so a finished leg keeps only its counts."""
            hinted, receipts = ("", "") if part.is_finished else (part.hinted, part.receipts)
            return [code, hinted, *(getattr(part, k) or 0 for k in _COUNTS), *receipts.split()]

        legs = list(starmap(leg, self.legs))
        answers = (part.answer for _, part in self.legs)
        return self.number, self.before, legs, self.zone, self.closes_at, self.active_ms, *answers

    @property
    def is_finished(self) -> bool:
        return all(part.is_finished for _, part in self.legs)

    @property
    def is_won(self) -> bool:
        return any(0 < (part.solved_at or 0) <= self.closes_at for _, part in self.legs)

    def streak_on(self, number: int, zone: str, outages: Iterable[range]) -> Streak:
        """As it stands before that day is over.

        A move is heard of only afterwards, so one to the east excuses any day that it could skip.
        """
        streak = self.before.after(Event.SOLVED, self.is_won)
        east = calendars.ends_at(self.number, self.zone) - calendars.ends_at(self.number, zone)
        missed = set(range(self.number + self.is_won, number - max(math.ceil(east / DAY), 0)))
        return streak.after(Event.MISSED, len(missed - Calendar(zone).all_excused(outages)))

    def resumed(self, fresh: Run) -> Run:
        """An upgrade may have changed the puzzles, which old taps would not fit."""
        if len(self.legs) != len(fresh.legs):
            return fresh
        legs = (
            Leg(dealt, part if code == dealt.puzzle else part._replace(hinted=""))
            for (dealt, _), (code, part) in zip(fresh.legs, self.legs, strict=True)
        )
        closes_at = self.closes_at if fresh.is_past else max(self.closes_at, fresh.closes_at)
        return fresh._replace(
            legs=tuple(legs), opens_at=1, closes_at=closes_at, active_ms=self.active_ms
        )
