"""Whether the answers to one hand hold an answer to another, as 2 × 9 × (1 ÷ 9 + 1) holds a 10."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod

from solver.ten import Expression, Puzzle
from solver.ten.checking import tree_of

_Term = tuple[Fraction, Counter[int]]  # of a sum or a product, with the numbers that it uses


def falls_to(hand: Puzzle, numbers: Iterable[int]) -> bool:
    """Whether a way to its target from these would do. A Countdown game needs only some tiles."""
    if hand.countdown:
        return Counter(numbers) <= Counter(hand.numbers)
    return sorted(numbers) == sorted(hand.numbers)


def may_hold(asked: Puzzle, secret: Puzzle) -> bool:
    """A quick look, which spares most replies from being read."""
    left, shared = list(secret.numbers), []
    for number in asked.numbers:
        if number in left:
            left.remove(number)
            shared.append(max(number, 2))
    return prod(shared) >= secret.target if secret.countdown else not left


def holds(shown: Sequence[tuple[Puzzle, str]], secret: Puzzle) -> bool:
    """A job for a worker. An answer with its sign changed is as good as the answer."""
    steps = {step for rules, text in shown for step in tree_of(rules, text).steps()}
    return any(
        abs(value) == abs(secret.target) and falls_to(secret, used.elements())
        for step in steps
        for value, used in _parts(step, Counter(secret.numbers))
    )


def _parts(step: Expression, held: Counter[int]) -> list[_Term]:
    """What each choice of its terms comes to, within those numbers."""
    signs = next((pair for pair in ("+-", "*/") if step.symbol in pair), "")
    parts: list[_Term] = []
    for term, is_inverse in _terms(step, signs, False):
        value, numbers = term.value, Counter(term.numbers)
        if is_inverse:
            value = -value if signs == "+-" else 1 / value if value else value
        joined = ((v + value if signs == "+-" else v * value, n + numbers) for v, n in parts)
        parts += [part for part in [(value, numbers), *joined] if part[1] <= held]
    return parts


def _terms(node: Expression, signs: str, is_inverse: bool) -> Iterator[tuple[Expression, bool]]:
    if node.symbol and node.symbol in signs:
        yield from _terms(node.operands[0], signs, is_inverse)
        yield from _terms(node.operands[1], signs, is_inverse != (node.symbol == signs[1]))
    else:
        yield node, is_inverse
