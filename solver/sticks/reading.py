"""From what someone typed to a puzzle: a board, alone or in a sentence that sets the task."""

import re

from solver.normalise import excerpt, plain, quoting
from solver.results import BadInput
from solver.sticks.numerals import VALUES
from solver.sticks.puzzle import Goal, Puzzle, Rules
from solver.sticks.shapes import Genre
from solver.tasks import TASK_WORDS, given_task, speaks_of_sticks, task_in, without_counts
from solver.wording import NUMBER, Asked, denial, number_in, take, undecorated, unread

# Letters that pass for symbols, as in O+4=4.
_LOOKALIKES = str.maketrans({"o": "0", "l": "1", "x": "*", ":": "/", "_": "-", " ": ""})

_NUMERAL = re.compile(r"(?<![A-Za-z])[IVXLivxl|｜]+(?![A-Za-z])")
_WORD = r"(?:[^\W\d_a-z]|lol|[a-z]*[^\W\d_ilovx][a-z]*(?![-+*/=\d]))"  # not one that may be symbols
_BEFORE = re.compile(rf"^[^-+*/=\d]*{_WORD}(?:[ ,.:;?!()]*- +|[ ,.:;?!()]+|(?<![a-z]))")
_AFTER = re.compile(rf"[ ,.:;?!()]*(?<![a-z]){_WORD}[^-+*/=\d]*$")

_TRICKS = r"\btricks?\b|裏(?:ワザ|技)"
_RULES = {
    Rules.CLASSIC: r"classic rules|no trick is needed(?:, but tricks count)?|基本ル-ル"
    f"|{denial(_TRICKS)}",
    Rules.OPEN: r"open rules|\btricks? (?:is |are )?allowed|\b(?:with|using|use) (?:a )?tricks?\b"
    "(?:, like a new sign or reading it upside down)?|裏(?:ワザ|技)(?:あり|を使[っいう])",
}
_GOALS = {
    Goal.SMALLEST: r"\b(?:small(?:er|est)?|low(?:est)?|(?<!at )least|minimum)\b|最小|小さ|ちいさ",
    Goal.LARGEST: r"\b(?:large(?:r|st)?|big(?:ger|gest)?|high(?:est)?|greatest|maximum)\b"
    "|最大|大きな?|おおき",
}
_ANY_GOAL = "|".join(_GOALS.values())
_SEVEN = re.compile(r"\b(3|4|three|four)[- ]stick (?:7|seven)\b|([34])本(?:の|で作る)7")
_LENGTH = re.compile(rf"({NUMBER})(?:[- ]digit\b|けた|桁)")
_KNOWN = (
    f"{TASK_WORDS}|true|false|right|wrong|(?:in)?correct(?:ed|ly)?|valid|fix(?:ed)?|balanced?|works?"
    "|holds?|sum|equality|statement|roman|numerals?|under|trick|[olx]+|正し|等式|成立さ?|成り立[つた]"
    "|直[しす]|ローマ|いちばん|[一最番]"
)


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
    return asked(
        typed, moves=moves, add=add, remove=remove, rules=rules, seven=seven, goal=goal
    ).puzzle


def asked(
    typed: str,
    *,
    moves: int | None,
    add: int | None,
    remove: int | None,
    rules: Rules | None,
    seven: int | None,
    goal: Goal | None,
) -> Asked[Puzzle]:
    """The text outranks `rules` and `seven`, which are often only defaults."""
    given = given_task(moves, add, remove)
    with quoting(typed):
        genre = Genre.ROMAN if _is_roman(typed) else Genre.DIGITS
        text = undecorated(plain(_with_letters(typed) if genre == Genre.ROMAN else typed))
        said_rules, said_seven, text = _rules_in(text)
        task = task_in(text, given)
        length = _LENGTH.search(text := without_counts(text))
        rest = _LENGTH.sub(";", text).strip(";")
        if genre != Genre.ROMAN and re.search(_WORD, rest) and not re.search(r"[-+*/=\d]", rest):
            raise _no_board(unread(typed, rest, f"{_KNOWN}|{_ANY_GOAL}"))
        equation = _board(rest, genre)
    known = f"{_KNOWN}|[ivxl]+" if genre == Genre.ROMAN else _KNOWN
    if equation.isdigit():
        goal = goal or next((aim for aim in _GOALS if re.search(_GOALS[aim], rest)), None)
        if not goal and _counts_something(equation, rest):
            raise _no_board(unread(typed, rest, known))
        rest = re.sub(_ANY_GOAL, " ", rest)
    strange = unread(typed, rest, known)
    if length and number_in(length[1]) != len(equation):
        strange += (length[0],)
    rules, seven = said_rules or rules, said_seven or seven
    stated = {"count": task.sticks, "action": task.action, "rules": rules, "seven": seven}
    puzzle = Puzzle(
        equation, *task.settled, rules or Rules.CLASSIC, 4 if seven is None else seven, goal
    )
    return Asked(puzzle, strange, frozenset(name for name in stated if stated[name] is None))


