"""Which values each part of a hand can make, and by which last steps.

A *part* is some of the hand's numbers. Small parts keep every value that they make.
A large part is only ever asked about one value: split it in two, take each value of the smaller
half, and work out what the larger half would have to make. A part's *sizes* are a sieve for that:
a set of plain numbers, which holds at least the absolute value of all that it makes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, permutations, product, starmap
from operator import itemgetter

from solver.arithmetic import BASIC, Operator, Value
from solver.budget import Budget
from solver.ten.operators import BINARY, UNARY, power
from solver.ten.puzzle import HouseRule, Puzzle

Part = tuple[int, ...]

_SIZED = 4  # numbers, whose sizes are quicker to list than to ask about, in a hand of six or more


# A last step: its symbol, then the part and the value on its left, and those on its right.
Way = tuple[str, Part, Value, Part, Value]
# A small half, a large half, and each operator with whether the small half is on its left.
_Split = tuple[Part, Part, list[tuple[Operator, bool]]]
# A value of a split's small half, and the sizes that its large half can make.
_Probe = tuple[int, int, set[float], Value, _Split]


class Search:
    def __init__(self, puzzle: Puzzle, budget: Budget, *, without: str = "") -> None:
        """`without` holds signs to leave out, for a search of only the simpler solutions."""
        self.puzzle, self.keep_order = puzzle, puzzle.keep_order
        self.budget = budget
        self.hand: Part = puzzle.numbers if puzzle.keep_order else tuple(sorted(puzzle.numbers))
        self.unaries = [unary for symbol, unary in UNARY.items() if puzzle.allows(symbol)]
        self._operators = [
            operator
            for symbol, operator in BINARY.items()
            if puzzle.allows(symbol) and symbol not in without
        ]
        self._on_left = [(operator, True) for operator in self._operators]
        self._on_right = [(operator, False) for operator in self._operators]
        self._either_side = self._on_left + [m for m in self._on_right if not m[0].commutes]
        self._concat = HouseRule.CONCAT in puzzle.allow
        self.countdown = puzzle.countdown
        # In free order, a positive result can be rearranged so that no step is negative. That takes
        # a +, as a − (b − c) becomes a + c − b.
        self._signed = bool(
            puzzle.keep_order
            or puzzle.target <= 0
            or puzzle.allow - {HouseRule.CONCAT}
            or not puzzle.allows("+")
        )
        self._limits_steps = puzzle.limits_steps
        self._has_powers = any(operator.symbol not in BASIC for operator in self._operators)
        self.is_basic = not self.unaries and not self._has_powers
        self.tabled = self.sized = (len(self.hand) + 1) // 2
        if self.is_basic and not without and len(self.hand) in {6, 7}:
            self.tabled, self.sized = _SIZED - 1, _SIZED
        # The sizes of a part that is not tabled leave out a last √, ! or minus of its own.
        self._sized_bare = _SIZED if len(self.hand) == 6 else 0
        self._tables: dict[Part, set[Value]] = {}
        self._sizes: dict[Part, set[float]] = {}
        self._splits: dict[Part, list[_Split]] = {}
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
        """Whether a step that comes to this value is allowed, and may be needed."""
        if self._limits_steps and not self.puzzle.admits(value):
            return False
        return self._signed or value[0] >= 0

    def literals(self, part: Part) -> dict[Value, list[Part]]:
        """The values that the part spells with no operator, each with its orders of digits."""
        if len(part) == 1:
            return {(part[0], 1): [part]}
        if not self._concat:
            return {}
        if part not in self._literals:
            spelled: dict[Value, list[Part]] = {}
            has_one_order = self.keep_order or part[0] == part[-1]
            for order in [part] if has_one_order else dict.fromkeys(permutations(part)):
                if order[0]:
                    spelled.setdefault((int("".join(map(str, order))), 1), []).append(order)
            self._literals[part] = spelled
        return self._literals[part]

    def spellings(self, part: Part, value: Value) -> list[Part]:
        """The orders that spell one value. Their length spares listing those of a large part."""
        if len(part) > self.tabled and not (
            self._concat and len(str(value[0])) == len("".join(map(str, part)))
        ):
            return []
        return self.literals(part).get(value, [])

    def values_of(self, part: Part) -> set[Value]:
        if part not in self._tables:
            values = set(self.literals(part))
            for small, large, moves in self.splits(part):
                others = self.values_of(large)
                for a in self.values_of(small):
                    self.budget.spend(len(others) * len(moves))
                    made: list[Value | None] = []
                    for operator, on_left in moves:
                        apply = operator.apply
                        made += [apply(a, b) if on_left else apply(b, a) for b in others]
                    values.update(filter(self.admits, filter(None, made)))
            self._tables[part] = self._with_unaries(values)
        return self._tables[part]

    def sizes(self, part: Part) -> set[float]:
        if part not in self._sizes:
            is_tabled = len(part) <= self.tabled
            found = {abs(n) / d for n, d in (self.values_of if is_tabled else self.literals)(part)}
            for small, large, _ in () if is_tabled else self.splits(part):
                smalls, larges = self.values_of(small), self.values_of(large)
                self.budget.spend(5 * len(smalls) * len(larges))
                found.update(_joined_sizes(smalls, larges))
                if self._has_powers:
                    pairs = *product(smalls, larges), *product(larges, smalls)
                    found.update(abs(n) / d for n, d in filter(None, starmap(power, pairs)))
            self._sizes[part] = found
        return self._sizes[part]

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
        if len(part) <= self.tabled:
            return value in self.values_of(part)
        if len(part) <= self.sized and abs(value[0]) / value[1] not in self.sizes(part):
            return False
        if self.is_basic:
            return bool(self.ways(part, value) or self.spellings(part, value))
        sources = [source for _, source in self.sources(value)]
        if len(part) == self._sized_bare:
            sizes = self.sizes(part)
            sources = [source for source in sources if abs(source[0]) / source[1] in sizes]
        return any(self.spellings(part, v) or self.ways(part, v) for v in sources)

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
            pool = partial(self.values_of, large)
            for operator, on_left in moves:
                for other in operator.missing(value, known, on_left, pool):
                    if self.makes(large, other):
                        if on_left:
                            yield operator.symbol, small, known, large, other
                        else:
                            yield operator.symbol, large, other, small, known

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
            small, _, moves = split
            for known in self.values_of(small):
                self.budget.spend(len(moves))
                yield known, split

    def _plan(self, part: Part) -> tuple[list[_Probe], list[_Split]]:
        probes: list[_Probe] = []
        unsieved = []
        for split in self.splits(part):
            small, large, moves = split
            if len(large) > self.sized:
                unsieved.append(split)
                continue
            if self._has_powers:
                # The sieve knows only the four basic operators.
                others = [move for move in moves if move[0].symbol not in BASIC]
                unsieved.append((small, large, others))
                split = small, large, [move for move in moves if move not in others]
            sieve = self.sizes(large)
            probes += [(abs(v[0]), v[1], sieve, v, split) for v in self.values_of(small)]
        self._plans[part] = probes, unsieved
        return probes, unsieved

    def splits(self, part: Part) -> list[_Split]:
        """Each way to cut a part in two, the most even first."""
        if (splits := self._splits.get(part)) is not None:
            return splits
        splits = self._splits[part] = []
        if not self.keep_order:
            splits += [(small, large, self._either_side) for small, large in halvings(part)]
            return splits
        for size in range(len(part) // 2, 0, -1):
            splits.append((part[:size], part[size:], self._on_left))
            if 2 * size < len(part):
                splits.append((part[-size:], part[:-size], self._on_right))
        return splits

    def _with_unaries(self, values: set[Value]) -> set[Value]:
        fresh = values
        while fresh and self.unaries:
            self.budget.spend(len(fresh))
            made = (unary.apply(value) for unary in self.unaries for value in fresh)
            fresh = set(filter(self.admits, filter(None, made))) - values
            values |= fresh
        return values


def halvings(part: Part) -> list[tuple[Part, Part]]:
    """Each different way to share a sorted part between a small half and a large one."""
    cut = {small(part): large(part) for small, large in _cutters(len(part))}
    return [
        (small, large) for small, large in cut.items() if len(small) < len(large) or small <= large
    ]


@cache
def _cutters(count: int) -> list[tuple[Callable[[Part], Part], Callable[[Part], Part]]]:
    def picking(places: Sequence[int]) -> Callable[[Part], Part]:
        return itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))

    return [
        (picking(small), picking([place for place in range(count) if place not in small]))
        for size in range(count // 2, 0, -1)
        for small in combinations(range(count), size)
        if 2 * size < count or small[0] == 0
    ]


def _joined_sizes(smalls: Iterable[Value], larges: Iterable[Value]) -> list[float]:
    """Of what + − × ÷ make of one value from each, with no fraction reduced. It is a hot loop."""
    others = [(abs(p), q) for p, q in larges]
    sizes: list[float] = []
    for top, d in smalls:
        n = abs(top)
        for p, q in others:
            x, y, z = n * q, p * d, d * q
            if x and y:
                sizes += (x + y) / z, abs(x - y) / z, n * p / z, x / y, y / x
            else:
                sizes += (x + y) / z, 0
    return sizes
