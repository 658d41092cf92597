"""From what someone typed or drew to a puzzle."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from solver.normalise import excerpt, quoting
from solver.results import BadInput
from solver.shapes import boards
from solver.shapes.lattice import SQUARES, TRIANGLES, Edges, Lattice, Outline
from solver.shapes.solving import P, with_fewest
from solver.shapes.table import table_for
from solver.tasks import (
    STICKS,
    TASK_WORDS,
    Action,
    Task,
    speaks_of_sticks,
    task_in,
    without_counts,
)
from solver.wording import NUMBER, Asked, denial, number_in, take, undecorated, unread

MAX_LENGTH = 1_000

_PLAIN = str.maketrans(
    dict.fromkeys("■◼⬛", "#")
    | dict.fromkeys("△▲∧Λ🔺", "^")
    | dict.fromkeys("▽▼∨🔻", "v")
    | dict.fromkeys("・·。", ".")
    | dict.fromkeys("−–—―ー─━", "-")
    | dict.fromkeys("│┃¦", "|")
    | dict.fromkeys("╲¥", "\\")
    | {"╱": "/"}
    | dict.fromkeys("┌┐└┘├┤┬┴┼", "+")
    | dict.fromkeys("×*XхХ", "x")
    | dict.fromkeys('`"\r\ufeff\ufe0f\u200b', "")
)
_WORDS = re.compile("[a-z]{3}|[ぁ-ヺ一-鿿]")
_EQUAL = (
    r"\b(?:equal(?:ly)?(?:[- ]sized?)?|identical|congruent|(?:of )?(?:the )?same[- ]sized?)\b"
    r"|同じ(?:大きさ|サイズ)の?|合同な|同じ"
)
_ALWAYS = r"(?:any|every) size counts|no loose sticks"
_NOUNS = {
    SQUARES: r"squares?\b(?! roots?)|正方形|四角形?",
    TRIANGLES: r"(?:equilateral )?triangles?\b|正?三角形?",
}
_ANY_SHAPE = re.compile(
    r"\b(?:rectangle|rhomb|diamond|hexagon|parallelogram|trapez)[a-z]*"
    rf"|正?六角形|長方形|ひし形|菱形|平行四辺形|台形|{'|'.join(_NOUNS.values())}"
)
_MAKE = re.compile(
    r"\b(?:make|making|leave|leaving|form|get|create|into)(?: (?:only|just|exactly))? +"
    rf"({NUMBER})\b(?! (?:{STICKS}|moves?|more|fewer))|({NUMBER})[つ個]に"
)
_STICKS_IN_ALL = re.compile(rf"({NUMBER})(?: (?:{STICKS})|本(?=[ので]))")
_FEWEST = (
    r"\b(?:fewest|least|minim(?:um|al)|smallest|how many|as few)\b"
    "|最[少小低]で?|何本|(?:なるべく|できるだけ)少ない(?:本数)?"
)
_KNOWN = (
    f"{TASK_WORDS}|grid|figure|board|shape|cells?|leav(?:e|ing)|left|remains?|any|sizes?"
    "|equilateral|regular|から|ば|よい|除け|残[しするり]|[図形]|マス|格子"
)
_OPTION_NAME = re.compile(r"^\s*(?:/(?:squares|triangles) )?board:")


def read(kind: type[P], typed: str, make: int | None, given: Task, equal: bool) -> P:
    puzzle, _, unstated = asked(kind, typed, make, given, equal)
    return with_fewest(puzzle) if unstated else puzzle


def asked(kind: type[P], typed: str, make: int | None, given: Task, equal: bool) -> Asked[P]:
    """The `count` is unstated where the fewest removals are wanted, which takes a search."""
    try:
        with quoting(typed):
            return _asked(kind, typed, make, given, equal)
    except BadInput as refusal:
        refusal.details = {**refusal.details, "lattice": kind.lattice.name}
        raise


def _asked(kind: type[P], typed: str, make: int | None, given: Task, equal: bool) -> Asked[P]:
    if len(typed) > MAX_LENGTH:
        raise BadInput("too-long", limit=MAX_LENGTH)
    lattice, noun = kind.lattice, _NOUNS[kind.lattice]
    board, words = _board_and_words(lattice, text := _plain(typed))
    if shape := _ANY_SHAPE.search(re.sub(noun, " ", words)):
        raise BadInput("other-shape", text=shape[0])
    if not board and (speaks_of_sticks(words) or re.search(noun, words)):
        raise BadInput("needs-figure")
    sticks = boards.read(lattice, board or text)
    is_equal, words = take(_EQUAL, re.sub(f"{denial(_EQUAL)}|{_ALWAYS}", " ", undecorated(words)))
    whole = table_for(lattice, sticks).whole(sticks)
    make, words = _make_in(lattice, words, make, whole)
    task = task_in(words := _without(_STICKS_IN_ALL, {len(sticks)}, words), given)
    if is_open := not make and task in {Task(None, None), Task(None, Action.REMOVE)}:
        if not whole:
            raise BadInput("bad-figure")
        task, words = Task(1, Action.REMOVE), re.sub(_FEWEST, " ", words)
    numbers = re.findall(r"\d+", without_counts(words))
    return Asked(
        kind(sticks, make, *task.settled, bool(make) and (equal or is_equal)),
        (*unread(typed, words, f"{noun}|{_KNOWN}"), *map(excerpt, numbers[:1])),
        frozenset({"count"} if is_open else ()),
    )


def board_in(lattice: Lattice, typed: str) -> Edges:
    """Whatever its task. A list of sticks stays where it is, however large."""
    board, _ = _board_and_words(lattice, _plain(typed[:MAX_LENGTH]))
    if boards.LIST.fullmatch(board):
        return frozenset(boards.listed(lattice, board))
    return boards.read(lattice, board)


def looks_like(lattice: Lattice, typed: str) -> bool:
    """Its board says which lattice it is on; and with no board, the shapes that it names."""
    text = _plain(typed[:MAX_LENGTH])
    if "=" not in text and (drawn := [each for each in _NOUNS if _has_board(each, text)]):
        return lattice in drawn
    meant = TRIANGLES if re.search(_NOUNS[TRIANGLES], text) else SQUARES
    return lattice is meant and speaks_of_sticks(text) and bool(_ANY_SHAPE.search(text))


def _has_board(lattice: Lattice, text: str) -> bool:
    found = boards.found_in(lattice, text)
    if not found:
        return False
    if found.re is boards.LIST:
        with suppress(BadInput):
            return found[0].count("-") > 1 and bool(boards.read(lattice, found[0]))
        return False
    if not _WORDS.search(found[0]):
        return len(found[0].strip()) > 1
    # A name is also a common word, so it must be the only board, and have only its task beside it.
    others = (boards.found_in(other, text) for other in _NOUNS if other is not lattice)
    if any(other and not _WORDS.search(other[0]) for other in others):
        return False
    rest = text.replace(found[0], " ", 1).strip()
    if not rest or re.search(_NOUNS[lattice], rest):
        return True
    is_a_task = speaks_of_sticks(rest) or _MAKE.search(rest) or _none(lattice).search(rest)
    return bool(is_a_task) and not re.search(r"\d", without_counts(_MAKE.sub(" ", rest)))


def _board_and_words(lattice: Lattice, text: str) -> tuple[str, str]:
    if not _WORDS.search(text):
        return text, ""
    if not (figure := boards.found_in(lattice, text)):
        return "", text
    board = figure[0] if "\n" in figure[0].strip() else figure[0].strip()
    return board, f"{text[: figure.start()]} {text[figure.end() :]}"


def _make_in(
    lattice: Lattice, words: str, given: int | None, whole: list[Outline]
) -> tuple[int, str]:
    """And the other words. "9 squares" may describe the board, but "leave 5" never does."""
    held, so_many = {len(whole), sum(shape.size == 1 for shape in whole)}, _so_many(lattice)
    rest = _none(lattice).sub(";", words)
    aims, counts = (list(map(_number_of, p.finditer(rest))) for p in (_MAKE, so_many))
    said = [*([] if given is None else [given]), *aims, *sorted(counts, key=held.__contains__)]
    if rest != words and not (given or any(aims) or set(counts) - held):
        said, words = [0], rest
    if not said:
        raise BadInput("needs-make")
    return said[0], _without(so_many, {said[0], *held}, _without(_MAKE, {said[0]}, words))


@cache
def _so_many(lattice: Lattice) -> re.Pattern[str]:
    noun = _NOUNS[lattice]
    return re.compile(
        rf"(?:{noun})[をが]?(?:ちょうど)?({NUMBER})[つ個]|({NUMBER})(?: +|[つ個]の? *)(?:{noun})"
    )


@cache
def _none(lattice: Lattice) -> re.Pattern[str]:
    noun = _NOUNS[lattice]
    return re.compile(
        rf"\b(?:none\b|(?:no|zero) (?:complete |whole )?(?:{noun})"
        rf"|(?:break|destroy|get rid of) (?:all|every)(?: the)? (?:{noun}))"
        rf"|(?:{noun})[をが](?:[1一]つも|ひとつも|すべて|全[て部])?(?:なく[しすなせ]|無く[しすなせ]|残[さら]ない|(?:でき)?ない)"
    )


def _without(phrase: re.Pattern[str], numbers: set[int], words: str) -> str:
    """With any other number, the phrase is left to be found unread."""
    return phrase.sub(lambda said: ";" if _number_of(said) in numbers else said[0], words)


def _number_of(said: re.Match[str]) -> int:
    return number_in(said[said.lastindex or 0])


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).translate(_PLAIN).expandtabs().lower()
    text = _OPTION_NAME.sub("", text)
    return re.sub("[□◻⬜]", "." if "#" in text else "#", text)  # beside full boxes, it is empty
