"""The families of a board: numbers are made of digits, terms of numbers, and sides of terms.

Each method reads the places from `start` up to `end`, and gives a family for each cost.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from solver.arithmetic import ADD, BASIC, SUBTRACT, Operator, Value
from solver.budget import Budget
from solver.sticks.families import NOTHING, Family, Join
from solver.sticks.places import Choice, Option, cost, places
from solver.sticks.puzzle import Puzzle

Families = dict[int, Family]

_NOTHING = {0: NOTHING}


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


def equations(puzzle: Puzzle, budget: Budget) -> Iterator[Join]:
    """Left side minus right side, for each place of the `=` and each share of the sticks."""
    row = places(puzzle)
    signs = [(o, at) for at, place in enumerate(row) for o in place if o.text == "="]
    grammars: dict[int, _Grammar] = {}
    for sign, at in sorted(signs, key=lambda found: found[0].cost):
        taken, laid = puzzle.taken - len(sign.taken), puzzle.laid - len(sign.laid)
        if min(taken, laid) < 0:
            continue
        # What the = costs leaves fewer sticks for the sides, and so a much smaller grammar.
        if sign.cost not in grammars:
            grammars[sign.cost] = _Grammar(row, taken, laid, budget)
        if lefts := grammars[sign.cost].side(0, at):
            rights = grammars[sign.cost].side(at + 1, len(row))
            for spent, left in lefts.items():
                if right := rights.get(cost(taken, laid) - spent):
                    yield left, SUBTRACT, sign.pick, right


class _Grammar:
    def __init__(
        self, row: list[tuple[Option, ...]], taken: int, laid: int, budget: Budget
    ) -> None:
        self._budget = budget
        self._costs = {cost(t, n) for t in range(taken + 1) for n in range(laid + 1)}
        options = [_sorted_out(place, taken, laid) for place in row]
        self._digits = [digits for digits, _ in options]
        self._signs = [others for _, others in options]
        self._memo: dict[tuple[str, int, int], Families] = {}

    def side(self, start: int, end: int) -> Families:
        return self._read(self._side, start, end)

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
        last = end - 1
        if start == last and self._digits[last].keys() == {1}:
            return self._digits[last][1]
        families: Families = defaultdict(Family)
        if head := self._read(self._number, start, last):
            for width, digits in self._digits[last].items():
                self._join(families, head, _APPEND[width], (), digits)
            if blank := self._signs[last].get(""):
                self._join(families, head, ADD, (blank,), _NOTHING)
        for at, blanks in self._after_blanks(start, end):
            for digits in self._digits[last].values() if at == last else ():
                self._join(families, _NOTHING, ADD, blanks, digits)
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
        picks = b"".join([option.pick for option in between])
        self._budget.spend(len(lefts) * len(rights))
        for left_cost, left in lefts.items():
            if (spent := left_cost + extra) in costs:
                for right_cost, right in rights.items():
                    if spent + right_cost in costs:
                        family = into[spent + right_cost]
                        family.joins.append((left, operator, picks, right))
                        family.size += left.size * right.size

    def _after_blanks(self, start: int, end: int) -> Iterator[tuple[int, Choice]]:
        """Each place that can be the first to hold anything, with the blanks before it."""
        blanks: Choice = ()
        for at in range(start, end):
            yield at, blanks
            if "" not in self._signs[at]:
                return
            blanks += (self._signs[at][""],)
            if _cost(blanks) not in self._costs:
                return


def _cost(choice: Choice) -> int:
    return sum([option.cost for option in choice])


@cache
def _sorted_out(
    place: tuple[Option, ...], taken: int, laid: int
) -> tuple[dict[int, Families], dict[str, Option]]:
    """A place's affordable digits, by how many characters they read as, and its other options."""
    digits: dict[int, Families] = {}
    others = {}
    for option in place:
        if len(option.taken) > taken or len(option.laid) > laid:
            continue
        if option.text.isdigit():
            family = digits.setdefault(len(option.text), {}).setdefault(option.cost, Family())
            family.add_leaf((int(option.text), 1), option.pick)
        else:
            others[option.text] = option
    return digits, others