def symbols(typed: str, genre: Genre) -> str:
    """The board's symbols in what was typed, and whatever else it holds."""
    return _symbols(plain(_with_letters(typed) if genre == Genre.ROMAN else typed), genre)


def looks_like_a_board(typed: str) -> bool:
    """As a list of numbers does not, even with a target."""
    text = plain(typed)
    has_sum = (
        "=" in text
        and re.search(r"\d ?[-+*/x] ?\d", text)
        and not re.search(r"\d[ ,]+\d|\d-\d+-\d+-", _without_task(typed))
    )
    has_goal = re.search(_ANY_GOAL, text) and len(re.findall(r"\d+", text)) == 1
    return bool(has_sum or has_goal or _is_roman(typed) or speaks_of_sticks(text))


def is_missing_a_sign(text: str) -> bool:
    """`6 4=4` is, but `6 4 = 4` is only spaced out."""
    return bool(re.search(r"\d +\d", text) and re.search(r"\S\S", text))


def _rules_in(text: str) -> tuple[Rules | None, int | None, str]:
    """The rules, the sticks in a 7, and the rest of the text."""
    said = _SEVEN.search(text)
    seven, text = number_in(said[1] or said[2]) if said else None, _SEVEN.sub(" ", text)
    for rules, phrase in _RULES.items():
        is_said, text = take(phrase, text)
        if is_said:
            return rules, seven, text
    return None, seven, text


def _without_task(typed: str) -> str:
    return without_counts(_rules_in(undecorated(plain(typed)))[2])


def _board(text: str, genre: Genre) -> str:
    board = _symbols(text, genre)
    if genre == Genre.ROMAN and (stray := re.search(r"[a-z]+|[^-+=IVXL]", board)):
        raise BadInput("no-such-numeral", text=excerpt(stray[0].lower()))
    if re.fullmatch(r"\d{1,3}(,\d{3})+", board):
        return board.replace(",", "")
    if genre != Genre.ROMAN and (stray := re.search(r"[a-z]+|!=|[^-+*/=0-9 ]", board)):
        raise BadInput("no-such-symbol", text=excerpt(stray[0]))
    return board


def _counts_something(number: str, text: str) -> bool:
    """As in "make 7 squares", where the 7 is no board."""
    aimed_at = rf"(?:make|get|leave|form|into) {number}\b(?! [a-z])"
    things = rf"{number} ?(?:[つ個]|(?!(?:{TASK_WORDS}|is|as)\b)[a-z]+s\b)"
    return bool(re.search(f"{aimed_at}|{things}", text))


def _no_board(strange: tuple[str, ...]) -> BadInput:
    return BadInput("not-modelled", words=strange) if strange else BadInput("needs-board")


def _is_roman(typed: str) -> bool:
    """With a Roman letter, and no digit. A small l alone is a 1, but three in a row are III."""
    text = _without_task(typed)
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
    if re.search(r"[=\d]", text := text.strip()):
        text = _AFTER.sub("", _BEFORE.sub("", text))
    text = re.sub(r"^[ ,.:;]+|[ ,.:;?!]*(?:\([ ,]*\))?[ .?!]*$", "", text).replace("==", "=")
    text = text if "(" in text else text.rstrip(")")  # its ( went with the words before it
    if genre == Genre.ROMAN:
        return re.sub("[ivxl]", lambda letter: letter[0].upper(), text.replace(" ", ""))
    if re.search("[a-z]{3}", text):
        return text
    if is_missing_a_sign(text):
        raise BadInput("gap-in-number")
    return text.translate(_LOOKALIKES)
