"""From what someone typed to a puzzle."""

import re

from solver.normalise import plain
from solver.results import BadInput
from solver.sticks.puzzle import Action, Puzzle, Rules

# Letters that pass for symbols, as in O+4=4.
_LOOKALIKES = str.maketrans({"o": "0", "l": "1", "x": "*", ":": "/", "_": "-", " ": ""})


def read(
    typed: str,
    *,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    rules: Rules = Rules.CLASSIC,
    seven: int = 4,
) -> Puzzle:
    """Read `6+4=4` or `６ ＋ ４ ＝ ４`. One stick moves unless said."""
    counts = {Action.MOVE: moves, Action.ADD: add, Action.REMOVE: remove}
    asked = [(count, action) for action, count in counts.items() if count is not None]
    if len(asked) > 1:
        raise BadInput("two-actions")
    equation = symbols(typed)
    if stray := re.search(r"[^-+*/=0-9]", equation):
        raise BadInput("no-such-symbol", text=stray[0])
    count, action = asked[0] if asked else (1, Action.MOVE)
    return Puzzle(equation, count, action, rules, seven)


def symbols(typed: str) -> str:
    """The board's symbols in what was typed, and whatever else it holds."""
    text = re.sub(r"(?:です)?[.?! ]*$", "", plain(typed.replace("≠", "!="))).replace("==", "=")
    if re.search("[a-z]{3}", text):
        return text
    if is_missing_a_sign(text):
        raise BadInput("gap-in-number")
    return text.translate(_LOOKALIKES)


def is_missing_a_sign(text: str) -> bool:
    """`6 4=4` is, but `6 4 = 4` is only spaced out."""
    return bool(re.search(r"\d +\d", text) and re.search(r"\S\S", text))
