"""An expression as a tree, and the ways to write it down."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.arithmetic import Value

PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4, "sqrt": 5, "!": 5, "": 6}


class Expression(NamedTuple):
    """A number when `symbol` is empty; otherwise `symbol` applied to `operands`.

    `numbers` are the numbers of the hand that it uses, in the order written.
    """

    symbol: str
    operands: tuple["Expression", ...]
    pair: Value
    numbers: tuple[int, ...]

    @property
    def value(self) -> Fraction:
        return Fraction(*self.pair)

    def __str__(self) -> str:
        """Plain ASCII, with only the brackets that the tree needs."""
        symbol, operands, pair, _ = self
        if not symbol:
            return str(pair[0])
        if symbol == "sqrt":
            return f"sqrt({operands[0]})"
        if symbol == "!":
            return f"{_bracketed(operands[0], PRECEDENCE[''])}!"
        if symbol == "neg":
            return f"-{_bracketed(operands[0], PRECEDENCE['sqrt'])}"
        left, right = operands
        rank = PRECEDENCE[symbol]
        left_text = _bracketed(left, PRECEDENCE[""] if symbol == "^" else rank)
        right_text = _bracketed(right, PRECEDENCE[""] if symbol == "^" else rank + 1)
        return left_text + symbol + (f"({right_text})" if right_text[0] == "-" else right_text)

    def nodes(self) -> Iterator["Expression"]:
        """Every part, in the order in which it is worked out."""
        for operand in self.operands:
            yield from operand.nodes()
        yield self

    def steps(self) -> list["Expression"]:
        return [node for node in self.nodes() if node.symbol]

    def rpn(self) -> str:
        return " ".join(node.symbol or str(node.pair[0]) for node in self.nodes())


def number(value: int) -> Expression:
    return Expression("", (), (value, 1), (value,))


def _bracketed(expression: Expression, least: int) -> str:
    if not (symbol := expression.symbol):
        return str(expression.pair[0])
    return f"({expression})" if PRECEDENCE[symbol] < least else str(expression)
