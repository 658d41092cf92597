"""The idea that a board turns on, as its first answer shows it; and a trick that it also has."""

import re
from dataclasses import replace

from solver.budget import Budget
from solver.results import Theme
from solver.sticks.answers import Answer
from solver.sticks.grading import greedy_start
from solver.sticks.puzzle import Goal, Puzzle, Rules
from solver.sticks.shapes import SPELLINGS, Genre, Trick
from solver.sticks.solving import plainest, solve
from solver.tasks import Action

_Changes = list[tuple[str, str]]  # each symbol or numeral, before and after

_DULL = {*SPELLINGS, Trick.LEADING_PLUS}
_STEPS_FOR_A_TRICK = 200_000


def theme(puzzle: Puzzle) -> Theme | None:
    """None with no answer, for the smallest number, or if it turns on how a digit is drawn."""
    if puzzle.goal == Goal.SMALLEST or not (answers := plainest(puzzle)):
        return None
    if tricks := (first := answers[0]).tricks:
        return None if tricks[0] in SPELLINGS else Theme(tricks[0].value)
    parts = re.compile("[IVXL]+|.").findall
    before, after = parts(puzzle.equation), parts(first.equation)
    if len(before) != len(after):  # a leading minus has gained or lost its numeral
        return None
    changes = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    if puzzle.goal:
        return _of_number(greedy_start(puzzle), first, changes)
    if puzzle.action != Action.MOVE:
        return Theme(puzzle.action.value, {"changes": changes})
    name = _of_letters(changes) if puzzle.genre == Genre.ROMAN else _of_digits(first, changes)
    return Theme(name, {"changes": changes})


def trick_answer(puzzle: Puzzle) -> Answer | None:
    """One that takes a single trick, where none is needed. A number's is larger than the plain."""
    opened = replace(puzzle, rules=Rules.OPEN)
    answers = solve(opened, budget=Budget(steps=_STEPS_FOR_A_TRICK)).solutions
    if not (plain := [_symbols(found) for found in answers if not found.tricks]):
        return None
    for found in answers:
        is_mirrored = found.turned and not puzzle.goal and _symbols(found) in plain
        if len(found.tricks) == 1 and found.tricks[0] not in _DULL and not is_mirrored:
            return found
    return None


def _symbols(found: Answer) -> list[str]:
    """The same either way up."""
    return sorted(found.equation.replace("9", "6"))


def _of_digits(first: Answer, changes: _Changes) -> str:
    if any(not old.isdigit() for old, _ in changes):
        return "sign"
    is_within = all(len(each.taken) == len(each.laid) for each in first.changes.values())
    return "within" if is_within else "across"


def _of_letters(changes: _Changes) -> str:
    """By the most surprising change."""
    for name, symbols in ("equals", "="), ("letter", "VXL"), ("sign", "+-"):
        if any(old.count(s) != new.count(s) for old, new in changes for s in symbols):
            return name
    return "one-moves"


def _of_number(start: str, first: Answer, changes: _Changes) -> Theme | None:
    if not changes or changes[0][1] < changes[0][0]:  # it can only get smaller
        return None
    if not first.equation.startswith(start):
        return Theme("hold-back", {"start": start})
    if losses := [(old, new) for old, new in changes if new < old]:
        return Theme("sacrifice", {"changes": losses})
    return Theme("all-gain", {"changes": changes})
