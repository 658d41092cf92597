"""The phrases of a sentence that set a hand's rules, or spell its numbers out."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from solver.normalise import MAX_LENGTH, as_typed, plain
from solver.results import BadInput
from solver.ten.puzzle import HouseRule
from solver.wording import ENGLISH_NUMBERS, NUMBER, denial, number_in, take, undecorated

_HOUSE_RULES = {
    HouseRule.CONCAT: r"join(?:ed|ing)? (?:the )?digits|concat[a-z]*|(?:数字の)?連結|数字をつなげ",
    HouseRule.NEG: "negation|negatives|unary minus|負の符号",
    HouseRule.POW: r"powers?\b|exponent[a-z]*|(?<![\w)])\^|累乗|べき乗",
    HouseRule.SQRT: r"(?:square )?roots?\b|sqrt|√(?!\d)|平方根|ル-ト",
    HouseRule.FACT: "factorials?|階乗",
}
_ANY_RULES = r"(?:\b(?:all (?:of )?)?(?:the )?house rules\b|追加ル-ル(?:あり|すべて)?)"
_ALL_RULES = rf"{_ANY_RULES}(?! ?[:(])"  # or it only introduces those that follow
_REORDER = r"(?:chang(?:e|ing) (?:the|their) order|re(?:arrang|order)(?:e|ing)?)|並[べび][替か]え"
_IN_ORDER = (
    # "In order to" is about order only where it follows the numbers.
    r"\b(?:in|keep(?:ing)?) (?:this |that |their |the (?:same |given )?)order\b"
    r"|\bin order\b(?! to)|(?<=\d )in order\b"
    r"|\b(?:put|insert|place)\b(?=\D*\b(?:into|between)\b)|\bbetween\b"
    r"|\bkeep(?:ing)? (?:every|each) number in its place"
    rf"|{denial(_REORDER)}|(?:この順番?|順番(?:どおり|通り|は?そのまま|を変えず)|の間)"
)
_USUAL = re.compile(
    "|".join(
        [
            denial("|".join([*_HOUSE_RULES.values(), _ANY_RULES, "in order"])),
            r"\bin any order\b|順不同",
        ]
    )
)
_COUNTDOWN = (
    r"\bcountdown\b(?: rules)?|カウントダウン"
    r"|using no tile twice\. each step must be (?:a )?whole number above 0"
)

_OPERATIONS = {"addition": "+", "subtraction": "-", "multiplication": "*", "division": "/"}
_SIGN = rf"(?:[-+*/()]|\b(?:x|{'|'.join(_OPERATIONS)})\b)"
_SIGNS = re.compile(rf"{_SIGN}(?:[, ]*(?:(?:and|or) )?{_SIGN})+")
_RUN = re.compile(r"(?<![\d=])(?<!= )(\d)(?:[ ,]+\d)*[ ,]*(?:\.{2,}|[~〜])[ ,]*(\d)(?!\d)")
# An ace is a capital, or stands among numbers alone.
_ARTICLE = re.compile(
    r"(?:(?<=[a-zA-Z]{2} )|(?<=, ))an? (?=\d|(?!and|to)[a-z]{2})|^[Aa] (?=[b-su-z][a-z])"
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_POWERS = {"hundred": 100, "thousand": 1_000}


class Phrases(NamedTuple):
    rest: str  # plain, with each number in digits
    in_order: bool = False
    allow: frozenset[HouseRule] = frozenset()
    countdown: bool = False
    unread: tuple[str, ...] = ()


def phrases_in(typed: str) -> Phrases:
    if re.fullmatch(r"[\d ,]*", text := plain(typed)):
        return Phrases(text)
    text = undecorated(plain(_ARTICLE.sub("", typed)))
    denied = " ".join(said[0] for said in _USUAL.finditer(text))
    has_all, text = take(_ALL_RULES, _USUAL.sub(" ", text))
    allow = {r for r, phrase in _HOUSE_RULES.items() if has_all and not re.search(phrase, denied)}
    in_order, text = take(_IN_ORDER, text)
    for rule, phrase in _HOUSE_RULES.items():
        is_allowed, text = take(phrase, text)
        allow |= {rule} if is_allowed else set()
    text = re.sub(f"{_ANY_RULES}(?= ?[:(])", " ", text)
    countdown, text = take(_COUNTDOWN, text)
    text, runs = _RUN.subn(_run, text)
    text, unread = _without_signs(text)
    for wording, replacement in _SPELLINGS.items():
        text = re.sub(wording, replacement, text)
    if len(text := " ".join(re.sub(r"\([ ,]*\)", " ", text).split())) > MAX_LENGTH:
        raise BadInput("too-long", limit=MAX_LENGTH)
    return Phrases(
        text.lstrip(" ,;:").rstrip(" ,;:.!?"),
        in_order or bool(runs and "any order" not in plain(typed)),
        frozenset(allow),
        countdown,
        tuple(as_typed(typed, signs) for signs in unread),
    )


def _without_signs(text: str) -> tuple[str, list[str]]:
    """Without its lists of operations, and those that lack one of the four, which are unread."""
    partial = []
    for listed in _SIGNS.findall(text):
        signs = {_OPERATIONS.get(s, s) for s in re.findall(_SIGN, listed.replace("x", "*"))}
        if "+" in signs and len(signs - set("()")) > 1:
            text = text.replace(listed, " ")
            partial += [] if signs >= set("+-*/") else [listed]
    return text, partial


def _run(ends: re.Match[str]) -> str:
    first, last = int(ends[1]), int(ends[2])
    step = 1 if first <= last else -1
    return " ".join(map(str, range(first, last + step, step)))


def _in_digits(words: re.Match[str]) -> str:
    """A lone word in a list of numbers is left to be refused."""
    if len(re.findall("[a-z]{2,}", words.string)) < 2:
        return words[0]
    tens = 10 * (2 + _TENS.index(words["tens"])) if words["tens"] else 0
    units = number_in(words["units"]) if words["units"] else 0
    return str((tens + units or 1) * _POWERS.get(words["power"], 1))


def _copies(said: re.Match[str]) -> str:
    return f" {number_in(said['number'])}" * min(number_in(said["times"]), MAX_LENGTH) + " "


# In this order. First goes wording whose number is none of the hand's.
_SPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^\d[.)] (?=[^.)]+ [^.)]+ )": "",
    r"(?:^|(?<=[a-z] ))[2-9] (?=(?:numbers|digits|cards|tiles)\b.*\d)": "",
    rf"\b(?:{ENGLISH_NUMBERS}|(?<=the )4) (?=(?:[a-z]+ )?(?:number|digit|card|tile|operat))": "",
    rf"(?<!\d){NUMBER}[つ個枚]の(?=数|カ-ド)|[1一][回度](?:ずつ)?": "",
    r"\b(?:each|every|this|that) one\b|\bone (?:time|of each)\b": "",
    rf"\b({ENGLISH_NUMBERS})(e?s)? \(\d+\)": r"\1\2",
    rf"\b(?P<times>{NUMBER}) (?P<number>{NUMBER})(?:'?s|es)\b": _copies,
    rf"(?P<number>\d+)[をが](?P<times>{NUMBER})[つ個回](?:使って)?": lambda s: _copies(s) + "で",
    rf"(?P<times>{NUMBER})[つ個]の(?P<number>\d+)": _copies,
    rf"\b(?=[a-z])(?:(?P<tens>{'|'.join(_TENS)})(?:[- ]?(?={ENGLISH_NUMBERS}))?)?"
    rf"(?P<units>{ENGLISH_NUMBERS})?(?: ?(?P<power>{'|'.join(_POWERS)}))?\b(?<=[a-z])": _in_digits,
    r"\d(?:\.\d+)?e[-+]0\d\b": lambda cell: f"{Decimal(cell[0]):f}",  # from a spreadsheet
    r"(?<=[a-z]{4} )(?<!make )(\d) ?(?:-|to|through) ?(\d)(?![- ,]*\d)": _run,
    r"(?<!\d)(\d)から(\d)まで": _run,
}
