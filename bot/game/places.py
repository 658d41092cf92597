"""Places in a table."""

from collections.abc import Hashable, Iterable


def places(merits: Iterable[Hashable]) -> list[int]:
    """Of merits that are in order. Equal ones share a place, and the next is skipped."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(merit, place) for place, merit in enumerate(merits, 1)]
