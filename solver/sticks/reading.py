"""From what someone typed to a puzzle: a board, alone or in a sentence that sets the task."""

import re

from solver.normalise import excerpt, plain, quoting
from solver.results import BadInput
from solver.sticks.numerals import VALUES
from solver.sticks.puzzle import Goal, Puzzle, Rules
from solver.sticks.shapes import Genre
from solver.tasks import Action, task_in, without_counts

# Letters that pass for symbols, as in O+4=4.
_LOOKALIKES = str.maketrans({"o": "0", "l": "1", "x": "*", ":": "/", "_": "-", " ": ""})

_NUMERAL = re.compile(r"(?<![A-Za-z])[IVXLivxl|｜]+(?![A-Za-z])")
_WORD = r"(?:[^\W\d_a-z]|[a-z]*[^\W\d_ilovx][a-z]*(?![-+*/=\d]))"  # not one that may be symbols
_BEFORE = re.compile(rf"^[^-+*/=\d]*{_WORD}(?:[ ,.:;?!()]*- +|[ ,.:;?!()]+|(?<![a-z]))")
_AFTER = re.compile(rf"[ ,.:;?!(]*(?<![a-z]){_WORD}[^-+*/=\d]*$")


def read(
    typed: str,
    *,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    rules: Rules = Rules.CLASSIC,
    seven: int = 4,
    goal: Goal | None = None,
) -> Puzzle:
    """Read `6+4=4`, `vi=vii+i`, `508` or `Move two sticks: 0+3=2`. One stick moves unless said."""
    counts = {Action.MOVE: moves, Action.ADD: add, Action.REMOVE: remove}
    asked = [(count, action) for action, count in counts.items() if count is not None]
    if len(asked) > 1:
        raise BadInput("two-actions")
    with quoting(typed):
        is_roman = _is_roman(typed)
        text = plain(_with_letters(typed) if is_roman else typed)
        count, action = task_in(text, *asked)
        text = without_counts(text)
        equation = _symbols(text, Genre.ROMAN if is_roman else Genre.DIGITS)
        if is_roman and (stray := re.search(r"[a-z]+|[^-+=IVXL]", equation)):
            raise BadInput("no-such-numeral", text=excerpt(stray[0].lower()))
        if not is_roman and (stray := re.search(r"[a-z]+|!=|[^-+*/=0-9 ]", equation)):
            raise BadInput("no-such-symbol", text=excerpt(stray[0]))
    if equation.isdigit() and re.search("smallest|lowest|least|最小|小さ", text):
        goal = goal or Goal.SMALLEST
    return Puzzle(equation, count, action, rules, seven, goal)


def symbols(typed: str, genre: Genre) -> str:
    """The board's symbols in what was typed, and whatever else it holds."""
    return _symbols(plain(_with_letters(typed) if genre == Genre.ROMAN else typed), genre)


def looks_like_a_board(typed: str) -> bool:
    """As a list of numbers does not, even with a target."""
    text = plain(typed)
    has_sum = (
        "=" in text
        and re.search(r"\d ?[-+*/x] ?\d", text)
        and not re.search(r"\d[ ,]+\d|\d-\d+-\d+-", without_counts(text))
    )
    return bool(has_sum or _is_roman(typed) or re.search(r"move|stick|match|本|マッチ", text))


def is_missing_a_sign(text: str) -> bool:
    """`6 4=4` is, but `6 4 = 4` is only spaced out."""
    return bool(re.search(r"\d +\d", text) and re.search(r"\S\S", text))


def _is_roman(typed: str) -> bool:
    """With a Roman letter, and no digit. A small l alone is a 1, but three in a row are III."""
    text = without_counts(plain(typed))
    has_letter = re.search("[ivx]", _BEFORE.sub("", _AFTER.sub("", text))) or re.search(
        r"\bL\b|\blll\b|\| ?[-+=] ?[|l]|l ?[-+=] ?\|", typed
    )
    is_whole = "=" in text or bool(re.fullmatch("[-+ ivxl]+", text))
    return is_whole and bool(has_letter) and not re.search(r"\d", text)


def _with_letters(typed: str) -> str:
    """A bar is an I. So is a small l, unless its numeral has a small i too, or needs an L."""
    unwrapped = re.sub(r"^\s*\|\|(?![-+= |])(.*[^-+= |])\|\|\s*$", r"\1", typed)  # a spoiler

    def spelled(run: re.Match[str]) -> str:
        with_l = re.sub("[|｜]", "i", run[0])
        with_i = with_l.replace("l", "i")
        is_fifty = with_l.upper() in VALUES and ("i" in run[0] or with_i.upper() not in VALUES)
        return with_l if is_fifty else with_i

    return _NUMERAL.sub(spelled, unwrapped)


def _symbols(text: str, genre: Genre) -> str:
    if re.search(r"[=\d]", text):
        text = _AFTER.sub("", _BEFORE.sub("", text))
    text = text.rstrip(".?! ").replace("==", "=")
    if genre == Genre.ROMAN:
        return re.sub("[ivxl]", lambda letter: letter[0].upper(), text.replace(" ", ""))
    if re.search("[a-z]{3}", text):
        return text
    if is_missing_a_sign(text):
        raise BadInput("gap-in-number")
    return text.translate(_LOOKALIKES)
