"""The families of a board: numbers are made of digits, terms of numbers, and sides of terms.

Each method reads the places from `start` up to `end`, and gives a family for each cost.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations, product

from solver.arithmetic import ADD, BASIC, SUBTRACT, Operator, Value
from solver.budget import Budget
from solver.sticks.families import NOTHING, Family, Join
from solver.sticks.numerals import APPEND_LETTERS, VALUES
from solver.sticks.places import Candidate, Picks, cost, costs_within, counts, places
from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.shapes import Genre

Families = dict[int, Family]
_Rule = Callable[[int, int], Families]
_Memo = dict[tuple[int, int], Families]

_NOTHING = {0: NOTHING}
_STEPS_PER_PAYMENT = 50  # asking the budget costs as much as a few joins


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
_APPEND_ROMAN = dict.fromkeys([1, 2, 3], APPEND_LETTERS)


class Grammars:
    """What an = costs leaves fewer sticks for the sides, and so a much smaller grammar."""

    def __init__(self, puzzle: Puzzle, budget: Budget, *, turned: bool = False) -> None:
        self.row = places(puzzle, turned=turned)
        self._puzzle, self._budget = puzzle, budget
        self._affordable = _affordable(self.row, puzzle) if turned else self.row
        signs = [
            (o, at) for at, place in enumerate(self._affordable) for o in place if o.text == "="
        ]
        self._signs = sorted(signs, key=lambda found: found[0].cost)
        self._by_cost: dict[int, _Grammar | None] = {}
        self._total = cost(puzzle.taken, puzzle.laid)

    def equations(self) -> Iterator[Join]:
        """Left side minus right side, for each place of the `=` and each share of the sticks."""
        for sign, at in self._signs:
            if (grammar := self._after(sign.cost)) and (lefts := grammar.side(0, at)):
                rights = grammar.side(at + 1, len(self.row))
                for spent, left in lefts.items():
                    if right := rights.get(self._total - sign.cost - spent):
                        yield left, SUBTRACT, sign.pick, right

    def chains(self) -> Iterator[tuple[Family, Picks, Family, Picks, Family]]:
        """Three sides, and the two `=` between them."""
        for (first, at), (second, to) in permutations(self._signs, 2):
            spent = first.cost + second.cost
            if at + 1 >= to or not (grammar := self._after(spent)):
                continue
            if not (middles := grammar.side(at + 1, to)) or not (lefts := grammar.side(0, at)):
                continue
            rights = grammar.side(to + 1, len(self.row))
            for (left_cost, left), (middle_cost, middle) in product(lefts.items(), middles.items()):
                if right := rights.get(self._total - spent - left_cost - middle_cost):
                    yield left, first.pick, middle, second.pick, right

    def _after(self, spent: int) -> "_Grammar | None":
        if spent not in self._by_cost:
            taken, laid = counts(spent)
            taken, laid = self._puzzle.taken - taken, self._puzzle.laid - laid
            self._by_cost[spent] = (
                _Grammar(self._puzzle, self._affordable, taken, laid, self._budget)
                if min(taken, laid) >= 0
                else None
            )
        return self._by_cost[spent]


class _Grammar:
    def __init__(
        self,
        puzzle: Puzzle,
        row: list[tuple[Candidate, ...]],
        taken: int,
        laid: int,
        budget: Budget,
    ) -> None:
        self._budget = budget
        self._append = _APPEND_ROMAN if puzzle.genre == Genre.ROMAN else _APPEND
        self._leading = "-+" if puzzle.rules == Rules.OPEN else "-"
        self._costs = costs_within(taken, laid)
        candidates = [_sorted_out(place, taken, laid) for place in row]
        self._digits = [digits for digits, _ in candidates]
        self._signs = [others for _, others in candidates]
        self._sides: _Memo = {}
        self._terms: _Memo = {}
        self._numbers: _Memo = {}
        self._unpaid = 0

    def side(self, start: int, end: int) -> Families:
        families = self._sides.get((start, end))
        if families is None:
            families = self._chain(self.side, "+-", self._term, start, end)
            for at, spent, blanks in self._after_blanks(start, end):
                for symbol in self._leading:
                    if sign := self._signs[at].get(symbol):
                        term, picks = self._term(at + 1, end), blanks + sign.pick
                        self._join(
                            families, _NOTHING, BASIC[symbol], spent + sign.cost, picks, term
                        )
            families = self._sides[start, end] = self._or_else(families, self._term(start, end))
        return families

    def _term(self, start: int, end: int) -> Families:
        families = self._terms.get((start, end))
        if families is None:
            families = self._chain(self._term, "*/", self._number, start, end)
            families = self._terms[start, end] = self._or_else(families, self._number(start, end))
        return families

    def _number(self, start: int, end: int) -> Families:
        families, last = self._numbers.get((start, end)), end - 1
        if families is not None or start > last:
            return families or {}
        if start == last and self._digits[last].keys() == {1}:
            return self._digits[last][1]
        families, head, blank = {}, self._number(start, last), self._signs[last].get("")
        for width, digits in self._digits[last].items():
            self._join(families, head, self._append[width], 0, b"", digits)
        for at, spent, blanks in self._after_blanks(start, end) if self._digits[last] else ():
            for digits in self._digits[last].values() if at == last else ():
                self._join(families, _NOTHING, ADD, spent, blanks, digits)
        if blank and blank.cost:
            self._join(families, head, ADD, blank.cost, blank.pick, _NOTHING)
        elif blank:
            families = self._or_else(families, head)
        self._numbers[start, end] = families
        return families

    def _chain(self, rule: _Rule, symbols: str, link: _Rule, start: int, end: int) -> Families:
        families: Families = {}
        for at in range(start + 1, end - 1):
            signs = self._signs[at]
            if symbols[0] in signs or symbols[1] in signs:
                if not (last := link(at + 1, end)):
                    continue
                for symbol in symbols:
                    if sign := signs.get(symbol):
                        self._join(
                            families, rule(start, at), BASIC[symbol], sign.cost, sign.pick, last
                        )
        return families

    @staticmethod
    def _or_else(families: Families, alone: Families) -> Families:
        """It shares families with `alone`, so nothing may be joined into it afterwards."""
        if not families:
            return alone
        for spent, family in alone.items():
            if (held := families.setdefault(spent, family)) is not family:
                held.joins.append((family, ADD, b"", NOTHING))
                held.size += family.size
        return families

    def _join(
        self,
        into: Families,
        lefts: Families,
        operator: Operator,
        extra: int,
        between: Picks,
        rights: Families,
    ) -> None:
        """`extra` is the cost of the candidates `between`."""
        costs, joined = self._costs, 0
        for left_cost, left in lefts.items():
            if (spent := left_cost + extra) in costs:
                for right_cost, right in rights.items():
                    if (total := spent + right_cost) in costs:
                        family = into.get(total) or into.setdefault(total, Family())
                        family.joins.append((left, operator, between, right))
                        family.size += left.size * right.size
                        joined += 1
        self._unpaid += joined
        if self._unpaid > _STEPS_PER_PAYMENT:
            self._budget.spend(self._unpaid)
            self._unpaid = 0

    def _after_blanks(self, start: int, end: int) -> Iterator[tuple[int, int, Picks]]:
        """Each place that can be the first to hold anything, with the blanks before it."""
        spent, blanks = 0, b""
        for at in range(start, end):
            yield at, spent, blanks
            blank = self._signs[at].get("")
            if not blank or (spent := spent + blank.cost) not in self._costs:
                return
            blanks += blank.pick


def _affordable(row: list[tuple[Candidate, ...]], puzzle: Puzzle) -> list[tuple[Candidate, ...]]:
    """A symbol that does not read upside down has to change, which leaves less for the rest."""
    least = [(min(len(o.taken) for o in p), min(len(o.laid) for o in p)) for p in row]
    spare_taken = puzzle.taken - sum(taken for taken, _ in least)
    spare_laid = puzzle.laid - sum(laid for _, laid in least)
    return [
        tuple(
            o
            for o in place
            if len(o.taken) - taken <= spare_taken and len(o.laid) - laid <= spare_laid
        )
        for place, (taken, laid) in zip(row, least, strict=True)
    ]


@cache
def _sorted_out(
    place: tuple[Candidate, ...], taken: int, laid: int
) -> tuple[dict[int, Families], dict[str, Candidate]]:
    """A place's affordable digits, by how many characters they read as; and the others."""
    digits: dict[int, Families] = {}
    others = {}
    for candidate in place:
        if len(candidate.taken) > taken or len(candidate.laid) > laid:
            continue
        if candidate.text.isalnum():
            family = digits.setdefault(len(candidate.text), {}).setdefault(candidate.cost, Family())
            family.add_leaf(VALUES.get(candidate.text) or (int(candidate.text), 1), candidate.pick)
        else:
            others[candidate.text] = candidate
    return digits, others
