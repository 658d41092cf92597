"""The fields that a hand is read or dealt with."""

from bot.puzzles.fields import Fields, Option, Takes
from solver import BadInput, ten
from solver.normalise import excerpt
from solver.ten.puzzle import OPERATIONS
from solver.ten.reading.fields import read_allow, read_operations, read_target, read_targets
from solver.ten.reading.questions import Given

DEALING = (
    Option("target", "the number to make; 10 unless said", Takes.TEXT, "N"),
    Option("operations", "only these of + - * /, as in --operations=+-", Takes.TEXT, "SIGNS"),
    Option("whole", "every step a whole number, 0 or more"),
)
RULES = (
    *DEALING,
    Option("targets", "the simplest way to each of a range", Takes.TEXT, "1-100"),
    Option("keep_order", "keep the numbers as written"),
    Option(
        "allow",
        "house rules; powers and roots stop at 10^12, and factorials at 12!",
        Takes.LIST,
        ",".join(ten.HouseRule),
    ),
    Option("countdown", "any subset, whole positive steps"),
)


def given(fields: Fields) -> Given:
    return Given(
        _targets(fields),
        fields.flag("keep_order"),
        read_allow(fields.text("allow")),
        fields.flag("countdown"),
        operations(fields),
        ten.Steps.WHOLE if fields.flag("whole") else ten.Steps.ANY,
    )


def as_fields(hand: ten.Puzzle) -> Fields:
    return Fields.of(
        keep_order=int(hand.keep_order),
        allow=",".join(sorted(hand.allow)),
        operations=",".join(hand.operations),
        whole=int(hand.steps == ten.Steps.WHOLE),
    )


def target(fields: Fields) -> int | None:
    return read_target(typed) if (typed := fields.word("target")) else None


def asks_for_a_range(fields: Fields) -> bool:
    """Even one of a single number, since its reply has another shape."""
    return bool(fields.word("targets") or read_targets(fields.text("target")))


def operations(fields: Fields) -> str:
    return read_operations(typed) if (typed := fields.word("operations")) else OPERATIONS


def _targets(fields: Fields) -> range | None:
    """`target` may hold a range too."""
    one, many = read_targets(fields.text("target")), read_targets(fields.text("targets"))
    if not many and fields.word("targets"):
        raise BadInput("bad-targets", text=excerpt(fields.text("targets").strip()))
    if not one and (number := target(fields)) is not None:
        one = range(number, number + 1)
    if one and many and one != many:
        raise BadInput("targets-twice")
    return one or many
