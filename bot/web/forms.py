"""Reading a solving form, whose fields may be left over from the last puzzle."""

from bot.i18n.words import Words
from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from solver.results import BadInput, Refusal

_CONTRADICTED = {
    "two-tasks": TASK_FIELDS,
    "two-targets": ("target",),
    "goal-needs-number": ("goal",),
}
_LABELS = dict.fromkeys(TASK_FIELDS, "web.count") | {
    "action": "web.action",
    "make": "web.make",
    "rules": "web.rules",
    "seven": "web.seven",
    "goal": "web.goal",
}
_REWORDED = {"needs-make": "web.needs-make", "two-actions": "web.two-actions"}


def read_form(puzzle: type[Puzzle], typed: str, fields: Fields) -> Puzzle:
    """What the typed text says outranks the other fields."""
    heeded = fields.without("make")
    while True:
        try:
            return puzzle.read(typed, heeded)
        except BadInput as error:
            tried, heeded = heeded, heeded.without(*_CONTRADICTED.get(error.reason, ()))
            if error.reason == "needs-make":
                heeded["make"] = fields.text("make")
            if heeded == tried:
                raise


def cause(say: Words, error: Refusal) -> str:
    """It names a field by its label."""
    if error.reason in _REWORDED:
        return say(_REWORDED[error.reason])
    if label := _LABELS.get(error.details.get("name", "")):
        error = BadInput(error.reason, **{**error.details, "name": say(label)})
    return say.refusal(error)
