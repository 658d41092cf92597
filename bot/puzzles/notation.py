"""Arithmetic as a reader likes to see it."""

import re
from functools import lru_cache

_SIGNS = str.maketrans("-*/", "−×÷")


@lru_cache(maxsize=4096)
def pretty(ascii_text: str) -> str:
    """`8/(1-1/5)` as `8 ÷ (1 − 1 ÷ 5)`. It holds nothing that chat would take for markup."""
    text = re.sub(r"sqrt\((\d+)\)", r"√\1", ascii_text).replace("sqrt", "√")
    return re.sub(r"(?<=[\d)!?IVXL])([-+*/=])", r" \1 ", text).translate(_SIGNS)


def value(ascii_text: object) -> str:
    return str(ascii_text).replace("-", "−")
