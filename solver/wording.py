"""What all the readers know of English and Japanese.

A reader takes the phrases of its own grammar out of a sentence. A word that is left either sets no
rule, like "please", or is *unread*, and a reply must own up to it.
"""

import re
from typing import Generic, NamedTuple, TypeVar

from solver.normalise import as_typed

P = TypeVar("P")

ENGLISH_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_KANJI_NUMBERS = "一|二|三|四|五|六|七|八|九|十"
_NUMBERS = {
    word: number
    for words in (ENGLISH_NUMBERS, _KANJI_NUMBERS)
    for number, word in enumerate(words.split("|"), 1)
} | {"single": 1}
NUMBER = rf"(?:\d+|(?<![a-z])(?:{ENGLISH_NUMBERS}|single)|{_KANJI_NUMBERS})"

_ENGLISH_FILLER = (
    "an?|the|th(?:is|at|ese|ose|em|ey|en|ere)|its?|is|are|be|was|to|of|in|on|at|by|for|from|with|and"
    "|but|so|such|as|if|now|here|how|what|which|who|can|could|may|would|will|should|must|do|does"
    "|your?|i|we|me|my|us|let|have|has|got|need(?:s|ed)?|us(?:e[ds]?|ing)|mak(?:es?|ing)|made|get"
    "|form|create|into|try|help|please|thanks?|hi|hey|hello|guys|lol|good|luck|fun|tricky|hard|easy"
    "|(?:any|some|every)(?:one|body)|solv(?:ed?|ing)|(?:solution|answer|way|puzzle|number|digit)s?"
    "|question|problem|riddle|challenge|quiz|game|brain|teaser|iq|test|given|following|below|shown"
    "|just|only|exactly|each|every|all|possible|allowed|today|find|show|becomes?|out|maths?"
    "|mathematical|arithmetic|(?:equation|expression)s?"
)
# Japanese has no spaces, so it is known by its parts: stems, and then endings and particles.
_JAPANESE_FILLER = (
    "[作使][らりるれろっいうえお]?|つく[りるれっ]|用い|答え?|解[きくけい]?|教え|[問題第目次下誰何式個]"
    "|方法|数字?|かず|計算|出来|でき|完成|全[部て]|すべて|パズル|クイズ|ゲ[-ー]ム|ちょうど|ずつ|だけ"
    "|くださ|なさ|ましょう|でしょう|ように?|どう|すれば|いい|[こそ][のれと]|させ|あ[りる]|な[りる]|ま[すせ]|です"
    "|す[るれ]|せ[よる]?|み[てる]?|さい|[をのはがにでとやへもかねよしてたいるつ]"
)
_JAPANESE = "ぁ-ヿ一-鿿"
_WORD = re.compile(rf"[^\W\d_{_JAPANESE}]+(?:'[a-z]+)?|[{_JAPANESE}][-{_JAPANESE}]*")
_LETTERS = re.compile(r"[^\W\d_](?:[^,.;:!?()\d]*[^\W\d_])?")  # a clause's first to its last
_MOST_QUOTED, _LONGEST_QUOTE = 3, 40

_DECORATION = re.compile(
    '["“”「」『』\u2600-\u260f\u2611-\u26ff✅✨❓❗\U0001f300-\U0001f51e\U0001f520-\U0001f6ff'
    "\U0001f900-\U0001faff]"
    r"|\b(?:puzzle|question|problem|level|round|day|no\.?|q) ?#?\d{1,3}[:.)]|第?\d+問目?:?"
    r"|\b(?:with)?in \d+ seconds|\d+秒(?:以内)?[でに]"
)
_EMPHASIS = re.compile(r"(?<!\w)(\*\*?|__?)(?=[a-z]{2})([^*_]+)\1")
_NEGATION = re.compile(
    r"\b(?:no|not|cannot|never|without|except|forbidden|banned)\b|n't"
    "|ない|ません|なし|無し|ず(?!つ)|だめ|ダメ|禁止|不可|以外"
)
_SENTENCE_END = re.compile(r"[.;!?()]|\bbut\b")


class Asked(NamedTuple, Generic[P]):
    """A puzzle, and how it was put."""

    puzzle: P
    unread: tuple[str, ...] = ()
    unstated: frozenset[str] = frozenset()  # its fields that hold only a default


def number_in(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def undecorated(text: str) -> str:
    """Plain text without emoji, quotation marks, emphasis, "Puzzle 3:" or "in 10 seconds"."""
    return _EMPHASIS.sub(r"\2", _DECORATION.sub(" ", text)).strip()


def take(phrase: str, text: str) -> tuple[bool, str]:
    """Whether a phrase asks for its rule, and the text without it.

    Beside a negation it may mean the opposite, so it is left in, to be found unread.
    """
    if not re.search(phrase, text):
        return False, text
    sentences = _SENTENCE_END.split(text)
    if any(re.search(phrase, s) and _NEGATION.search(re.sub(phrase, " ", s)) for s in sentences):
        return False, text
    return True, re.sub(phrase, " ", text)


def denial(rule: str) -> str:
    """The plain ways to say that a rule does not hold, which is what is assumed anyway."""
    rules = rf"(?:{rule})(?:(?:,? (?:or|and) |, ?|[やと・])(?:{rule}))*"
    return (
        rf"(?:\b(?:no|not|cannot|without|(?:ca|do)n't)(?: (?:use|using|any|necessarily))* {rules}"
        rf"|{rules}(?: (?:is |are )?(?:not allowed|forbidden)"
        "|[はを]?(?:禁止|なし|不可|使[わえ](?:ずに?|ない|ません))))"
    )


def unread(typed: str, rest: str, known: str) -> tuple[str, ...]:
    """From each clause of `rest`, the stretch whose words are neither filler nor `known`."""
    english = re.compile(f"(?:{known}|{_ENGLISH_FILLER})(?:'(?:s|ve|m|re))?")
    japanese = re.compile(f"(?![a-z0-9])(?:{known}|{_JAPANESE_FILLER})")

    def blanked(word: re.Match[str]) -> str:
        is_known = english.fullmatch(word[0]) or not japanese.sub("", word[0])
        return " " * len(word[0]) if is_known else word[0]

    strange = (rest[slice(*found.span())] for found in _LETTERS.finditer(_WORD.sub(blanked, rest)))
    first = list(dict.fromkeys(strange))[:_MOST_QUOTED]  # each quote reads all that was typed
    quotes = (" ".join(as_typed(typed, words, _LONGEST_QUOTE).split()) for words in first)
    return tuple(dict.fromkeys(quotes))
