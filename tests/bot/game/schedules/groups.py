"""Simulated players. They follow another curve than the bot's, and find grades imperfect."""

from random import Random
from statistics import NormalDist, fmean

SPREAD = 0.1  # of a group's abilities, on the scale of a puzzle's score
GRADING_ERROR = 0.08
LUCK = 0.2  # of one player at one puzzle
TURNOUT = 0.85


class Group:
    """A player has an even chance at a puzzle whose score is their ability."""

    def __init__(self, size, ability, seed, gain=0):
        self.random, self.gain = Random(seed), gain
        self.abilities = [
            NormalDist(ability, SPREAD).inv_cdf((at + 0.5) / size) for at in range(size)
        ]

    def success_at(self, score):
        """What a puzzle of that score can be expected to give."""
        chance = NormalDist(score, (LUCK**2 + GRADING_ERROR**2) ** 0.5)
        return fmean(map(chance.cdf, self.abilities))

    def play(self, score):
        """Whether each player who tries succeeds."""
        gauss, felt = self.random.gauss, self.random.gauss(score, GRADING_ERROR)
        self.abilities = [ability + self.gain for ability in self.abilities]
        return {
            player: gauss(ability, LUCK) > felt
            for player, ability in enumerate(self.abilities, 100)
            if self.random.random() < TURNOUT
        }


# Their size, their ability, and what they gain each day.
GROUPS = {
    "weak": (12, 0.27, 0),
    "strong": (12, 1.05, 0),
    "improving": (12, 0.3, 0.008),
    "three": (3, 0.7, 0),
}
