"""The fields that a board is read with."""

from bot.puzzles.counts import COUNTS, counts
from bot.puzzles.fields import Fields, Option, Takes
from solver import sticks
from solver.sticks.reading import asked
from solver.wording import Asked

SEVEN = Option("seven", "sticks in a 7; 4 unless said", Takes.NUMBER, choices=(3, 4))
RULES = (
    *COUNTS,
    Option("rules", "open adds tricks", Takes.TEXT, choices=tuple(map(str, sticks.Rules))),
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


def read(typed: str, fields: Fields) -> Asked[sticks.Puzzle]:
    goal = fields.choice("goal", ["", *sticks.Goal], "")
    rules = fields.choice("rules", ["", *sticks.Rules], "")
    board, unread, unstated = asked(
        typed,
        **counts(fields),
        rules=sticks.Rules(rules) if rules else None,
        seven=seven(fields) if fields.text("seven").strip() else None,
        goal=sticks.Goal(goal) if goal else None,
    )
    return Asked(board, unread, unstated - {name for name in fields if fields.text(name).strip()})
