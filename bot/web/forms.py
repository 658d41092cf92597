"""Reading a solving form, whose fields may be left over from the last puzzle."""

from contextlib import suppress

from bot.i18n.words import Words
from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import kind_of
from solver.results import BadInput, Refusal

_CONTRADICTED = {
    "two-tasks": TASK_FIELDS,
    "two-targets": ("target",),
    "targets-twice": ("target", "targets"),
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


def kind_meant(form: type[Puzzle], typed: str, fields: Fields) -> type[Puzzle]:
    """A form keeps what it can read with the options that were chosen on it."""
    if fields.has_any(*options_of(form)):
        with suppress(BadInput):
            if not read_form(form, typed, fields)[0].unread:
                return form
    return kind_of(typed, Fields(), form)


def options_of(form: type[Puzzle]) -> list[str]:
    return [*TASK_FIELDS, *(rule.name for rule in form.rules)]


def read_form(kind: type[Puzzle], typed: str, fields: Fields) -> tuple[Puzzle, Fields]:
    """The puzzle, and the fields less any that its text outranked."""
    heeded = fields.without("make")
    while True:
        try:
            return kind.read(typed, heeded), Fields(heeded | {kind.subject.name: typed})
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
