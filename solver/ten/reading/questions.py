"""The puzzles that a text may mean: a list, a sentence or a number plate."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from solver.normalise import excerpt
from solver.results import BadInput
from solver.ten.puzzle import MAX_TARGET, MAX_TARGETS, OPERATIONS, HouseRule, Puzzle, Steps
from solver.ten.reading.customs import with_customs
from solver.ten.reading.fields import read_allow
from solver.ten.reading.mentions import Form, mentions_in
from solver.ten.reading.roles import roles_in
from solver.ten.reading.rules import Rules, rules_in
from solver.text.instructions import STICKS
from solver.text.outcome import Reading
from solver.text.wording import Text

USUAL_TARGET = 10

_MOST_TRIED = 6  # castings of a text's numbers
_PLAIN_HAND = re.compile(r"[0-9]{1,4}(?: [0-9]{1,4}){1,8}|[0-9]{3,9}")
_OF_STICKS = rf"(?<![a-z])(?:{STICKS})(?![a-z]| (?:the|with|them)\b)|\bmove \d"
_ANOTHER_AIM = r"\b(?:make|get|form|create|reach|produce) (?:an?|the) [a-z]+|等式"
_STRAY_SIGN = r"[√^≠<≤≥+*]|(?<![-=])>"


class Given(NamedTuple):
    """What came beside the text, as flags or in a form. A rule in the text outranks it."""

    targets: range | None = None
    keep_order: bool = False
    allow: frozenset[HouseRule] = frozenset()
    countdown: bool = False
    operations: str = OPERATIONS
    steps: Steps = Steps.ANY


class Question(NamedTuple):
    puzzle: Puzzle  # with the first of the targets
    targets: range | None  # None if nobody gave any


def read(
    typed: str,
    *,
    target: int | None = None,
    keep_order: bool = False,
    allow: Iterable[str] | str = (),
    countdown: bool = False,
    operations: str = OPERATIONS,
    whole: bool = False,
) -> Puzzle:
    """Read `7 7 8 9`, `7789`, `A 5 J K` or `Make 24 from 3, 3, 8 and 8`; to 10 unless said."""
    if not isinstance(target, int | None):
        raise BadInput("not-whole", text=excerpt(str(target)))
    targets = None if target is None else range(target, target + 1)
    steps = Steps.WHOLE if whole else Steps.ANY
    given = Given(targets, keep_order, read_allow(allow), countdown, operations, steps)
    return reading(typed, given).sure(_only_puzzle)


def reading(typed: str, given: Given) -> Reading[Question]:
    if _PLAIN_HAND.fullmatch(typed):  # as nearly everything is, so it is worth a quick way
        numbers = tuple(map(int, typed.split() if " " in typed else typed))
        return Reading((_question(numbers, None, Rules(), given),))
    if fraction := re.search(r"\d?[¼-¾⅐-⅞]", typed):  # made plain, it would be two numbers
        raise BadInput("not-whole", text=fraction[0])
    text = Text(typed)
    sticks = text.take(_OF_STICKS)
    said = rules_in(text, given.operations)
    may_be_prose = bool(text.unplaced)  # what was taken for a rule
    said = said._replace(
        allow=dict.fromkeys(given.allow, True) | said.allow,
        countdown=said.countdown or given.countdown,
    )
    try:
        castings = roles_in(text, joins=said.allow.get(HouseRule.CONCAT, False))
    except BadInput as refusal:
        raise BadInput("needs-board") if sticks else refusal from None
    text.unplaced += [stray.span() for stray in sticks + text.find(_STRAY_SIGN)]
    if not castings[0].targets and not given.targets:
        text.unapplied += [aim.span() for aim in text.find(_ANOTHER_AIM)]
    likely, refusals = list[Question](), list[BadInput]()
    for roles in castings[:_MOST_TRIED]:
        for rules in [*with_customs(text, roles, said), *[Rules()] * may_be_prose]:
            try:
                likely.append(_question(roles.hand.hand, roles.targets, rules, given))
            except BadInput as refusal:
                refusals.append(refusal)
    if not likely:
        raise refusals[0]
    return text.reading(likely)


def may_mean_digits(puzzle: Puzzle) -> bool:
    """Whether the hand looks like a number plate, `12 36`, that was meant as four digits."""
    return len(puzzle.numbers) == 2 and all(10 <= number <= 99 for number in puzzle.numbers)


def looks_like_a_hand(typed: str) -> bool:
    """Bare digits might be a board, and so might a few numbers that are spaced out."""
    text = Text(typed)
    if text.says(r"^(?:\d\d[-/]\d\d ?= ?(?:10|24)|\d+( - | ?/ ?)\d+(?:\1\d+)+ ?= ?\d+)$"):
        return True  # a plate or a list, whose dashes or slashes could be signs
    if text.says(r"^(?:\d+(?: \d+){0,2}(?: ?= ?[\d ]+)?|(?=[\d ]*[-/])[-/\d ]*=[-\d ]*)$"):
        return False
    with suppress(BadInput):
        if reading(typed, Given()).likely[0].targets:
            return True
    groups = (each for each in mentions_in(text) if each.form not in {Form.NUMBER, Form.SUM})
    return any(len(each.hand) > 3 for each in groups)


def _only_puzzle(question: Question) -> Puzzle:
    if question.targets and question.targets[1:]:
        raise BadInput("one-target")
    return question.puzzle


def _question(
    numbers: tuple[int, ...], targets: range | None, said: Rules, given: Given
) -> Question:
    targets, order = _agreed(targets, given.targets), said.order
    is_met = said.steps == Steps.INTEGER and given.steps == Steps.WHOLE
    puzzle = Puzzle(
        tuple(sorted(numbers, reverse=order.falls)) if order.rises or order.falls else numbers,
        targets[0] if targets else USUAL_TARGET,
        given.keep_order if order.is_kept is None else order.is_kept,
        frozenset(rule for rule in given.allow.union(said.allow) if said.allow.get(rule, True)),
        given.countdown or said.countdown,
        said.operations or given.operations,
        given.steps if is_met else said.steps or given.steps,
    )
    return Question(puzzle, targets)


def _agreed(said: range | None, given: range | None) -> range | None:
    if said and given and said != given:
        if said[1:] or given[1:]:
            raise BadInput("targets-twice")
        raise BadInput("two-targets", first=said[0], second=given[0])
    if targets := said or given:
        if max(-targets[0], targets[-1]) > MAX_TARGET:
            raise BadInput("target-too-large", limit=MAX_TARGET)
        if len(targets) > MAX_TARGETS:
            raise BadInput("too-many-targets", limit=MAX_TARGETS)
    return targets
