"""A board, the change asked for, and its rules."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from solver.normalise import excerpt
from solver.results import BadInput
from solver.sticks.truth import flaw_in

MAX_SYMBOLS = 24
MAX_STICKS = 4

_SIDE = r"-?[0-9]+(?:[-+*/][0-9]+)*"


class Action(StrEnum):
    MOVE = "move"
    ADD = "add"
    REMOVE = "remove"


class Rules(StrEnum):
    CLASSIC = "classic"
    OPEN = "open"


@dataclass(frozen=True)
class Puzzle:
    """Move, add or remove exactly `count` sticks, so that `equation` is true."""

    equation: str
    count: int = 1
    action: Action = Action.MOVE
    rules: Rules = Rules.CLASSIC
    seven: int = 4

    def __post_init__(self) -> None:
        if len(self.equation) > MAX_SYMBOLS:
            raise BadInput("too-many-symbols", given=len(self.equation), limit=MAX_SYMBOLS)
        if self.equation.count("=") != 1:
            raise BadInput("one-equals", flaw=flaw_in(self.equation))
        if not re.fullmatch(f"{_SIDE}={_SIDE}", self.equation):
            raise BadInput("bad-equation", flaw=flaw_in(self.equation))
        if not 1 <= self.count <= MAX_STICKS:
            raise BadInput("bad-count", limit=MAX_STICKS)
        for name, known in ("action", [*Action]), ("rules", [*Rules]), ("seven", [3, 4]):
            if (given := getattr(self, name)) not in known:
                choices = ", ".join(map(str, known))
                raise BadInput("bad-choice", name=name, text=excerpt(str(given)), known=choices)

    @property
    def taken(self) -> int:
        """How many slots are emptied."""
        return 0 if self.action == Action.ADD else self.count

    @property
    def laid(self) -> int:
        """How many empty slots are filled."""
        return 0 if self.action == Action.REMOVE else self.count

    @property
    def code(self) -> str:
        """The text form that is stored, such as `6+4=4;m1c4`: action, count, rules and seven."""
        return f"{self.equation};{self.action[0]}{self.count}{self.rules[0]}{self.seven}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        match = re.fullmatch(r"(.+);([mar])([0-9])([co])([34])", code)
        if not match:
            raise BadInput("bad-code")
        action = next(action for action in Action if action[0] == match[2])
        rules = next(rules for rules in Rules if rules[0] == match[4])
        return cls(match[1], int(match[3]), action, rules, int(match[5]))
