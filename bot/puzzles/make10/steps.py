"""A solution's working, as text."""

import re

from bot.puzzles.notation import pretty, value
from solver.ten import Expression


def step(node: Expression) -> str:
    """One operation on its operands' values: `3 − 7/4 = 5/4`."""

    def operand(at: int, bare: str) -> str:
        text = value(node.operands[at].value)
        return text if re.fullmatch(bare, text) else f"({text})"

    whole, positive, anything = r"\d+", r"[\d/]+", ".+"
    if len(node.operands) == 1:
        shape = {"neg": "−{}", "sqrt": "√{}", "!": "{}!"}[node.symbol]
        work = shape.format(operand(0, whole))
    elif node.symbol == "^":
        work = f"{operand(0, whole)}^{operand(1, whole)}"
    else:
        right = operand(1, whole if node.symbol == "/" else positive)
        work = f"{operand(0, anything)} {pretty(node.symbol)} {right}"
    return f"{work} = {value(node.value)}"


def tree(node: Expression) -> list[str]:
    """The tree as lines of text, with the value at each node."""
    if not node.symbol:
        return [value(node.value)]
    sign = "−" if node.symbol == "neg" else pretty(node.symbol)
    lines = [f"{sign} → {value(node.value)}"]
    for at, operand in enumerate(node.operands, 1):
        branch, trunk = ("└─ ", "   ") if at == len(node.operands) else ("├─ ", "│  ")
        first, *rest = tree(operand)
        lines += [branch + first, *(trunk + line for line in rest)]
    return lines
