"""Whether one equation holds another, as 4 = 0 − 4 + 8 holds 8 − 4 = 4."""

import re
from collections import Counter
from operator import ge


def holds(equation: str, part: str) -> bool:
    """Each side has the numbers and signs of one of the part's, in any order."""
    sides, wanted = _sides(equation), _sides(part)
    return len(sides) == len(wanted) and any(
        all(map(ge, sides, order)) for order in (wanted, wanted[::-1])
    )


def holds_any(shown: tuple[str, ...], answers: tuple[str, ...]) -> bool:
    """A job for a worker."""
    return any(holds(equation, answer) for equation in shown for answer in answers)


def _sides(equation: str) -> list[Counter[str]]:
    return [Counter(re.findall("[-+*/]|[^-+*/]+", side)) for side in equation.split("=")]
