"""From what someone typed to a puzzle: a list, a sentence or a number plate."""

import re
from collections.abc import Iterable
from contextlib import suppress

from solver.normalise import MAX_LENGTH, excerpt, plain, quoting
from solver.results import BadInput
from solver.ten.phrases import phrases_in
from solver.ten.puzzle import MAX_NUMBERS, MAX_TARGET, MAX_TARGETS, Puzzle, house_rules
from solver.wording import Asked, unread

CARDS = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}

_AIMS = (
    "makes?|making|get|reach|equals?|targets?|goal|produce|obtain|form|create|build|hit|totals?|need"
    "|result|gives?|yields?|calculate|compute|work out|arrive at"
)
_AIM = rf"\b(?:{_AIMS})\b(?: (?:to|is|of|an?|the|number|exactly|value|total|result|answer))*:? ?"
_FROM = "(?:from|with|using|out of|by using)"
_HAND = r"(?P<hand>.*(?:\d|\b[ajqk]\b).*)"
_HAND_FIRST = r"(?P<hand>.*(?:\d|\b[jqk]\b).*?)"
_GOAL = r"(?P<goal>-?\d+(?:,\d{3})*)"
_ARROW = "=>?|->|[→⇒⟹➡]"
# The shapes of a sentence with a target. The first that fits is taken.
_AIMED = [
    re.compile(pattern)
    for pattern in (
        rf"\D*?{_AIM}{_GOAL}(?:[:;,.]? {_FROM}\b|[:;]|[.?] ){_HAND}",
        rf"\D*?{_GOAL} (?:{_FROM} |game\b){_HAND}",
        rf"{_GOAL} ?= ?(?P<hand>\d+\D+\d+\D+\d.*)",
        rf"(?P<hand>.+?)(?:で|から|て|を使い|ずに)[で, ]*{_GOAL} ?(?:[をにが作]\D*)?",
        rf"(?P<hand>.+?)を,? ?{_GOAL}に\D*",
        rf"{_GOAL}を,?(?P<hand>.+?)(?:で|から|を使って)\D*",
        rf"(?P<hand>\D*[\[{{].*[\]}}]),? and {_GOAL}",
        rf"{_HAND_FIRST}(?:{_ARROW}|{_AIM}|\b(?:in)?to:?) ?{_GOAL}(?:[ ,.;?!(]\D*)?",
        rf"\D*?(?:\b(?:make|get|reach|target|goal)\b(?: to)?:? ?|メイク){_GOAL},? {_HAND}",
        rf"(?P<hand>.*?)(?:{_ARROW}|\bto(?![a-z]):?|目標[:は]?)(?P<goal>.*)",
        rf"{_HAND_FIRST}{_AIM}(?P<goal>.*)",
    )
]
_RANGE = re.compile(
    r"(?i)(?:\b(?:(?:every|each|all|the|whole|numbers?|integers?) )+"
    r"(?:from |(?P<between>between ))?)?"
    r"(?<![-\d])(?P<first>[-−]?\d+(?:,\d{3})?)\s*"
    r"(?:[-‐–—−－ー…‥~〜～]|[.．]{2,}|to|through|(?(between)and|から))\s*"
    r"(?P<last>[-−]?\d+(?:,\d{3})?)(?![-\d])(?:まで(?:の数)?)?"
)
# A hand and then a long range from 0 or 1, with no = between them.
_UNMARKED = re.compile(
    r"(?:[\d ]+ [01] ?(?:[-–…~]|\.{2,})|\w+ \w+'?s [01] ?(?:[-–…~]|\.{2,}|to))"
    r" ?(?:[2-9]|\d\d+)\d *"
)
_BOXES = re.compile(r"(?:\d+ ?[□■○◯●〇☐⬜口ロ_?]+ ?)+\d+")
# In a sentence, a hand is one list: no word but these may part its numbers.
_AND = r"\b(?:and|the|with)\b|と"
_ITEM = r"(?:(?<![a-z])-)?\d+(?:[.:]\d+)?|(?<![a-z'])[atjqk](?![a-z'])"
_LIST = re.compile(
    rf"{_BOXES.pattern}|[・]*(?:{_ITEM})(?:(?:[-\s,;/・&()\[\]]|{_AND})+(?:{_ITEM}))*"
)
_KNOWN = (
    f"{_AIMS}|work|arrive|turn|once|(?:card|tile|bracket|operation|operator|sign|symbol)s?|plate"
    "|ticket|pool|hand|set|parenthes[ei]s|usual|basic|standard|combin(?:e|ing|ation)|also|value|any"
    "|order|re(?:arrang|order)(?:e|ing)?|並[べび][替か]え|カ-ド|ナンバ-|切符|四則(?:演算)?|記号|カッコ"
    "|かっこ|括弧|入れ|組み合わせ|目標|テンパズル|メイク|小町算"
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
    return asked(
        typed, target=target, keep_order=keep_order, allow=allow, countdown=countdown
    ).puzzle


def asked(
    typed: str, *, target: int | None, keep_order: bool, allow: Iterable[str] | str, countdown: bool
) -> Asked[Puzzle]:
    if fraction := re.search(r"\d?[¼-¾⅐-⅞]", typed):  # made plain, it would be two numbers
        raise BadInput("not-whole", text=fraction[0])
    with quoting(typed):
        said = phrases_in(typed)
        hand, typed_target = _hand_and_target(said.rest)
        listed = _list_in(hand, is_sentence=_is_sentence(plain(typed)))
        is_boxed = _BOXES.fullmatch(listed)
        numbers = tuple(map(int, re.findall(r"\d+", listed))) if is_boxed else _numbers(listed)
    if typed_target is not None and target not in {None, typed_target}:
        raise BadInput("two-targets", first=typed_target, second=target)
    if allow and isinstance(allow, str):
        allow = re.findall(r"[^\s,;+]+", plain(allow))
    is_one_order = len(numbers) > MAX_NUMBERS and len(set(numbers)) == 1  # for its higher limit
    puzzle = Puzzle(
        numbers,
        next(goal for goal in (typed_target, target, 10) if goal is not None),
        bool(keep_order or said.in_order or is_boxed or is_one_order),
        house_rules(allow) | said.allow,
        countdown or said.countdown,
    )
    strays = re.findall(r"\d+|[+*/]", hand.replace(listed, " ", 1))
    strange = unread(typed, said.rest.replace(listed, ";", 1), _KNOWN)
    return Asked(puzzle, (*strange, *map(excerpt, strays[:1]), *said.unread))


def read_target(typed: str) -> int:
    text = plain(typed)
    if not re.fullmatch(r"[-+]?(\d+|\d{1,3}(,\d{3})+)(\.0+)?", text):
        with quoting(typed):
            raise BadInput("bad-target", text=excerpt(text))
    return int(text.replace(",", "").partition(".")[0])


def read_targets(typed: str) -> range:
    if not (said := _RANGE.fullmatch(typed.strip())):
        raise BadInput("bad-targets", text=excerpt(typed.strip()))
    first, last = sorted(read_target(said[end]) for end in ("first", "last"))
    if max(-first, last) > MAX_TARGET:
        raise BadInput("target-too-large", limit=MAX_TARGET)
    if last - first >= MAX_TARGETS:
        raise BadInput("too-many-targets", limit=MAX_TARGETS)
    return range(first, last + 1)


def is_a_range(typed: str) -> bool:
    return bool(_RANGE.fullmatch(typed.strip()))


def without_targets(typed: str) -> tuple[str, range | None]:
    """The text with one target in place of its range of them, if it has one; and that range.

    `1..9` may also be a hand. It is the targets only where a single number would be the target.
    """
    for said in _RANGE.finditer(typed[:MAX_LENGTH]):
        before, after = typed[: said.start()], typed[said.end() :]
        before += "=" * bool(_UNMARKED.fullmatch(typed[:MAX_LENGTH]) and not after.strip())
        with suppress(BadInput):
            rises = read_target(said["first"]) < read_target(said["last"])  # 10 - 2 is a sum
            if rises and _target_in(f"{before} {MAX_TARGET}{after}") == MAX_TARGET:
                break
    else:
        return typed, None
    return f"{before} {said['first']}{after}", read_targets(said[0])


def has_target(typed: str) -> bool:
    return _target_in(typed) is not None


def may_mean_digits(puzzle: Puzzle) -> bool:
    """Whether the hand looks like a number plate, `12 36`, that was meant as four digits."""
    return len(puzzle.numbers) == 2 and all(10 <= number <= 99 for number in puzzle.numbers)


def looks_like_a_hand(typed: str) -> bool:
    """Bare digits might be a board, and so might a few numbers that are spaced out."""
    text = plain(typed)
    # A plate or a list, whose dashes or slashes could be signs.
    if re.fullmatch(
        r"\d\d[-/]\d\d ?= ?(10|24)|(?!(\d+-){3})\d+( ?[-/] ?)\d+(\3\d+)+ ?= ?\d+", text
    ):
        return True
    if re.search(r"\d ?[-/] ?\d.*=", text) or re.fullmatch(r"\d+( \d+){0,2}( ?= ?[\d ]+)?", text):
        return False
    with suppress(BadInput):
        numbers = read(typed).numbers
        is_one_run = "".join(map(str, numbers)) in re.findall(r"\d+", text)
        is_aimed = has_target(typed) and not (is_one_run and "=" in text)
        return is_aimed or (len(numbers) > 3 and not is_one_run)
    return False


def _target_in(typed: str) -> int | None:
    return _hand_and_target(phrases_in(typed).rest)[1]


def _hand_and_target(text: str) -> tuple[str, int | None]:
    if not text.replace(" ", "").isdigit():
        for pattern in _AIMED:
            if said := pattern.fullmatch(text):
                return said["hand"], read_target(said["goal"]) if said["goal"].strip() else None
    return text, None


def _is_sentence(text: str) -> bool:
    """A word that it does not know is then named, where in a bare list it is refused."""
    words = re.findall(r"[a-z]{3,}|\bto\b|[ぁ-ヺ一-鿿][-ぁ-ヺ一-鿿]*", text)
    return any(re.search("[をで]", word) or not unread(word, word, _KNOWN) for word in words)


def _list_in(hand: str, *, is_sentence: bool) -> str:
    hand = hand.strip(" ()[],")
    if not is_sentence or (_digits(hand) and not _is_sentence(hand.partition(" ")[0])):
        return hand
    lists = sorted(_LIST.findall(hand), key=_size, reverse=True)
    if len(lists) > 1 and _size(lists[1]) == _size(lists[0]):
        raise BadInput("two-lists")
    return lists[0] if lists else hand


def _size(listed: str) -> int:
    return len(_digits(listed) or re.findall(_ITEM, listed))


def _numbers(hand: str) -> tuple[int, ...]:
    if digits := _digits(hand):
        return tuple(map(int, digits))
    hand = re.sub(_AND, " ", hand).strip(" ,.:?")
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
