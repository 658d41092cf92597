"""What is to be done with sticks, and how a sentence says so."""

import re
from enum import StrEnum
from typing import NamedTuple

from solver.results import BadInput
from solver.wording import NUMBER, number_in

NOWHERE = "--"  # in the code of a move: off the table


class Action(StrEnum):
    MOVE = "move"
    ADD = "add"
    REMOVE = "remove"


class Change:
    """A puzzle in which `count` sticks are moved, added or removed."""

    count: int
    action: Action

    @property
    def taken(self) -> int:
        """How many places are emptied."""
        return 0 if self.action == Action.ADD else self.count

    @property
    def laid(self) -> int:
        """How many empty places are filled."""
        return 0 if self.action == Action.REMOVE else self.count


_VERBS = {
    Action.MOVE: r"\b(?:mov(?:e[ds]?|ing)|shift(?:ing)?|relocate|re(?:arrange|position)"
    r"|(?:put|place|add) (?:it|them))\b|動か|うごか|移動|移し",
    Action.ADD: r"\b(?:add(?:ing|ed)?|insert)\b|足[しす]|加え|くわえ|追加|増や|(?<=本)たし",
    Action.REMOVE: r"\b(?:remov(?:ed?|ing)|tak(?:e|ing)|delete|eliminate|erase|subtract)\b"
    "|取[るっり]|[抜除][きくい]|消し|減ら|(?<=本)と[るっり]",
}
_ANY_VERB = "|".join(_VERBS.values())
_STICKS = r"(?:match ?stick|toothpick|stick)s?|match(?:es)?"
STICKS = f"{_STICKS}|マッチ棒?"
TASK_WORDS = (
    f"{_ANY_VERB}|{STICKS}|{NUMBER}|another|more|away|off|(?:else|some)where|else|put|place"
    "|positions?|change|[本棒す]"
)

_ADVERB = "(?:(?:only|just|exactly|away|out|off|any) )?"
# In "move 2 - 0+3=2" the dash is punctuation, but in "move 2-0+3=2" the 2 is the board's.
_STARTS_A_BOARD = r"(?! - \w+[-+*/=]\w) ?[-+*/=x] ?\w"
_AFTER_VERB = re.compile(
    rf"(?P<verb>{_ANY_VERB}):? {_ADVERB}"
    rf"(?:(?:a )?(?P<count>{NUMBER})\b(?!{_STARTS_A_BOARD})|(?:a|another) (?={_STICKS}))"
)
_BEFORE_NOUN = re.compile(
    rf"(?<![-+*/=\d])(?P<count>{NUMBER})(?: ?[本つ]|[ -](?:more )?"
    rf"(?:(?:{_STICKS})\b(?! puzzle)|move(?!:? {_ADVERB}(?:{NUMBER}|a\b))))"
)
_DASH_IN_WORD = re.compile(r"(?<=[ぁ-ヿ])-|(?<=[a-z]{2}[^\W\d_ilvx])-(?=[a-z])")


class Task(NamedTuple):
    """None where nothing was said. One stick then moves."""

    sticks: int | None
    action: Action | None

    @property
    def settled(self) -> tuple[int, Action]:
        return 1 if self.sticks is None else self.sticks, self.action or Action.MOVE


def given_task(moves: int | None, add: int | None, remove: int | None) -> Task:
    counts = {Action.MOVE: moves, Action.ADD: add, Action.REMOVE: remove}
    given = [Task(count, action) for action, count in counts.items() if count is not None]
    if len(given) > 1:
        raise BadInput("two-actions")
    return given[0] if given else Task(None, None)


def task_in(text: str, given: Task) -> Task:
    """From plain text, which must agree with what is `given`."""
    counted = list(_AFTER_VERB.finditer(text))
    counts = {number_in(said["count"] or "1") for said in (*counted, *_BEFORE_NOUN.finditer(text))}
    actions = _actions(text)
    # "Take one stick and move it" is a move, but "remove one and move one" is two tasks.
    if Action.MOVE in actions and len(_actions(" ".join(said["verb"] for said in counted))) < 2:
        actions = {Action.MOVE}
    if given.sticks is not None:
        counts.add(given.sticks)
    if given.action:
        actions.add(given.action)
    if len(counts) > 1 or len(actions) > 1:
        raise BadInput("two-tasks")
    return Task(min(counts, default=None), min(actions, default=None))


def speaks_of_sticks(text: str) -> bool:
    counted = _AFTER_VERB.search(text) or (_actions(text) and _BEFORE_NOUN.search(text))
    return bool(counted or re.search(rf"(?<![a-z])(?:{STICKS}|moves?)(?![a-z])", text))


def without_counts(text: str) -> str:
    """So that the only numbers left are the board's. No word is put in, which could be quoted."""
    for pattern in _BEFORE_NOUN, _AFTER_VERB:
        text = pattern.sub(lambda said: re.sub(r"[-\d]", " ", said[0]), text)
    return _DASH_IN_WORD.sub(lambda dash: " " if text[dash.start() - 1].isascii() else "ー", text)


def _actions(text: str) -> set[Action]:
    return {action for action, verb in _VERBS.items() if re.search(verb, text)}
