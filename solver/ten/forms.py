"""When two expressions are one solution: they have the same form.

A form is a sign and a body. Sums and products are flattened, signs are pulled out of them,
and unless order is kept their parts are sorted, which also makes equal numbers interchangeable.
The sign is 0 for a body that is its own negative once equal numbers swap, such as `7 − 7`.
"""

from collections.abc import Sequence
from typing import Any

from solver.ten.expression import Expression

Form = tuple[int, tuple[Any, ...]]

_NUMBER, _SUM, _PRODUCT, _OTHER = range(4)


def number_form(number: Expression) -> Form:
    return 1, (_NUMBER, number.numbers)


def combine(symbol: str, forms: Sequence[Form], keep_order: bool) -> Form:
    if symbol in {"+", "-"}:
        return _sum(_terms(forms[0], 1) + _terms(forms[1], 1 if symbol == "+" else -1), keep_order)
    if symbol in {"*", "/"}:
        factors = _factors(forms[0], 1) + _factors(forms[1], 1 if symbol == "*" else -1)
        if not keep_order:
            factors.sort()
        return forms[0][0] * forms[1][0], (_PRODUCT, *factors)
    if symbol == "neg":
        return -forms[0][0], forms[0][1]
    return 1, (_OTHER, symbol, *forms)


def form_of(expression: Expression, keep_order: bool) -> Form:
    if not expression.symbol:
        return number_form(expression)
    forms = [form_of(operand, keep_order) for operand in expression.operands]
    return combine(expression.symbol, forms, keep_order)


def _terms(form: Form, direction: int) -> list[Form]:
    sign, body = form
    if body[0] != _SUM:
        return [(sign * direction, body)]
    direction *= sign or 1
    return [(inner * direction, term) for inner, term in body[1:]]


def _factors(form: Form, exponent: int) -> list[Form]:
    body = form[1]
    if body[0] != _PRODUCT:
        return [(exponent, body)]
    return [(inner * exponent, factor) for inner, factor in body[1:]]


def _sum(terms: list[Form], keep_order: bool) -> Form:
    if not keep_order:
        terms.sort()
        if terms[0][0] > 0:  # nothing is subtracted
            return 1, (_SUM, *terms)
    negated = [(-sign, body) for sign, body in terms]
    if not keep_order:
        negated.sort()
    if terms > negated:
        return 1, (_SUM, *terms)
    return (0 if terms == negated else -1), (_SUM, *negated)
