"""From what someone typed to a puzzle: a board, alone or in a sentence that sets the task."""

import re

from solver.normalise import excerpt, plain, quoting
from solver.results import BadInput
from solver.sticks.puzzle import Action, Puzzle, Rules

# Letters that pass for symbols, as in O+4=4.
_LOOKALIKES = str.maketrans({"o": "0", "l": "1", "x": "*", ":": "/", "_": "-", " ": ""})

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "一": 1, "二": 2, "三": 3, "四": 4}
_COUNT = rf"(?P<count>\d+|{'|'.join(_COUNTS)})"
_STICKS = r"(?:match(?:stick)?(?:e?s)?|sticks?)"
_VERBS = {
    Action.MOVE: r"mov(?:e|es|ing)|動か|移動",
    Action.ADD: r"add(?:ing)?|足|加え|追加",
    Action.REMOVE: r"remov(?:e|ing)|tak(?:e|ing)(?: away)?|取|抜|除",
}
_VERB = rf"(?P<verb>{'|'.join(_VERBS.values())})"
_TASKS = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_VERB}:? ?(?:only |just |exactly )?{_COUNT}\b(?! ?[-+*/=x] ?\w)(?: {_STICKS})?",
        rf"(?<![-+*/=\d]){_COUNT}[ -](?P<verb>move)s?\b",
        rf"(?<![-+*/=\d]){_COUNT} ?本(?:だけ)?(?:の?マッチ棒?)?を? ?{_VERB}",
    )
]
_WORD = r"(?:[^\W\d_a-z]|[a-z]*[^\W\d_ilovx][a-z]*(?![-+*/=\d]))"  # not one that may be symbols
_BEFORE = re.compile(rf"^[^-+*/=\d]*{_WORD}(?:[ ,.:;?!()]+|(?<![a-z]))")
_AFTER = re.compile(rf"[ ,.:;?!(]*(?<![a-z]){_WORD}[^-+*/=\d]*$")


def read(
    typed: str,
    *,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    rules: Rules = Rules.CLASSIC,
    seven: int = 4,
) -> Puzzle:
    """Read `6+4=4`, `６ ＋ ４ ＝ ４` or `Move two sticks: 0+3=2`. One stick moves unless said."""
    counts = {Action.MOVE: moves, Action.ADD: add, Action.REMOVE: remove}
    asked = {(count, action) for action, count in counts.items() if count is not None}
    if len(asked) > 1:
        raise BadInput("two-actions")
    with quoting(typed):
        text, said = _without_tasks(plain(typed))
        if len(asked := asked | said) > 1:
            raise BadInput("two-tasks")
        equation = _symbols(text)
        if stray := re.search(r"[a-z]+|!=|[^-+*/=0-9]", equation):
            raise BadInput("no-such-symbol", text=excerpt(stray[0]))
    count, action = asked.pop() if asked else (1, Action.MOVE)
    return Puzzle(equation, count, action, rules, seven)


def symbols(typed: str) -> str:
    """The board's symbols in what was typed, and whatever else it holds."""
    return _symbols(plain(typed))


def is_missing_a_sign(text: str) -> bool:
    """`6 4=4` is, but `6 4 = 4` is only spaced out."""
    return bool(re.search(r"\d +\d", text) and re.search(r"\S\S", text))


def _without_tasks(text: str) -> tuple[str, set[tuple[int, Action]]]:
    tasks = set()
    for pattern in _TASKS:
        for said in pattern.finditer(text):
            action = next(a for a, verb in _VERBS.items() if re.fullmatch(verb, said["verb"]))
            tasks.add((_COUNTS.get(said["count"]) or int(said["count"]), action))
        text = pattern.sub(" task ", text)
    return text, tasks


def _symbols(text: str) -> str:
    if "=" in text:
        text = _AFTER.sub("", _BEFORE.sub("", text))
    text = text.rstrip(".?! ").replace("==", "=")
    if re.search("[a-z]{3}", text):
        return text
    if is_missing_a_sign(text):
        raise BadInput("gap-in-number")
    return text.translate(_LOOKALIKES)
