"""What is to be done with sticks, and how a sentence says so."""

import re
from enum import StrEnum

from solver.results import BadInput

NOWHERE = "--"  # in the code of a move: off the table


class Action(StrEnum):
    MOVE = "move"
    ADD = "add"
    REMOVE = "remove"


_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten",
        " ".join("一二三四五六七八九十"),
    )
    for number, word in enumerate(words.split(), 1)
}
_COUNT = rf"(\d+|{'|'.join(_NUMBERS)})"
_VERBS = {
    Action.MOVE: r"\b(?:mov(?:e|es|ing)|shift)\b|動か|移動|移し",
    Action.ADD: r"\badd(?:ing)?\b|足[しす]|加え|追加",
    Action.REMOVE: r"\b(?:remov(?:e|ing)|tak(?:e|ing)|delete)\b|取[るっり]|[抜除][きくい]|消し",
}
_ANY_VERB = "|".join(_VERBS.values())
_COUNTED = [
    re.compile(pattern)
    for pattern in (
        rf"(?:{_ANY_VERB}):? (?:(?:only|just|exactly|away|out) )?{_COUNT}\b(?! ?[-+*/=x] ?\w)",
        rf"(?<![-+*/=\d]){_COUNT}"
        r"(?:[ -](?:match|stick|move(?! (?:\d|one|two|three|four)))| ?[本つ])",
    )
]
_NOISE = re.compile(
    r"\b(?:puzzle|question|problem|no\.?|q) ?#?\d+[:.)]|第?\d+問目?:?"
    r"|(?<=[ぁ-ヿ])-|(?<=[a-z]{2}[^\W\d_ilvx])-(?=[a-z])"  # dashes that belong to words
)


def task_in(text: str, given: tuple[int, Action] | None = None) -> tuple[int, Action]:
    """From plain text, which must agree with what is `given`. One stick moves unless said."""
    actions = {action for action, verb in _VERBS.items() if re.search(verb, text)}
    if Action.MOVE in actions:  # as in "take one stick and move it"
        actions = {Action.MOVE}
    counts = {_NUMBERS.get(n) or int(n) for counted in _COUNTED for n in counted.findall(text)}
    if given:
        counts.add(given[0])
        actions.add(given[1])
    if len(counts) > 1 or len(actions) > 1:
        raise BadInput("two-tasks")
    return min(counts, default=1), min(actions, default=Action.MOVE)


def without_counts(text: str) -> str:
    """So that the only numbers left are the board's."""
    for pattern in *_COUNTED, _NOISE:
        text = pattern.sub(" task ", text)
    return text
