"""The fields that a board is read with."""

from dataclasses import replace

from bot.puzzles.fields import Fields, Option, Takes
from solver import sticks

SEVEN = Option("seven", "sticks in a 7; 4 unless said", Takes.NUMBER, choices=(3, 4))
RULES = (
    Option("moves", "sticks to move; 1 unless said", Takes.NUMBER, "N"),
    Option("add", "sticks to add, instead", Takes.NUMBER, "N"),
    Option("remove", "sticks to remove, instead", Takes.NUMBER, "N"),
    Option("rules", "classic unless said", Takes.TEXT, choices=tuple(map(str, sticks.Rules))),
    SEVEN,
)


def seven(fields: Fields) -> int:
    return int(fields.choice("seven", "43", "4"))


def read(typed: str, fields: Fields) -> sticks.Puzzle:
    """The API says `moves=2`, as the command line does; the form says `action=move&count=2`."""
    puzzle = sticks.read(
        typed,
        moves=fields.number("moves"),
        add=fields.number("add"),
        remove=fields.number("remove"),
        rules=sticks.Rules(fields.choice("rules", sticks.Rules, "classic")),
        seven=seven(fields),
    )
    action, count = fields.choice("action", sticks.Action, puzzle.action), fields.number("count")
    if (action, count) == (sticks.Action.MOVE, 1):  # as the form starts, so the text may differ
        return puzzle
    count = puzzle.count if count is None else count
    return replace(puzzle, action=sticks.Action(action), count=count)
