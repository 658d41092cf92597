"""How many sticks to move, add or remove: the fields that say it, and the verdict on it."""

from typing import TypedDict

from bot.i18n.words import Words
from bot.puzzles.fields import Fields, Option, Takes
from solver.results import Details
from solver.tasks import Action

COUNTS = (
    Option("moves", "sticks to move; 1 unless said", Takes.NUMBER, "N"),
    Option("add", "sticks to add, instead", Takes.NUMBER, "N"),
    Option("remove", "sticks to remove, instead", Takes.NUMBER, "N"),
)
_FIELD_FOR = {Action.MOVE: "moves", Action.ADD: "add", Action.REMOVE: "remove"}
COUNT_FIELDS = tuple(_FIELD_FOR.values())
TASK_FIELDS = ("action", "count", *COUNT_FIELDS)


class Counts(TypedDict):
    moves: int | None
    add: int | None
    remove: int | None


def counts(fields: Fields) -> Counts:
    """The API says `moves=2`, as the command line does; a form says `action=move&count=2`."""
    task = action, count = as_in_a_form(fields)
    # A form may hold one move by default, which gives way to a task in the puzzle's own text.
    if fields.keys() & {"action", "count"}:
        fields = Fields({} if task == (Action.MOVE, 1) else {_FIELD_FOR[action]: str(count)})
    return Counts(
        moves=fields.number("moves"), add=fields.number("add"), remove=fields.number("remove")
    )


def as_in_a_form(fields: Fields) -> tuple[Action, int]:
    given = next((a for a, name in _FIELD_FOR.items() if fields.text(name)), Action.MOVE)
    numbers = fields.number("count"), fields.number(_FIELD_FOR[given]), 1
    return Action(fields.choice("action", Action, given)), next(n for n in numbers if n is not None)


def wrong_count(say: Words, facts: Details) -> str:
    taken, laid = facts["taken"], facts["laid"]
    did = "move" if taken == laid else "remove" if taken > laid else "add"
    if did == facts["action"] != "move" and taken and laid:
        did = "move"
    count = min(taken, laid) if did == "move" else abs(taken - laid)
    asked = say(f"sticks.{facts['action']}", count=facts["count"])
    return say.sentences(say(f"verdict.does-{did}", count=count), say("verdict.task", task=asked))
