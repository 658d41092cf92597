"""Sets of boards that are never listed, only asked which of them come to a value.

A *family* is every way in which one stretch of places can read, at one cost in sticks. It is made
of *joins* of two smaller families. To find a value in it, list the smaller side of each join, and
work out what the other side would have to be.
"""

from collections.abc import Iterable
from functools import partial
from itertools import product, starmap

from solver.arithmetic import ADD, ZERO, Operator, Value
from solver.budget import Budget
from solver.sticks.places import Picks

_LOOKUPS_PER_ASK = 16  # listing a family pays once it has been asked size ÷ this many times

Join = tuple["Family", Operator, Picks, "Family"]  # with the candidates that lie between the two


class Family:
    """Made of leaves, which are single places, or else of joins."""

    __slots__ = ("_found", "_values", "joins", "leaves", "size")

    def __init__(self) -> None:
        self.leaves: dict[Value, list[Picks]] = {}
        self.joins: list[Join] = []
        self.size = 0
        self._values: set[Value] | None = None
        self._found: dict[Value, list[Picks]] = {}

    def add_leaf(self, value: Value, picks: Picks) -> None:
        self.leaves.setdefault(value, []).append(picks)
        self.size += 1

    def values(self, budget: Budget) -> set[Value]:
        if self._values is None:
            made: set[Value | None] = set(self.leaves)
            for left, operator, _, right in self.joins:
                if left is NOTHING and operator is ADD:
                    made.update(right.values(budget))
                elif right is NOTHING:
                    made.update(left.values(budget))
                else:
                    lefts, rights = left.values(budget), right.values(budget)
                    budget.spend(len(lefts) * len(rights))
                    made.update(starmap(operator.apply, product(lefts, rights)))
            self._values = set(filter(None, made))
        return self._values

    def find(self, value: Value, budget: Budget) -> list[Picks]:
        if not self.joins:
            return self.leaves.get(value, [])
        if self._values is None and (len(self._found) + 1) * _LOOKUPS_PER_ASK >= self.size:
            self.values(budget)
        if self._values is not None and value not in self._values:
            return []
        found = self._found.get(value)
        if found is None:
            found = []
            for join in self.joins:
                found += find_in(join, value, budget)
            self._found[value] = found
        return found


NOTHING = Family()  # added to a family, it carries blank places and changes no value
NOTHING.add_leaf(ZERO, b"")


def find_in(join: Join, value: Value, budget: Budget) -> list[Picks]:
    left, operator, between, right = join
    if right is NOTHING:
        if heads := left.find(value, budget):
            budget.spend(len(heads))
        return [head + between for head in heads]
    if left is NOTHING and operator is ADD:
        if tails := right.find(value, budget):
            budget.spend(len(tails))
        return [between + tail for tail in tails]
    on_left = left.size <= right.size
    small, large = (left, right) if on_left else (right, left)
    found: list[Picks] = []
    knowns, missing = small.values(budget), operator.rights if on_left else operator.lefts
    budget.spend(len(knowns))
    for known in knowns:
        wanted: Iterable[Value] | None = missing(value, known)
        if wanted is None:
            wanted = operator.missing(value, known, on_left, partial(large.values, budget))
        for other in wanted:
            if others := large.find(other, budget):
                mine = small.find(known, budget)
                budget.spend(len(mine) * len(others))
                heads, tails = (mine, others) if on_left else (others, mine)
                found += [head + between + tail for head in heads for tail in tails]
    return found
