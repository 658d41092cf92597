"""Options as text, whether they came as flags, from a form or in a preset."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from solver import BadInput
from solver.normalise import MAX_LENGTH, excerpt, folded

_OFF, ON = ("", "0", "false", "off"), ("1", "true", "on")


class Takes(Enum):
    NOTHING = auto()
    NUMBER = auto()
    TEXT = auto()
    LIST = auto()


class Option(NamedTuple):
    """A field that a puzzle reads. The command line makes a flag of it."""

    name: str
    about: str
    takes: Takes = Takes.NOTHING
    shape: str | None = None  # how its value is shown in the usage
    choices: tuple[object, ...] | None = None


class Fields(dict[str, str]):
    @classmethod
    def of(cls, **given: object) -> "Fields":
        """From typed values. None and False stand for one that was not given."""
        return cls(
            (n, str(value))
            for n, value in given.items()
            if value is not None and value is not False
        )

    def text(self, name: str) -> str:
        return self.get(name, "")

    def has_any(self, *names: str) -> bool:
        return any(map(self.text, names))

    def without(self, *names: str) -> "Fields":
        return Fields({name: text for name, text in self.items() if name not in names})

    def flag(self, name: str) -> bool:
        return self.choice(name, _OFF + ON, "") in ON

    def word(self, name: str) -> str:
        """For a value that is compared. It is no puzzle, so no reader is let loose on it."""
        return folded(text).strip() if (text := self.text(name)) else ""

    def choice(self, name: str, known: Iterable[str], default: str) -> str:
        given, known = self.word(name) or default, list(known)
        if given not in known:
            choices = ", ".join(filter(None, known))
            raise BadInput("bad-choice", name=name, text=excerpt(self.text(name)), known=choices)
        return given

    def number(self, name: str) -> int | None:
        given = self.word(name)
        if given and not (given.isdecimal() and len(given) <= MAX_LENGTH):
            raise BadInput("bad-number", name=name, text=excerpt(self.text(name).strip()))
        return int(given) if given else None
