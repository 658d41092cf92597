"""Which values each part of a hand can make, and by which last steps.

A *part* is some of the hand's numbers. Small parts get a *table* of every value that they make.
A large part is only ever asked about one value: split it in two, take each value of the smaller
half, and work out what the larger half would have to make.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from solver.arithmetic import BASIC, Operator, Value
from solver.budget import Budget
from solver.ten.operators import BINARY, UNARY
from solver.ten.puzzle import HouseRule, Puzzle

Part = tuple[int, ...]


class Way(NamedTuple):
    """A last step: `left`, made of `left_part`, and `right`, made of `right_part`."""

    symbol: str
    left_part: Part
    left: Value
    right_part: Part
    right: Value


class _Split(NamedTuple):
    small: Part
    large: Part
    moves: list[tuple[Operator, bool]]  # an operator, and whether `small` is on its left


# A value of a split's small half, and the sizes that its large half can make.
_Probe = tuple[int, int, set[float], Value, _Split]


class Search:
    def __init__(
        self, puzzle: Puzzle, budget: Budget, *, signed: bool = False, without: str = ""
    ) -> None:
        """`without` holds signs to leave out, for a search of only the simpler solutions."""
        self.keep_order = puzzle.keep_order
        self.budget = budget
        self.hand: Part = puzzle.numbers if puzzle.keep_order else tuple(sorted(puzzle.numbers))
        self.unaries = [unary for symbol, unary in UNARY.items() if puzzle.allows(symbol)]
        self._operators = [
            operator
            for symbol, operator in BINARY.items()
            if puzzle.allows(symbol) and symbol not in without
        ]
        self._concat = HouseRule.CONCAT in puzzle.allow
        self.countdown = puzzle.countdown
        # In free order, a positive result can always be rearranged so that no step is negative.
        self._signed = signed or bool(
            puzzle.keep_order or puzzle.target <= 0 or puzzle.allow - {HouseRule.CONCAT}
        )
        self._tabled = (len(self.hand) + 1) // 2
        self._tables: dict[Part, set[Value]] = {}
        self._sizes: dict[Part, set[float]] = {}
        self._literals: dict[Part, dict[Value, list[Part]]] = {}
        self._plans: dict[Part, tuple[list[_Probe], list[_Split]]] = {}
        self._ways: dict[tuple[Part, Value], list[Way]] = {}

    def roots(self) -> list[Part]:
        """The parts that may make the target: the whole hand, or in Countdown any of it."""
        if not self.countdown:
            return [self.hand]
        counts = range(1, len(self.hand) + 1)
        return list(dict.fromkeys(part for n in counts for part in combinations(self.hand, n)))

    def admits(self, value: Value) -> bool:
        """Whether a step may come to this value."""
        if self.countdown:
            return value[1] == 1 and value[0] > 0
        return self._signed or value[0] >= 0

    def literals(self, part: Part) -> dict[Value, list[Part]]:
        """The values that the part spells with no operator, each with its orders of digits."""
        if len(part) == 1:
            return {(part[0], 1): [part]}
        if not self._concat:
            return {}
        if part not in self._literals:
            spelled: dict[Value, list[Part]] = {}
            for order in [part] if self.keep_order else dict.fromkeys(permutations(part)):
                if order[0]:
                    spelled.setdefault((int("".join(map(str, order))), 1), []).append(order)
            self._literals[part] = spelled
        return self._literals[part]

    def table(self, part: Part) -> set[Value]:
        if part not in self._tables:
            values = set(self.literals(part))
            for small, large, moves in self._splits(part):
                others = self.table(large)
                for a in self.table(small):
                    self.budget.spend(len(others) * len(moves))
                    made: list[Value | None] = []
                    for operator, on_left in moves:
                        apply = operator.apply
                        made += [apply(a, b) if on_left else apply(b, a) for b in others]
                    values.update(filter(self.admits, filter(None, made)))
            self._tables[part] = self._with_unaries(values)
        return self._tables[part]

    def sources(self, value: Value) -> list[tuple[tuple[str, ...], Value]]:
        """Each value that a chain of unary operators, innermost first, turns into `value`."""
        chains: list[tuple[tuple[str, ...], Value]] = [((), value)]
        for chain, result in chains:
            for unary in self.unaries if self.admits(result) else ():
                for source in unary.sources(result):
                    # √1 and 2! change nothing, and two minuses undo each other.
                    idle = chain[:1] == ("neg",) if unary.symbol == "neg" else source == result
                    if not idle:
                        chains.append(((unary.symbol, *chain), source))
        return chains

    def makes(self, part: Part, value: Value) -> bool:
        if len(part) <= self._tabled:
            return value in self.table(part)
        if not self.unaries:
            return bool(self.ways(part, value)) or (self._concat and value in self.literals(part))
        return any(v in self.literals(part) or self.ways(part, v) for _, v in self.sources(value))

    def ways(self, part: Part, value: Value) -> list[Way]:
        ways = self._ways.get((part, value))
        if ways is None:
            ways = self._ways[part, value] = list(self.find_ways(part, value))
        return ways

    def find_ways(self, part: Part, value: Value) -> Iterator[Way]:
        """The last steps that make `value`, as they are found, the cheapest to find first."""
        if not self.admits(value):
            return
        for known, (small, large, moves) in self._candidates(part, value):
            pool = partial(self.table, large)
            for operator, on_left in moves:
                for other in operator.missing(value, known, on_left, pool):
                    if self.makes(large, other):
                        if on_left:
                            yield Way(operator.symbol, small, known, large, other)
                        else:
                            yield Way(operator.symbol, large, other, small, known)

    def _candidates(self, part: Part, value: Value) -> Iterable[tuple[Value, _Split]]:
        """The values of a small half that are worth working back from.

        This sieve is the hot loop. Python rounds `int / int` correctly, so equal fractions give
        the same float whether reduced or not: it skips the gcd and still drops no solution.
        What it lets through is then checked exactly.
        """
        probes, unsieved = self._plans.get(part) or self._plan(part)
        self.budget.spend(len(probes) + 1)
        top, bottom = abs(value[0]), value[1]
        passed = [
            (known, split)
            for n, d, sizes, known, split in probes
            if not (x := top * d)
            or not (y := bottom * n)
            or abs(x - y) / (z := bottom * d) in sizes
            or (x + y) / z in sizes
            or x / y in sizes
            or y / x in sizes
            or top * n / z in sizes
        ]
        return self._then_unsieved(passed, unsieved) if unsieved else passed

    def _then_unsieved(
        self, passed: list[tuple[Value, _Split]], splits: list[_Split]
    ) -> Iterator[tuple[Value, _Split]]:
        yield from passed
        for split in splits:
            for known in self.table(split.small):
                self.budget.spend(len(split.moves))
                yield known, split

    def _plan(self, part: Part) -> tuple[list[_Probe], list[_Split]]:
        probes: list[_Probe] = []
        unsieved = []
        for split in self._splits(part):
            small, large, moves = split
            if len(large) > self._tabled:
                unsieved.append(split)
                continue
            if self._operators[-1].symbol not in BASIC:
                # The sieve knows only the four basic operators.
                others = [move for move in moves if move[0].symbol not in BASIC]
                unsieved.append(_Split(small, large, others))
                split = _Split(small, large, [move for move in moves if move not in others])
            if large not in self._sizes:
                self._sizes[large] = {abs(n) / d for n, d in self.table(large)}
            sizes = self._sizes[large]
            probes += [(abs(v[0]), v[1], sizes, v, split) for v in self.table(small)]
        self._plans[part] = probes, unsieved
        return probes, unsieved

    def _splits(self, part: Part) -> Iterator[_Split]:
        """Each way to cut a part in two, the most even first."""
        on_left = [(operator, True) for operator in self._operators]
        on_right = [(operator, False) for operator in self._operators]
        either_side = on_left + [move for move in on_right if not move[0].commutes]
        for size in range(len(part) // 2, 0, -1):
            even = 2 * size == len(part)
            if self.keep_order:
                yield _Split(part[:size], part[size:], on_left)
                if not even:
                    yield _Split(part[-size:], part[:-size], on_right)
                continue
            # Combinations come in the reverse order of their complements.
            rests = list(combinations(part, len(part) - size))[::-1]
            for small, large in dict(zip(combinations(part, size), rests, strict=True)).items():
                if not even or small <= large:
                    yield _Split(small, large, either_side)

    def _with_unaries(self, values: set[Value]) -> set[Value]:
        fresh = values
        while fresh and self.unaries:
            self.budget.spend(len(fresh))
            made = (unary.apply(value) for unary in self.unaries for value in fresh)
            fresh = set(filter(self.admits, filter(None, made))) - values
            values |= fresh
        return values
