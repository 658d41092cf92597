"""The families of a board: numbers are made of digits, terms of numbers, and sides of terms.

Each method reads the places from `start` up to `end`, and gives a family for each cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from solver.arithmetic import ADD, BASIC, SUBTRACT, ZERO, Operator, Value
from solver.budget import Budget
from solver.sticks.families import Family, Join
from solver.sticks.places import Choice, Option, cost, places
from solver.sticks.puzzle import Puzzle

Families = dict[int, Family]


def _append(shift: int) -> Operator:
    """Writing digits after a number, which may not be a leading zero."""

    def apply(number: Value, digits: Value) -> Value | None:
        return (number[0] * shift + digits[0], 1) if number[0] else None

    def lefts(result: Value, digits: Value) -> tuple[Value, ...]:
        number, rest = divmod(result[0] - digits[0], shift)
        return ((number, 1),) if result[1] == 1 and number > 0 and not rest else ()

    def rights(result: Value, number: Value) -> tuple[Value, ...]:
        return ((result[0] - number[0] * shift, 1),) if result[1] == 1 and number[0] else ()

    return Operator("", apply, lefts, rights)


_APPEND = {1: _append(10), 2: _append(100)}  # a cell reads as one digit, or as 11


class Grammar:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._budget = budget
        self._total = cost(puzzle.taken, puzzle.laid)
        self._costs = {cost(t, n) for t in range(puzzle.taken + 1) for n in range(puzzle.laid + 1)}
        self._places = [[o for o in place if o.cost in self._costs] for place in places(puzzle)]
        self._signs = [{o.text: o for o in place if not o.text.isdigit()} for place in self._places]
        self._memo: dict[tuple[str, int, int], Families] = {}

    def equations(self) -> Iterator[Join]:
        """Left side minus right side, for each place of the `=` and each share of the sticks."""
        end = len(self._places)
        equals = [(signs["="].cost, at) for at, signs in enumerate(self._signs) if "=" in signs]
        for _, at in sorted(equals):
            sign = self._signs[at]["="]
            if lefts := self._read(self._side, 0, at):
                rights = self._read(self._side, at + 1, end)
                for spent, left in lefts.items():
                    if right := rights.get(self._total - sign.cost - spent):
                        yield Join(left, SUBTRACT, (sign,), right)

    def _read(self, rule: Callable[[int, int], Families], start: int, end: int) -> Families:
        key = rule.__name__, start, end
        families = self._memo.get(key)
        if families is None:
            families = self._memo[key] = rule(start, end) if start < end else {}
        return families

    def _side(self, start: int, end: int) -> Families:
        families = self._chain(self._side, "+-", self._term, start, end)
        for at, blanks in self._after_blanks(start, end):
            if minus := self._signs[at].get("-"):
                term = self._read(self._term, at + 1, end)
                self._join(families, _NOTHING, SUBTRACT, (*blanks, minus), term)
        return self._or_else(families, self._read(self._term, start, end))

    def _term(self, start: int, end: int) -> Families:
        families = self._chain(self._term, "*/", self._number, start, end)
        return self._or_else(families, self._read(self._number, start, end))

    def _number(self, start: int, end: int) -> Families:
        families: Families = defaultdict(Family)
        last = end - 1
        for width, digits in _digits(tuple(self._places[last])).items():
            self._join(families, self._read(self._number, start, last), _APPEND[width], (), digits)
        if blank := self._signs[last].get(""):
            self._join(families, self._read(self._number, start, last), ADD, (blank,), _NOTHING)
        for at, blanks in self._after_blanks(start, end):
            for option in self._places[at] if at == last else ():
                spent = option.cost + _cost(blanks)
                if option.text.isdigit() and spent in self._costs:
                    families[spent].add_leaf((int(option.text), 1), (*blanks, option))
        return families

    def _chain(
        self,
        rule: Callable[[int, int], Families],
        symbols: str,
        link: Callable[[int, int], Families],
        start: int,
        end: int,
    ) -> Families:
        families: Families = defaultdict(Family)
        for at in range(start + 1, end - 1):
            for symbol in symbols:
                if (sign := self._signs[at].get(symbol)) and (
                    last := self._read(link, at + 1, end)
                ):
                    self._join(families, self._read(rule, start, at), BASIC[symbol], (sign,), last)
        return families

    def _or_else(self, families: Families, alone: Families) -> Families:
        if not families:
            return alone
        self._join(families, alone, ADD, (), _NOTHING)
        return families

    def _join(
        self, into: Families, lefts: Families, operator: Operator, between: Choice, rights: Families
    ) -> None:
        costs, extra = self._costs, _cost(between)
        self._budget.spend(len(lefts) * len(rights))
        for left_cost, left in lefts.items():
            if (spent := left_cost + extra) in costs:
                for right_cost, right in rights.items():
                    if spent + right_cost in costs:
                        into[spent + right_cost].add_join(Join(left, operator, between, right))

    def _after_blanks(self, start: int, end: int) -> Iterator[tuple[int, Choice]]:
        """Each place that can be the first to hold anything, with the blanks before it."""
        blanks: Choice = ()
        for at in range(start, end):
            yield at, blanks
            if "" not in self._signs[at]:
                return
            blanks += (self._signs[at][""],)


def _cost(choice: Choice) -> int:
    return sum([option.cost for option in choice])


@cache
def _digits(place: tuple[Option, ...]) -> dict[int, Families]:
    """A place's digits, by how many characters they read as."""
    by_width: dict[int, Families] = defaultdict(lambda: defaultdict(Family))
    for option in place:
        if option.text.isdigit():
            by_width[len(option.text)][option.cost].add_leaf((int(option.text), 1), (option,))
    return by_width


_NOTHING = {0: Family()}
_NOTHING[0].add_leaf(ZERO, ())
