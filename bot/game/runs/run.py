"""A run as a value. Its clock runs only while a puzzle is before the player."""

from collections.abc import Callable
from typing import NamedTuple

from bot.game.modes import Mode, RunRules
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Progress, Step
from bot.store.models import USUAL_SEVEN, Round


class Leg(NamedTuple):
    """One of a run's puzzles."""

    dealt: Dealt
    progress: Progress = Progress()


class Run(NamedTuple):
    mode: Mode
    kind: str
    opens_at: int
    closes_at: int  # at the latest; once the player has been shown its end, that moment
    legs: tuple[Leg, ...] = ()  # with those that are dealt ahead
    number: int | None = None  # of its day
    seven: int = USUAL_SEVEN
    to_beat: int = 0  # the player's best before it
    shared: bool = False
    id: int = 0
    stamp: str = ""
    user_id: int = 0
    server_id: int | None = None
    duel_id: int | None = None

    @property
    def ref(self) -> str:
        return f"{self.id}.{self.stamp}"

    @property
    def rules(self) -> RunRules:
        assert self.mode.run_rules
        return self.mode.run_rules

    @property
    def at(self) -> int:
        """The place of the leg that is being played, or is next."""
        return sum(leg.progress.is_finished for leg in self.legs)

    @property
    def score(self) -> int:
        return sum(bool(leg.progress.solved_at) for leg in self.legs)

    @property
    def hints(self) -> int:
        return sum(leg.progress.hints for leg in self.legs)

    @property
    def has_begun(self) -> bool:
        return bool(self.at or self.running_since_ms)

    @property
    def running_since_ms(self) -> int | None:
        return next((leg.progress.seen_ms for leg in self.legs[self.at :]), None)

    @property
    def took_ms(self) -> int:
        """Over its finished legs, with what every wrong answer and skip has cost."""
        return sum(
            (progress.took_ms or 0)
            + 1000
            * (
                self.rules.wrong_seconds * progress.wrong
                + self.rules.skip_seconds * bool(progress.gave_up_at)
            )
            for _, progress in self.legs
        )

    def running_ms(self, now_ms: int) -> int:
        """Of the leg that is being played."""
        return max(now_ms - (self.running_since_ms or now_ms), 0)

    def left_ms(self, now_ms: int) -> int | None:
        limit = self.rules.limit_seconds
        return limit and max(1000 * limit - self.took_ms - self.running_ms(now_ms), 0)

    def is_over(self, now_ms: int) -> bool:
        is_done = self.at == len(self.legs) and not self.rules.is_endless
        return is_done or self.left_ms(now_ms) == 0 or now_ms >= 1000 * self.closes_at

    def is_on(self, at: int, now_ms: int) -> bool:
        """Whether that leg can be played now."""
        return at == self.at < len(self.legs) and not self.is_over(now_ms)

    def round(self, at: int) -> Round:
        """A leg, as the play service takes it."""
        dealt = self.legs[at].dealt._asdict()
        return Round(mode=self.mode.stored_as, number=at + 1, opens_at=self.opens_at, **dealt)

    def after(self, at: int, step: Step, now_ms: int) -> "Run":
        """A turn that comes too late changes nothing."""
        if not self.is_on(at, now_ms):
            return self.settled(now_ms)
        leg = self.legs[at]._replace(progress=step(self.legs[at].progress))
        return self._replace(legs=(*self.legs[:at], leg, *self.legs[at + 1 :])).settled(now_ms)

    def settled(self, now_ms: int) -> "Run":
        """One that is over stays over, whatever time an outage gives back."""
        closes_at = min(self.closes_at, now_ms // 1000 + 1)
        return self._replace(closes_at=closes_at) if self.is_over(now_ms) else self

    def without(self, outage: range) -> "Run":
        """With its running clock stopped for these seconds."""
        start, stop, since = 1000 * outage.start, 1000 * outage.stop, self.running_since_ms
        if not since or since >= stop:
            return self
        moved = since + stop - max(start, since)
        return self.after(self.at, lambda held: held._replace(seen_ms=moved), max(start, since))


RunStep = Callable[[Run], Run]
