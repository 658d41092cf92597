"""The values of flags and fields, which are never read as sentences."""

import re
from collections.abc import Iterable

from solver.normalise import excerpt, folded
from solver.results import BadInput
from solver.ten.puzzle import OPERATIONS, HouseRule, house_rules

_WHOLE = r"[-+]?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})"
_RANGE = re.compile(rf"({_WHOLE}) ?(?:[-~〜]|\.{{2,}}|to|through|から) ?({_WHOLE})(?:まで)?")


def read_target(typed: str) -> int:
    if not re.fullmatch(rf"{_WHOLE}(?:\.0+)?", text := folded(typed).strip()):
        raise BadInput("bad-target", text=excerpt(typed.strip()))
    return int(text.replace(",", "").partition(".")[0])


def read_targets(typed: str) -> range | None:
    """None if it is no range."""
    if not typed or not (said := _RANGE.fullmatch(folded(typed).strip())):
        return None
    first, last = sorted(map(read_target, said.groups()))
    return range(first, last + 1)


def read_allow(names: Iterable[str] | str) -> frozenset[HouseRule]:
    return house_rules(re.findall(r"[^\s,;+]+", folded(names)) if isinstance(names, str) else names)


def read_operations(typed: str) -> str:
    signs = re.sub(r"[\s,]", "", folded(typed)).replace("x", "*")
    if not signs or set(signs) - set(OPERATIONS):
        raise BadInput("bad-operations", text=excerpt(typed.strip()))
    return signs
