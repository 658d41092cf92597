"""The fields that a board is read with."""

from bot.puzzles.counts import COUNTS, counts
from bot.puzzles.fields import Fields, Option, Takes
from solver import sticks

SEVEN = Option("seven", "sticks in a 7; 4 unless said", Takes.NUMBER, choices=(3, 4))
RULES = (
    *COUNTS,
    Option("rules", "classic unless said", Takes.TEXT, choices=tuple(map(str, sticks.Rules))),
    SEVEN,
)
GOAL = Option(
    "goal",
    "for digits alone; largest unless said",
    Takes.TEXT,
    choices=tuple(map(str, sticks.Goal)),
)


def seven(fields: Fields) -> int:
    return int(fields.choice("seven", "43", "4"))


def read(typed: str, fields: Fields) -> sticks.Puzzle:
    goal = fields.choice("goal", ["", *sticks.Goal], "")
    return sticks.read(
        typed,
        **counts(fields),
        rules=sticks.Rules(fields.choice("rules", sticks.Rules, "classic")),
        seven=seven(fields),
        goal=sticks.Goal(goal) if goal else None,
    )
