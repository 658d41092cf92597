"""What was meant as a number, and is not one."""

import re
from difflib import get_close_matches

from solver.results import BadInput
from solver.ten.reading.cues import is_aimed_at
from solver.ten.reading.mentions import Mention
from solver.text.preparing import JAPANESE, Span
from solver.text.spelling import SMALL, SPELLED
from solver.text.wording import Text

_WORD = rf"(?![ajqkt]\b)[a-z]+|{SPELLED}+|[{JAPANESE}]+"
# What programs and spreadsheets write where a number is missing.
_BLANK_CELL = r"(?:^|[,;]) ?([-?]) ?(?=[,;]|$)"
_EMPTY_CELL = r"\d(?: ?[,;]){2,} ?\d"
_BLANK_WORDS = {"nan", "null", "nil", "none", "inf", "undefined"}
_WORD_FOR_TARGET = (
    r"= ?([a-z]+)$|\b(?:make|get|reach|equal|target(?: is)?:?) (?:an? )?"
    r"(?!(?:it|this|that|them|these|those|anything|something|there|help|stuck|use|sum|total)\b"
    r"|equation|expression|formula|target|number|answer|result|solution|calculation)"
    r"([a-z]+)(?= (?:from|with|using|out of)\b|$)"
)


def refuse_a_typo(text: Text, hand: Span) -> None:
    """Where there is no prose, a word beside the numbers was meant as one of them."""
    before_target = re.split("[=→>]", text.whole)[0]
    if not text.words and (blank := re.search(_BLANK_CELL, before_target)):
        raise BadInput("not-a-number", text=text.quote(blank.span(1)))
    if not text.words and re.search(_EMPTY_CELL, before_target):
        raise BadInput("empty-cell")
    if len(words := list(re.finditer(_WORD, text.whole))) != 1:
        return
    word = words[0]
    if word[0] in {"to", "for"} or not (word[0].isdigit() or text.has(word[0])):
        return
    letters = text.as_typed(word.span()).lower()
    gap = text.whole[word.end() : hand[0]] or text.whole[hand[1] : word.start()]
    is_like_a_number = len(letters) < 3 or get_close_matches(letters, SMALL, cutoff=0.75)
    is_meant_as_one = is_like_a_number or letters in _BLANK_WORDS
    if letters.isascii() and is_meant_as_one and re.fullmatch("[ ,;]*", gap):
        glued = (
            text.follows("[0-9]+", word.start()) or word,
            text.precedes("[0-9]+", word.end()) or word,
        )
        raise BadInput("not-a-number", text=text.quote((glued[0].start(), glued[1].end())))


def refuse_a_bad_target(text: Text, mentions: list[Mention], *, has_target: bool) -> None:
    """Such as 2.5, 1/2, 1k or "twnety"."""
    for mention in mentions:
        letter = text.precedes("[a-rt-z](?![a-z])[0-9]*", mention.span[1])
        if letter and is_aimed_at(text, mention.span):
            raise BadInput("bad-target", text=text.quote((mention.span[0], letter.end())))
        is_a_fraction = re.fullmatch(r"\d+/\d+", text.whole[slice(*mention.span)])
        is_aimed = (mention.flaw or is_a_fraction) and is_aimed_at(text, mention.span)
        if not mention.targets and (is_aimed or text.follows("= ?", mention.span[0])):
            raise BadInput("bad-target", text=text.quote(mention.span))
    if not has_target and (word := text.has(_WORD_FOR_TARGET)):
        raise BadInput("bad-target", text=text.quote(word.span(word.lastindex or 0)))
