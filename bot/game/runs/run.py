"""A run as a value. Its clock runs only while a puzzle is before the player."""

from collections.abc import Callable
from typing import NamedTuple

from bot.game.modes import SCORED_TODAY, Mode, RunRules
from bot.game.rounds import scoring
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import Progress, Step
from bot.game.servers.members import Tally
from bot.store.models import USUAL_SEVEN, Round

# How long a silence must be, to be a break: before the puzzle is opened again, and before a move.
REOPENING_MS, THINKING_MS = 2 * 60_000, 30 * 60_000


class Leg(NamedTuple):
    """One of a run's puzzles."""

    dealt: Dealt
    progress: Progress = Progress()


class Run(NamedTuple):
    mode: Mode
    kind: str
    opens_at: int
    closes_at: int  # when it stops counting; once the player has been shown its end, that moment
    legs: tuple[Leg, ...] = ()  # with those that are dealt ahead
    number: int | None = None  # of its day
    seven: int = USUAL_SEVEN
    to_beat: int = 0  # the player's best before it
    shared: bool = False
    active_ms: int = 0  # when its player last did anything, if it can wait; or when an outage ended
    hides_clock: bool = False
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
    def can_wait(self) -> bool:
        """Its clock stops for a break, and it can be finished after it has stopped counting."""
        return not self.rules.limit_seconds

    @property
    def is_past(self) -> bool:
        """Whether it was begun too late to count at all."""
        return self.opens_at > self.closes_at

    @property
    def in_time(self) -> "Run":
        """Without the legs that were finished too late to count."""
        if not self.can_wait:
            return self
        legs = (
            leg if leg.progress.finished_at <= self.closes_at else Leg(leg.dealt)
            for leg in self.legs
        )
        return self._replace(legs=tuple(legs))

    @property
    def tally(self) -> Tally:
        """What it earns where Today is the daily."""
        counted = self.in_time._replace(mode=SCORED_TODAY)
        solved = [(at, part) for at, (_, part) in enumerate(counted.legs) if part.solved_at]
        points = sum(scoring.points(counted.round(at), part.hints) for at, part in solved)
        return Tally(points, len(solved), wrong=sum(part.wrong for _, part in counted.legs))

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

    def solving_ms(self, at: int) -> int:
        """What a leg counts for against a rival. Only a solve counts, so trying costs nothing."""
        progress = self.legs[at].progress
        penalty = 1000 * self.rules.wrong_seconds * progress.wrong
        return (progress.took_ms or 0) + penalty if progress.solved_at else 0

    @property
    def seen(self) -> list[Dealt]:
        """Without those that were only dealt ahead."""
        return [leg.dealt for leg in self.legs[: self.at + bool(self.running_since_ms)]]

    @property
    def shown_ms(self) -> int | None:
        """Its time, unless its player hides that, or some leg has none."""
        is_timed = all(progress.took_ms for _, progress in self.legs[: self.at])
        return self.took_ms if is_timed and not self.hides_clock else None

    def running_ms(self, now_ms: int) -> int:
        """Of the leg that is being played."""
        return max(now_ms - (self.running_since_ms or now_ms), 0)

    def left_ms(self, now_ms: int) -> int | None:
        limit = self.rules.limit_seconds
        return limit and max(1000 * limit - self.took_ms - self.running_ms(now_ms), 0)

    def pause_left_ms(self, now_ms: int) -> int | None:
        """Between two puzzles, if it cannot wait there for ever."""
        if not (longest := self.rules.pause_seconds) or not self.at or self.running_since_ms:
            return None
        since = max(1000 * self.legs[self.at - 1].progress.finished_at, self.active_ms)
        return max(since + 1000 * longest - now_ms, 0)

    def is_over(self, now_ms: int) -> bool:
        is_done = self.at == len(self.legs) and not self.rules.is_endless
        is_closed = now_ms >= 1000 * self.closes_at and not self.can_wait
        return is_done or is_closed or 0 in {self.left_ms(now_ms), self.pause_left_ms(now_ms)}

    def ended(self, now_ms: int) -> list[int]:
        """The legs whose ending its player may see. Those of an endless run wait for its end."""
        if not self.is_over(now_ms):
            return [] if self.rules.is_endless else list(range(self.at))
        return list(range(len(self.seen)))

    def missed(self, now_ms: int) -> list[int]:
        return [at for at in self.ended(now_ms) if not self.legs[at].progress.solved_at]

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
        run = self.resumed(now_ms, THINKING_MS)
        progress = step(run.legs[at].progress)
        if progress.is_finished and run.running_since_ms != self.running_since_ms:
            progress = progress._replace(took_ms=None)  # nobody knows when they came back
        return run._with(progress).settled(now_ms)

    def silent_ms(self, now_ms: int) -> int:
        """For how long a clock that can wait has run with no sign of its player."""
        since = self.running_since_ms
        return now_ms - max(self.active_ms, since) if since and self.can_wait else 0

    def resumed(self, now_ms: int, patience_ms: int) -> "Run":
        """Its player is here. If they have been silent for longer than that, they were away."""
        if (silent_ms := self.silent_ms(now_ms)) <= 0:
            return self
        run = self._stopped_for(silent_ms) if silent_ms > patience_ms else self
        return run._replace(active_ms=now_ms)

    def settled(self, now_ms: int) -> "Run":
        """One that is over stays over, whatever time an outage gives back."""
        ended_at = max([now_ms // 1000 + 1, *(part.finished_at for _, part in self.legs)])
        closes_at = min(self.closes_at, ended_at)
        return self._replace(closes_at=closes_at) if self.is_over(now_ms) else self

    def without(self, outage: range) -> "Run":
        """With its running clock stopped for these seconds."""
        since, stop = self.running_since_ms, 1000 * outage.stop
        if self.pause_left_ms(1000 * outage.start):
            return self._replace(active_ms=max(self.active_ms, stop))
        start = max(1000 * outage.start, since or stop, self.active_ms)
        if start >= stop:
            return self
        return (
            self._stopped_for(stop - start) if self.is_on(self.at, start) else self.settled(start)
        )

    def _stopped_for(self, ms: int) -> "Run":
        progress = self.legs[self.at].progress
        later = self._with(progress._replace(seen_ms=(progress.seen_ms or 0) + ms))
        return later._replace(active_ms=self.active_ms and self.active_ms + ms)

    def _with(self, progress: Progress) -> "Run":
        """In the leg that is being played."""
        at = self.at
        leg = Leg(self.legs[at].dealt, progress)
        return self._replace(legs=(*self.legs[:at], leg, *self.legs[at + 1 :]))


RunStep = Callable[[Run], Run]
