"""From what someone typed to a puzzle: a list, a sentence or a number plate."""

import re
from collections.abc import Iterable

from solver.normalise import excerpt, plain, quoting
from solver.results import BadInput
from solver.ten.puzzle import Puzzle, house_rules

CARDS = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}

_AIM = r"\b(?:makes?|making|get|reach|equals?|target|goal)\b(?: (?:to|is|of|a|the number))*:? ?"
_FROM = "(?:from|with|using|out of|by using)"
_HAND = r"(?P<hand>.*\d.*|.*\b[ajqk]\b.*)"
_GOAL = r"(?P<goal>-?\d+(?:,\d{3})*)"
_AIMED = [
    re.compile(pattern)
    for pattern in (
        rf"\D*?{_AIM}{_GOAL}(?:[:;,.]? (?:{_FROM})\b|[:;]|[,.]? ){_HAND}",
        rf"{_GOAL} {_FROM} {_HAND}",
        rf"(?P<hand>.+?)(?:で|から|を使って|を使い|を用いて),? ?{_GOAL} ?(?:[をにが]\D*)?",
        rf"(?P<hand>.+?)を,? ?{_GOAL}に\D*",
        rf"{_GOAL}を,?(?P<hand>.+?)(?:で|から|を使って)\D*",
        rf"(?P<hand>.*?)(?:=>?|->|→|(?:\bto )?{_AIM}|\bto(?![a-z]):?|目標[:は]?)(?P<goal>.*)",
    )
]
_IN_ORDER = re.compile(
    r",? ?\bin (?:this |that |the same )?order\b"
    r"|この順番?で|順番(?:どおり|通り|そのまま|を変えず)[にで]?"
)
# Wording that holds a number which is none of the hand's, or that stands for one.
_REWORDINGS = {
    r"^\d[.)] (?=[^.)]+ [^.)]+ )": "",
    r"(?:^|(?<=[a-z] ))[2-9] (?=(?:numbers|digits|cards|tiles)\b.*\d)": "",
    r"[1一][回度]ずつ|,? ?\bin any order\b|ナンバ-": "",
    r"\bmake ten\b": "make 10",
    r"\bmake twenty[- ]?four\b": "make 24",
}
_RANGE = re.compile(r"(?<=[a-z]{4} )(\d) ?(?:-|to) ?(\d)(?![- ,]*\d)")
_ARTICLE = re.compile(r"\b(have|got|and|with|using) an? (?=\d)")  # not an ace, which is a capital
_BOXES = re.compile(r"(?:\d+ ?[□■○◯●〇☐⬜_?]+ ?)+\d+")
_SMALL_TALK = re.compile(
    r"\b(?:and|use|using|with|from|the|these|my|numbers?|digits?|cards?|tiles?|how|can|do|you|i|we"
    r"|have|please|got|each|once|only|exactly|solve|plate|ticket)\b:?"
    r"|の?(?:\dつの)?(?:数字|数|カード)|[とはのをで]"
)
_DIGITS = re.compile(r"\d{3,}|\d\d[-/]\d\d|\d\d?:\d\d")
_PLATE = re.compile(
    r"(?:(?:[^\W\d_a-z]+ ?\d[\da-z]{0,2} ?)?[ぁ-んa-z](?<![ajqkt]) ?"
    r"|(?![ajqkt]+\b)[a-z]{2,3}[- ]?)?"
    r"(?P<serial>[\d・.*]{2}[- ]?[\d・.*]{2})"
)
_SEPARATORS = re.compile(r"[\s,;/・&()\[\]{}【】「」]+|(?<=\w)-(?=\w)|(?<=\s)-(?=\s)")


