"""Text as people type it, made plain."""

import re
import unicodedata

from solver.results import BadInput

MAX_LENGTH = 200

_PLAIN = str.maketrans(
    dict.fromkeys("−–—―‐‑‒ーｰ➖", "-")
    | dict.fromkeys("×✕✖⨉∗⋅·", "*")
    | dict.fromkeys("÷∕⁄➗", "/")
    | {"➕": "+", "、": ",", "。": "."}
    # Chat markup: code, spoilers and escapes.
    | dict.fromkeys("`|\\", "")
)
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_OPTION_NAME = re.compile(r"^(/?(make10|matchstick|answer)\b:?\s*)?((numbers|equation|answer):)?")
_WRAPPED = re.compile(r"(\*\*|__|[\"'“”「])(.+)(?:\1|[”」])", re.DOTALL)


def plain(typed: str) -> str:
    """Lower case, with ASCII digits and signs, and without markup or invisible characters."""
    if len(typed) > MAX_LENGTH:
        raise BadInput("too-long", limit=MAX_LENGTH)
    # NFKC alone would turn 3² into 32.
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", typed))
    text = text.translate(_PLAIN).lower()
    if not (text.isascii() and text.isprintable()):
        text = "".join(map(_plain_character, text))
    text = _OPTION_NAME.sub("", text.strip()).strip()
    return wrapped[2].strip() if (wrapped := _WRAPPED.fullmatch(text)) else text


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    return "" if unicodedata.category(character) in {"Cc", "Cf", "Cs", "Me", "Mn"} else character


def excerpt(text: str) -> str:
    """Short enough to quote back in a message."""
    return text if len(text) <= 20 else text[:19] + "…"
