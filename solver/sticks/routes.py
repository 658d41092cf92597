"""The ways in which a board can come to read as some text."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from solver.sticks.answers import Answer, Spot, answer, simplicity
from solver.sticks.places import Candidate, Choice, costs_within, places
from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.shapes import Trick

_FURTHEST = 8  # sticks taken, or laid, beyond which an answer is simply a different equation
_COSTS = costs_within(_FURTHEST, _FURTHEST)

_Ways = dict[tuple[int, frozenset[Trick]], Choice]  # which differ in cost or in their tricks


def routes(puzzle: Puzzle, text: str, through: Collection[Spot] = ()) -> dict[int, Answer]:
    """The simplest at each cost, under open rules, that empties or fills each spot in `through`."""
    found: dict[int, Answer] = {}
    for turned in False, True:
        row = places(replace(puzzle, rules=Rules.OPEN), turned=turned)
        for spot in through:
            at = 2 * spot.cell + (not spot.gap)
            at = -1 - at if turned else at
            row[at] = tuple(o for o in row[at] if spot.slot in o.taken + o.laid)
        for (spent, _), choice in _ways(row, text).items():
            route = answer(puzzle, choice, turned)
            found[spent] = min(found.get(spent, route), route, key=simplicity)
    return found


def _ways(row: list[tuple[Candidate, ...]], text: str) -> _Ways:
    by_length_read: dict[int, _Ways] = {0: {(0, frozenset()): ()}}
    for place in row:
        ahead: dict[int, _Ways] = defaultdict(dict)
        for read, so_far in by_length_read.items():
            for candidate in place:
                if text.startswith(candidate.text, read):
                    for (spent, tricks), choice in so_far.items():
                        if spent + candidate.cost in _COSTS:
                            needed = tricks | {candidate.trick} if candidate.trick else tricks
                            key = spent + candidate.cost, needed
                            ahead[read + len(candidate.text)].setdefault(key, (*choice, candidate))
        by_length_read = ahead
    return by_length_read.get(len(text), {})
