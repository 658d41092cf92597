"""How hard an expression is to read. The simplest is the one with the least effort."""

from solver.arithmetic import Value

OF_SIGN = {"+": 2, "-": 3, "*": 4, "/": 6, "neg": 30, "^": 40, "sqrt": 40, "!": 40}
OF_BRACKETS, OF_A_JOIN = 5, 1
_OF_A_NEGATIVE, _OF_A_FRACTION = 8, 20


def of_value(value: Value) -> int:
    """For the result of a step."""
    return _OF_A_NEGATIVE * (value[0] < 0) + _OF_A_FRACTION * (value[1] > 1)
