"""What a front end gives the play service, and what it gets back."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.game.streaks import is_milestone
from bot.i18n.words import Words
from bot.play.view import View
from solver import Hint, Verdict

_LISTED = 10  # a Countdown game can have hundreds of answers


class Typed(NamedTuple):
    text: str
    sent_as: str = ""  # an id, from a sender that may send it twice


class Tapped(NamedTuple):
    taps: str
    sent_as: str = ""


class Reward(NamedTuple):
    """Practice has only a rating, a race only points, and a challenge nothing."""

    points: int | None = None
    streak: int | None = None
    rating: float | None = None

    def text(self, say: Words) -> str:
        if self.rating is not None:
            return say("play.rating", rating=f"{self.rating:.0f}")
        won = say("play.points", count=self.points) if self.points else ""
        if not self.streak:
            return won
        won += f" · {say('play.streak', count=self.streak)}"
        return (
            f"{won}\n{say('play.milestone', count=self.streak)}"
            if is_milestone(self.streak)
            else won
        )


class Result(NamedTuple):
    verdict: Verdict
    view: View  # after the answer
    counted: bool = False  # or the round was over or the player's own, and nothing was kept
    reward: Reward | None = None  # if this answer solved the round
    repeat: bool = False  # its idea was already found
    found: int = 0  # after a right answer: how many of the puzzle's ideas the player has
    ideas: int = 0
    is_trick: bool = False  # it is right, but is none of those ideas

    def tally(self, say: Words) -> str:
        """After a right answer, what is left to find."""
        if self.is_trick:
            return say("play.plain-ones", count=self.ideas)
        if self.ideas == 1:
            return say("play.only-way")
        key = "play.found-all" if self.found == self.ideas else "play.found"
        return say(key, found=self.found, count=self.ideas)


class Hints(NamedTuple):
    given: list[Hint]
    total: int
    taps: str  # that they lead on from
    view: View  # after they were given


class Shortlist(NamedTuple):
    answers: Sequence[str]
    more: int

    @classmethod
    def of(cls, answers: Sequence[str]) -> Self:
        return cls(answers[:_LISTED], len(answers[_LISTED:]))