def read(
    typed: str,
    *,
    target: int | None = None,
    keep_order: bool = False,
    allow: Iterable[str] | str = (),
    countdown: bool = False,
) -> Puzzle:
    """Read `7 7 8 9`, `7789`, `A 5 J K` or `Make 24 from 3, 3, 8 and 8`; to 10 unless said."""
    if fraction := re.search(r"\d?[¼-¾⅐-⅞]", typed):  # made plain, it would be two numbers
        raise BadInput("not-whole", text=fraction[0])
    with quoting(typed):
        text, is_ordered = _IN_ORDER.subn(
            lambda m: " " if m[0].isascii() else "で", _reworded(typed)
        )
        hand, typed_target = _hand_and_target(text.rstrip(".!? "))
        is_boxed = _BOXES.fullmatch(hand := hand.strip(" ()[]"))
        numbers = tuple(map(int, re.findall(r"\d+", hand))) if is_boxed else _numbers(hand)
    if typed_target is not None and target not in {None, typed_target}:
        raise BadInput("two-targets", first=typed_target, second=target)
    if allow and isinstance(allow, str):
        allow = re.findall(r"[^\s,;+]+", plain(allow))
    goal = next(goal for goal in (typed_target, target, 10) if goal is not None)
    return Puzzle(
        numbers, goal, bool(keep_order or is_ordered or is_boxed), house_rules(allow), countdown
    )


def read_target(typed: str) -> int:
    text = plain(typed)
    if not re.fullmatch(r"[-+]?(\d+|\d{1,3}(,\d{3})+)(\.0+)?", text):
        with quoting(typed):
            raise BadInput("bad-target", text=excerpt(text))
    return int(text.replace(",", "").partition(".")[0])


def has_target(typed: str) -> bool:
    return _hand_and_target(_reworded(typed).rstrip(".!? "))[1] is not None


def may_mean_digits(puzzle: Puzzle) -> bool:
    """Whether the hand looks like a number plate, `12 36`, that was meant as four digits."""
    return len(puzzle.numbers) == 2 and all(10 <= number <= 99 for number in puzzle.numbers)


def _reworded(typed: str) -> str:
    text = plain(_ARTICLE.sub(r"\1 ", typed))
    for wording, replacement in _REWORDINGS.items():
        text = re.sub(wording, replacement, text)
    return _RANGE.sub(lambda ends: " ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))), text)


def _hand_and_target(text: str) -> tuple[str, int | None]:
    if not text.replace(" ", "").isdigit():
        for pattern in _AIMED:
            if said := pattern.fullmatch(text):
                return said["hand"], read_target(said["goal"]) if said["goal"].strip() else None
    return text, None


def _numbers(hand: str) -> tuple[int, ...]:
    if not (digits := _digits(hand)):
        hand = _SMALL_TALK.sub(" ", hand).strip(" ,.:?")
        digits = _digits(hand)
    if digits:
        return tuple(map(int, digits))
    hand = re.sub(r"(?<=\d),(?=0\d\d\b)", "", hand)  # only thousands have a zero there
    joined = re.findall(r"\d+(?:,\d+)+", hand)
    if " " in hand and joined and all(re.fullmatch(r"[1-9],\d{3}", word) for word in joined):
        one, two = joined[0].replace(",", ""), joined[0].replace(",", " ")
        raise BadInput("one-or-two", text=joined[0], one=one, two=two)
    return tuple(_number(word) for word in _SEPARATORS.split(hand) if word)


def _digits(hand: str) -> str:
    """Of bare digits, a date, a time or a plate, where leading dots stand for zeros."""
    if _DIGITS.fullmatch(hand):
        return re.sub(r"\D", "", hand)
    plate = _PLATE.fullmatch(hand)
    serial = re.sub("[- ]", "", plate["serial"]) if plate and not hand[0].isdigit() else ""
    return serial.lstrip("・.*").zfill(4) if serial.lstrip("・.*").isdigit() else ""


def _number(word: str) -> int:
    if word in CARDS:
        return CARDS[word]
    if re.fullmatch(r"\d+(\.0*)?", word):
        return int(word.partition(".")[0])
    if re.fullmatch(r"-[\d.]+", word):
        raise BadInput("negative-number")
    if re.fullmatch(r"\d*\.\d+", word):
        raise BadInput("not-whole", text=excerpt(word))
    raise BadInput("not-a-number", text=excerpt(word))
