"""The one reader: any puzzle in words, wherever it was typed."""

from contextlib import suppress

from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import PLAINEST, PUZZLES
from solver import BadInput


def read_any(typed: str, fields: Fields, usual: type[Puzzle] | None = None) -> Puzzle:
    return kind_of(typed, fields, usual).read(typed, fields)


def kind_of(typed: str, fields: Fields, usual: type[Puzzle] | None) -> type[Puzzle]:
    """The puzzle that it looks like, of those that have every option that was given.

    `usual` is the one whose command or form it was typed into.
    """
    options = {kind: {rule.name for rule in kind.rules} for kind in PUZZLES.values()}
    given = {name for names in options.values() for name in names if fields.text(name)}
    kinds = [kind for kind, names in options.items() if given <= names] or [*options]
    is_digits = typed.replace(" ", "").isdigit() and PLAINEST in kinds
    if is_digits and (not usual or usual is PLAINEST or usual.is_drawn):
        return PLAINEST
    if alike := [kind for kind in kinds if _recognises(kind, typed)]:
        kind = max(alike, key=lambda kind: (kind.is_drawn, kind is usual))
        if kind is usual or not usual or _reads(kind, typed) or not _reads(usual, typed):
            return kind
    return usual or (PLAINEST if PLAINEST in kinds else kinds[0])


def _recognises(kind: type[Puzzle], typed: str) -> bool:
    with suppress(BadInput):  # too long for one of these
        return kind.recognises(typed)
    return False


def _reads(kind: type[Puzzle], typed: str) -> bool:
    """With no word left over."""
    with suppress(BadInput):
        return not kind.read(typed, Fields()).unread
    return False
