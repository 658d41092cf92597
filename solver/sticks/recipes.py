"""What each level is made from."""

from typing import NamedTuple

from solver.results import Level
from solver.sticks.shapes import Genre
from solver.tasks import Action

MOVE, ADD, REMOVE = Action


class Undoing(NamedTuple):
    """A trick run backwards on the text, with the sticks that doing so takes and lays."""

    found: str
    put: str
    taken: int
    laid: int


class Recipe(NamedTuple):
    """In a form, `a` is a small number, `b` a larger one, `±` either sign and `×` either of × and
    ÷. The `?` makes the equation true, before its sticks are scrambled. Spaces part the forms."""

    forms: str
    sticks: int
    action: Action = MOVE
    trick: Undoing | None = None  # with one, the puzzle has no classic answer
    spread: bool = False  # no symbol gains or loses more than one stick
    share: float = 1  # of its level's deals, beside the other recipes'
    alters: str = ""  # symbols, of which one must come, go or change places with another


TURN = Undoing("$", "", 0, 0)
_MOVED_EQUALS = Undoing(r"-(\w+)=", r"=\1-", 1, 1)
_NEW_SIGN = Undoing("-", "", 1, 0)
_USED_UP = Undoing(r"(?<=\w)(?=\w)", "-", 0, 1)
_ELEVEN = Undoing("11", "4", 1, 1)
_ELEVEN_FROM_ZERO = Undoing("11", "0", 0, 2)
_PLUS_FOUR = Undoing(r"(?<=\d)4(?=\d)", "+", 1, 0)
_PLUS_TO_EQUALS = Undoing(r"=(\w+)$", r"=\1+\1", 1, 1)
_MINUS_TO_EQUALS = Undoing(r"^(\w+)=", r"\1-\1=", 1, 0)
_SIGN_LETTER = Undoing(r"(?<=\w)I(?=\w)", "-", 1, 1)

RECIPES = {
    Genre.DIGITS: {
        Level.EASY: [
            Recipe("a±a=?", 1, share=9),
            Recipe("a±a=?", 1, ADD),
            Recipe("a±a=?", 1, REMOVE),
        ],
        Level.MEDIUM: [
            Recipe("a±a=?", 2),
            Recipe("a±a=?", 2, ADD),
            Recipe("a±a=?", 2, REMOVE),
            Recipe("b±a=?", 1),
            Recipe("a×a=?", 1),
            Recipe("a±a±a=?", 1),
            Recipe("a±a=a±?", 1),
        ],
        Level.HARD: [
            Recipe("b±a=?", 2),
            Recipe("a×a=?", 2),
            Recipe("a±a±a=?", 2),
            Recipe("a±a=a±?", 2),
            Recipe("a×a±a=?", 3, ADD),
            Recipe("a×a±a=?", 3, REMOVE),
            Recipe("b-a=a+? a×a-a=? a+a-a=?", 1, trick=_MOVED_EQUALS),
            Recipe("a-a±a=? b-a=? a×a-a=? a±a=a-?", 1, trick=_NEW_SIGN),
            Recipe("b±a=?", 1, trick=_USED_UP),
        ],
        Level.EXPERT: [
            Recipe("a×a±a=?", 2, spread=True),
            Recipe("a×a=a±?", 2, spread=True),
            Recipe("b×a=?", 2, spread=True),
            Recipe("b±a=a±? b±b=?", 2, spread=True),
            Recipe("a±a×a=? b±a±a=?", 2, spread=True),
            Recipe("b±a=? b±b=? a±a±a=?", 1, trick=TURN),
            Recipe("b±11=? a×11=? 11±a=a±? b-?=11 a×a±11=?", 1, trick=_ELEVEN, share=0.5),
            Recipe("b±11=? b-?=11 a+11±a=? a×a±11=?", 2, trick=_ELEVEN_FROM_ZERO, share=0.5),
            Recipe("a4a/a=? 14a-b=? b×a=? b+b=? a4a±a=?", 1, trick=_PLUS_FOUR),
        ],
    },
    Genre.ROMAN: {
        Level.EASY: [Recipe("a±a=?", 1), Recipe("?=a±a", 1), Recipe("b±a=?", 1)],
        Level.MEDIUM: [Recipe("a±a=?", 1), Recipe("?=a±a", 1), Recipe("a±a±a=?", 1)],
        Level.HARD: [
            Recipe("a±a=? b±a=? ?=a±a a±a=a±?", 1),  # mostly, a V and an X swap
            Recipe("a±a=? b±a=? ?=a±a a±a=a±?", 1, alters="L"),
            Recipe("a-a=? b-a=? ?=a-a ?=b-a a-a=a±?", 1, alters="-="),
            Recipe("a-a=? a-a±a=? a±a=a-? a+a-a=?", 1, trick=_NEW_SIGN, share=0.4),
            Recipe("a±a=?", 1, trick=_PLUS_TO_EQUALS, share=0.2),
            Recipe("a=? ?=a±a", 1, trick=_MINUS_TO_EQUALS, share=0.2),
        ],
        Level.EXPERT: [
            Recipe("a±a=?", 2),
            Recipe("b±a=?", 2),
            Recipe("?=a±a", 2),
            Recipe("b±a=? ?=a±a", 1, trick=_SIGN_LETTER, share=0.4),
        ],
    },
    Genre.NUMBER: {
        Level.EASY: [Recipe("ab", 1), Recipe("bb", 1)],
        Level.MEDIUM: [Recipe("ab", 2), Recipe("bb", 2)],
        Level.HARD: [Recipe("bb", 3), Recipe("abb", 2), Recipe("abb", 3)],
        Level.EXPERT: [Recipe("bb", 4), Recipe("abb", 4)],
    },
}
