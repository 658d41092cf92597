"""The rows of a list of puzzles, however an editor or a spreadsheet saved them."""

import re
from collections.abc import Iterator

from solver import BadInput

_QUOTED_CELL = r'(?<![^,;\t\n])"(?:[^"]|""){0,1000}"(?![^,;\t\n])'  # it may hold a line break
_ROW = re.compile(rf"((?:{_QUOTED_CELL}|.)*)\n")
_CELL_ERROR = re.compile(r"#N/A|#[A-Z]+(?:/0)?[!?]|#{3,}(?=[,;\t])")
_FIGURE = re.compile(r"#[#./]*[./][#./]*(?:[ ,;\t]|$)|#{2,}\W.*\b(?:re)?(?:mov|add|tak)\D*\d")
_TITLE = r" *[^\W\d]\w*(?:[- ]#?\w+)? *"
_HEADER = re.compile(
    rf"(?i){_TITLE}(?:[,;\t]{_TITLE})+|(?:number|card|hand|equation|board|puzzle)s?|数字?|式|問題"
)


def rows_in(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, numbered as a spreadsheet would."""
    for number, row in enumerate(_ROW.findall("\n".join(text.splitlines()) + "\n"), 1):
        if row.strip(',;"` \t\x1a'):
            yield number, row.replace("\n", " ")


def cleaned(row: str, may_be_figure: bool = True) -> str:
    """Without a spreadsheet's quotes and padding. Nothing, for a row that holds no puzzle."""
    text = row.removeprefix("\ufeff").strip(" \r\n\x1a")
    text = re.sub(r'"(\d),(\d{3})"', r"\1\2", text)
    # Short rows are padded with empty cells, and ="0119" or '0119 keeps a leading zero.
    text = re.sub(r"""^"?=(?=")|^"?'(?!.*')|\"""", "", text).rstrip(",; \t")
    is_kept = _CELL_ERROR.match(text) or (may_be_figure and is_figure(text))
    is_comment = text.startswith("#") and not is_kept
    return "" if is_comment or text.startswith("sep=") else text


def is_figure(row: str) -> bool:
    """Whether the # that it starts with is a square, and not the start of a comment."""
    return bool(_FIGURE.match(row))


def refuse_if_damaged(row: str) -> None:
    """Without the cell, a row would be another puzzle."""
    if error := _CELL_ERROR.search(row):
        raise BadInput("cell-error", text=error[0])
    if re.search(r"^ *[,;]|[,;] *[,;]|^\t.*\t|\S *\t *\t", row):
        raise BadInput("empty-cell")


def is_header(row: str) -> bool:
    """Of a row that is no puzzle, and comes before any: whether it names the columns."""
    return bool(_HEADER.fullmatch(row)) and not re.search(r"\d\W+\d|\b[jqk]\b", row.lower())
