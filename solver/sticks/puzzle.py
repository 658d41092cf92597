"""A board, the change asked for, and its rules."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from solver.normalise import excerpt
from solver.results import BadInput
from solver.sticks.shapes import LETTERS, Genre
from solver.sticks.truth import flaw_in
from solver.tasks import Action, Change

MAX_SYMBOLS = 24
MAX_STICKS = 6

_SIDE = r"-?[0-9]+(?:[-+*/][0-9]+)*"
_ROMAN_SIDE = r"-?[IVXL]+(?:[-+][IVXL]+)*"
_BOARD = re.compile(f"{_SIDE}={_SIDE}|{_ROMAN_SIDE}={_ROMAN_SIDE}")


class Rules(StrEnum):
    CLASSIC = "classic"
    OPEN = "open"


class Goal(StrEnum):
    LARGEST = "largest"
    SMALLEST = "smallest"


_CHOICES: dict[str, list[object]] = {
    "action": [*Action],
    "rules": [*Rules],
    "seven": [3, 4],
    "goal": [*Goal],
}


@dataclass(frozen=True)
class Puzzle(Change):
    """Move, add or remove exactly `count` sticks, so that `equation` is true.

    A board of digits alone has a `goal` instead, which is the largest number unless said.
    """

    equation: str
    count: int = 1
    action: Action = Action.MOVE
    rules: Rules = Rules.CLASSIC
    seven: int = 4
    goal: Goal | None = None

    def __post_init__(self) -> None:
        if len(self.equation) > MAX_SYMBOLS:
            raise BadInput("too-many-symbols", given=len(self.equation), limit=MAX_SYMBOLS)
        if re.fullmatch("[0-9]+", self.equation):
            object.__setattr__(self, "goal", self.goal or Goal.LARGEST)
        elif self.goal:
            raise BadInput("goal-needs-number")
        elif (signs := self.equation.count("=")) != 1:
            raise BadInput("one-equals", flaw="many-equals" if signs else "no-equals")
        elif not _BOARD.fullmatch(self.equation):
            raise BadInput("bad-equation", flaw=flaw_in(self.equation))
        if not 1 <= self.count <= MAX_STICKS:
            raise BadInput("bad-count", limit=MAX_STICKS)
        for name, known in _CHOICES.items():
            if (given := getattr(self, name)) not in known and (given or name != "goal"):
                choices = ", ".join(map(str, known))
                raise BadInput("bad-choice", name=name, text=excerpt(str(given)), known=choices)

    @property
    def genre(self) -> Genre:
        if self.goal:
            return Genre.NUMBER
        return Genre.ROMAN if self.equation[-1] in LETTERS else Genre.DIGITS

    @property
    def code(self) -> str:
        """The text form that is stored, such as `6+4=4;m1c4`: action, count, rules and seven."""
        goal = "s" if self.goal == Goal.SMALLEST else ""
        return f"{self.equation};{self.action[0]}{self.count}{self.rules[0]}{self.seven}{goal}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        match = re.fullmatch(r"(.+);([mar])([0-9])([co])([34])(s?)", code)
        if not match:
            raise BadInput("bad-code")
        action = next(action for action in Action if action[0] == match[2])
        rules = next(rules for rules in Rules if rules[0] == match[4])
        return cls(
            match[1],
            int(match[3]),
            action,
            rules,
            int(match[5]),
            Goal.SMALLEST if match[6] else None,
        )
