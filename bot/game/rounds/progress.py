"""One player's part in one round, as a value."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.game.servers.members import Tally
from solver.hinting import MAX_HINTS

_KEPT_RECEIPTS = 40  # twice as many as the page sends at once
_END = "|"  # of one press's taps


def presses_in(hinted: str) -> tuple[str, ...]:
    return tuple(hinted.split(_END)[:-1][:MAX_HINTS])


def as_hinted(presses: Iterable[str]) -> str:
    return "".join(taps.replace(_END, "") + _END for taps in presses)


class Progress(NamedTuple):
    tries: int = 0
    hints: int = 0
    solved_at: int | None = None
    gave_up_at: int | None = None
    points: int = 0
    hinted: str = ""  # the taps as they stood at each press of Hint
    hinted_at: int | None = None
    receipts: str = ""  # of the latest wrong answers
    seen_ms: int | None = None  # when their clock started
    took_ms: int | None = None  # once it has stopped
    ideas: frozenset[str] = frozenset()
    answer: str = ""  # of their latest idea. A round keeps its answers in a table instead.
    is_author: bool = False  # who knows the answer, and so takes no turn
    is_stored: bool = False  # or else it is in no total yet, even if a carryover gave it tries

    @property
    def finished_at(self) -> int:
        return self.solved_at or self.gave_up_at or 0

    @property
    def is_finished(self) -> bool:
        return bool(self.finished_at)

    @property
    def wrong(self) -> int:
        return self.tries - bool(self.solved_at)

    @property
    def tally(self) -> Tally:
        solved, untimed = bool(self.solved_at), bool(self.points and not self.took_ms)
        return Tally(self.points, solved, len(self.ideas), self.wrong, self.took_ms or 0, untimed)

    @property
    def presses(self) -> tuple[str, ...]:
        """Until format 9, one set of taps was kept for them all."""
        return presses_in(self.hinted) or (self.hinted,) * self.hints

    @property
    def last_taps(self) -> str:
        """That the bot has seen, which is at a press of Hint."""
        return self.presses[-1] if self.presses else ""

    def missed(self, receipt: str) -> "Progress":
        """After a wrong answer. The same one again is no new try."""
        if receipt in (receipts := self.receipts.split()):
            return self
        kept = " ".join([*receipts, receipt][-_KEPT_RECEIPTS:])
        return self._replace(tries=self.tries + 1, receipts=kept)

    def seen(self, at_ms: int) -> "Progress":
        """Only the first sight starts the clock."""
        return self if self.seen_ms or self.is_finished else self._replace(seen_ms=at_ms)

    def stopped(self, at_ms: int) -> "Progress":
        """A clock that never started gives no time."""
        return self._replace(took_ms=self.seen_ms and max(at_ms - self.seen_ms, 1))

    def given_up(self, now: int, at_ms: int) -> "Progress":
        stopped = self if self.is_finished else self.stopped(at_ms)
        return stopped._replace(gave_up_at=self.gave_up_at or now)


STORED = Progress._fields[: Progress._fields.index("ideas")]  # as they are, each under its name
Step = Callable[[Progress], Progress]


class Change(NamedTuple):
    before: Progress
    after: Progress

    @property
    def solves(self) -> bool:
        return bool(self.after.solved_at and not self.before.solved_at)
