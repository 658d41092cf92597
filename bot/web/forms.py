"""Reading a solving form, whose fields may be left over from the last puzzle."""

from contextlib import suppress
from urllib.parse import urlencode

from bot.i18n.words import Words
from bot.puzzles.counts import TASK_FIELDS
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import kinds_for, read_any
from bot.puzzles.registry import PUZZLES
from bot.puzzles.unsure import asking, readings_of
from solver.results import BadInput, Refusal

_CONTRADICTED = {
    "two-tasks": TASK_FIELDS,
    "two-makes": ("make",),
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
_REWORDED = {
    "needs-make": "web.needs-make",
    "two-actions": "web.two-actions",
    "only-for-hands": "worksheet.only-for-hands",
}


def kind_meant(typed: str, fields: Fields, form: type[Puzzle]) -> type[Puzzle]:
    """A form keeps what it can read with its chosen options, and whatever no puzzle can read."""
    if fields.has_any(*options_of(form)):
        with suppress(BadInput):
            read_form(typed, fields, form)
            return form
    try:
        return PUZZLES[read_any(typed, Fields(), form).name]
    except BadInput:
        if next(iter(kinds_for(typed, Fields(), form))) is not form:
            raise
    return form


def options_of(form: type[Puzzle]) -> list[str]:
    return [*TASK_FIELDS, *(rule.name for rule in form.rules)]


def read_form(typed: str, fields: Fields, kind: type[Puzzle]) -> tuple[Puzzle, Fields]:
    """The puzzle, and the fields as they now stand, where its text outranked them."""
    heeded = Fields(fields | {kind.subject.name: typed})
    while True:
        try:
            puzzle = kind.read(typed, heeded)
        except BadInput as error:
            tried, heeded = heeded, heeded.without(*_CONTRADICTED.get(error.reason, ()))
            if heeded == tried:
                raise
        else:
            solved = {name: text for name, text in puzzle.as_fields.items() if heeded.text(name)}
            return puzzle, Fields(heeded | solved)


def link_to_other_form(typed: str, fields: Fields, kind: type[Puzzle]) -> str:
    return f"?{urlencode(kind.other_form(typed, fields))}"


def cause(say: Words, error: Refusal) -> str:
    """It names a field by its label."""
    if error.reason in _REWORDED:
        return say(_REWORDED[error.reason])
    if label := _LABELS.get(error.details.get("name", "")):
        error = BadInput(error.reason, **{**error.details, "name": say(label)})
    return asking(say, error)


def links_to_readings(say: Words, error: Refusal) -> dict[str, str]:
    """By their text."""
    return {
        (text := puzzle.as_text(say)): f"/{puzzle.name}?{urlencode({puzzle.subject.name: text})}"
        for puzzle in readings_of(error)
    }
