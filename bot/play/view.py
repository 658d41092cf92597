"""What a player may do in a round now, and what it would cost or earn. Front ends render this."""

from typing import NamedTuple

from bot.game import modes
from bot.game.modes import Clock, Hinting, Players, Series
from bot.game.rounds import rounds, scoring
from bot.game.rounds.progress import Progress
from bot.i18n.words import Words
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.store.models import Round
from solver.hinting import MAX_HINTS


def puzzle_in(round: Round) -> Puzzle:
    return puzzle_of(round.kind, round.puzzle)


def title(say: Words, round: Round) -> str:
    if modes.of(round).series is Series.TODAY:
        return say("run.today", number=str(round.number))
    kind, level = say(f"kind.{round.kind}"), say(f"level.{round.level}")
    return say(f"round.{modes.of(round).called}", kind=kind, number=round.number, level=level)


class View(NamedTuple):
    """With no progress, it is a newcomer's, which is what a post shows."""

    round: Round
    now: int
    progress: Progress = Progress()

    @property
    def is_over(self) -> bool:
        return rounds.is_over(self.round, self.now) or bool(self.progress.gave_up_at)

    @property
    def is_private(self) -> bool:
        return self._mode.players is Players.OWNER

    @property
    def is_direct_challenge(self) -> bool:
        return self._mode.players is Players.OPPONENT

    @property
    def is_scheduled(self) -> bool:
        return self._mode.series is Series.SCHEDULE

    @property
    def is_todays_post(self) -> bool:
        return self._mode.series is Series.TODAY

    @property
    def is_raced(self) -> bool:
        return self._mode.series is Series.RACE

    @property
    def is_unranked(self) -> bool:
        """A race, for as long as it has one player."""
        return self.is_raced and not self._mode.leaderboard and not self.progress.points

    @property
    def counts_down(self) -> bool:
        return self._mode.clock is Clock.COUNTDOWN

    @property
    def has_stopwatch(self) -> bool:
        return self._mode.clock is Clock.STOPWATCH

    @property
    def is_covered(self) -> bool:
        """Whether its puzzle is for those alone who have started their clock."""
        return self.has_stopwatch and not self.is_over

    @property
    def awaits_start(self) -> bool:
        return self.is_covered and not self.is_settled and not self.progress.seen_ms

    @property
    def running_since_ms(self) -> int | None:
        return self.progress.seen_ms if self.has_stopwatch and not self.is_settled else None

    @property
    def setter_id(self) -> int | None:
        """Who chose its puzzle."""
        return None if self._mode.author_plays else self.round.author_id

    @property
    def may_give_up(self) -> bool:
        return self._mode.may_give_up

    @property
    def has_hints(self) -> bool:
        return self._mode.hints is not Hinting.REFUSED

    @property
    def is_settled(self) -> bool:
        """Whether nothing that the player does can change what it earns them."""
        return self.is_over or self.progress.is_finished or self.progress.is_author

    @property
    def counts_ways(self) -> bool:
        """Whether a further way could still part this solver from others with equal points."""
        return bool(self.progress.points) and not self.is_over

    @property
    def is_retry(self) -> bool:
        return modes.is_retry(self.round)

    @property
    def worth(self) -> int:
        """The points that a solve would earn now."""
        return 0 if self.is_settled else scoring.points(self.round, self.progress.hints)

    @property
    def charges_hints(self) -> bool:
        return self._mode.hints is Hinting.CHARGED and not self.is_settled

    @property
    def hint_label(self) -> str:
        costs_points = self.charges_hints and self.worth and self.progress.hints < MAX_HINTS
        return "button.costly-hint" if costs_points else "button.hint"

    def why_closed(self, say: Words) -> str:
        if self.progress.is_author:
            is_credited = self.is_scheduled and self.round.author_id  # unless they were forgotten
            return say.sentences(say("closed.own"), say("closed.own-credit") if is_credited else "")
        return say(f"closed.{self._mode.called}")

    @property
    def _mode(self) -> modes.Mode:
        return modes.of(self.round)
