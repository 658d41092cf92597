"""What a front end gives the play service, and what it gets back."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.game.scores.streaks import Streak
from bot.i18n.words import Words
from bot.play.view import View, puzzle_in
from bot.store.models import Round
from solver import Hint, Verdict

_LISTED = 10  # a Countdown game can have hundreds of answers


class Typed(NamedTuple):
    text: str


class Tapped(NamedTuple):
    taps: str


class Alike(NamedTuple):
    round: Round
    note: str  # if it is not quite like the puzzle that it follows


class Reward(NamedTuple):
    """Practice has only a rating, a race only points, and a challenge nothing."""

    points: int | None = None
    streak: Streak | None = None
    rating: float | None = None
    took_ms: int | None = None

    def text(self, say: Words) -> str:
        if self.rating is not None:
            return say("play.rating", rating=f"{self.rating:.0f}")
        streak = self.streak or Streak()
        won = (
            self.points and say("play.points", count=self.points),
            self.took_ms and say.duration(self.took_ms),
            streak.length and say("play.streak", count=streak.length),
        )
        return "\n".join([" · ".join(part for part in won if part), *streak_news(say, streak)])


def streak_news(say: Words, streak: Streak) -> list[str]:
    """What its latest solve, or the misses before that, did to it."""
    news = []
    if streak.spent:
        news.append(say("play.freeze-spent", count=streak.spent, left=streak.freezes))
    if streak.in_a_row and streak.is_milestone:
        news.append(say("play.milestone", count=streak.length))
    if streak.has_earned:
        news.append(say("play.freeze-earned", count=streak.freezes))
    return news


class Result(NamedTuple):
    verdict: Verdict
    view: View  # after the answer
    counted: bool = False  # or the round was over or the player's own, and nothing was kept
    reward: Reward | None = None  # if this answer solved the round
    repeat: bool = False  # its idea was already found
    found: int = 0  # after a right answer: how many of the puzzle's ideas the player has
    ideas: int = 0
    is_trick: bool = False  # it is right, but is none of those ideas
    has_trick: bool = False  # this answer is such a one, or an earlier one was

    @property
    def is_a_miss(self) -> bool:
        """Whether it stands as a wrong answer, which it does once however often it is sent."""
        return self.counted and self.verdict.is_attempt and not self.verdict.correct

    def text(self, say: Words) -> str:
        """The verdict."""
        verdict = puzzle_in(self.view.round).verdict_text(say, self.verdict)
        is_let_off = self.counted and not self.verdict.is_attempt and not self.view.is_settled
        return say.sentences(verdict, say("play.no-try") if is_let_off else "")

    def left_to_find(self, say: Words) -> str:
        """After a right answer."""
        if self.is_trick:
            return say("play.plain-ones", count=self.ideas)
        if self.found < self.ideas:
            return say("play.found", found=self.found, count=self.ideas)
        if self.has_trick:
            return say("play.found-plain")
        return say(
            {1: "play.only-way", 2: "play.found-both"}.get(self.ideas, "play.found-all"),
            count=self.ideas,
        )


class Hints(NamedTuple):
    view: View  # after they were given
    presses: tuple[str, ...] = ()  # the taps as they stood at each press of Hint
    given: Sequence[Hint] = ()  # as they are to be said of the taps now
    taken: int = 0
    total: int = 0

    @property
    def has_more(self) -> bool:
        return self.taken < self.total


class Shortlist(NamedTuple):
    answers: Sequence[str]
    more: int

    @classmethod
    def of(cls, answers: Sequence[str]) -> Self:
        return cls(answers[:_LISTED], len(answers[_LISTED:]))
