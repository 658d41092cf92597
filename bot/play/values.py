"""What a front end gives the play service, and what it gets back."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.i18n.words import Words
from solver import Hint, Verdict

_LISTED = 10  # a Countdown game can have hundreds of answers


class Typed(NamedTuple):
    text: str


class Tapped(NamedTuple):
    taps: str


class Reward(NamedTuple):
    """Practice has only a rating, and a race only points."""

    points: int | None = None
    streak: int | None = None
    rating: float | None = None


class Result(NamedTuple):
    verdict: Verdict
    counted: bool = False  # or the round was over for this player, and nothing was kept
    reward: Reward | None = None  # if this answer solved the round
    repeat: bool = False  # its idea was already found
    found: int = 0  # after a right answer: how many of the puzzle's ideas the player has
    ideas: int = 0

    def tally(self, say: Words) -> str:
        """After a right answer, what is left to find."""
        if not self.found:
            return say("play.plain-ones", count=self.ideas)
        if self.ideas == 1:
            return say("play.only-way")
        key = "play.found-all" if self.found == self.ideas else "play.found"
        return say(key, found=self.found, count=self.ideas)


class Hints(NamedTuple):
    given: list[Hint]
    total: int
    charged: bool


class Shortlist(NamedTuple):
    answers: Sequence[str]
    more: int

    @classmethod
    def of(cls, answers: Sequence[str]) -> Self:
        return cls(answers[:_LISTED], len(answers[_LISTED:]))
