"""Working shown as steps, such as `9-4=5, 5*2=10`, and the expression that it amounts to."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from solver.normalise import excerpt, plain
from solver.results import BadInput, Details
from solver.ten.expression import Expression
from solver.ten.operators import UNARY
from solver.ten.parsing import is_number, postfix, words_in
from solver.ten.rules import Wrong, apply

Words = list[str]
Line = list[Words]  # the sides of its equals signs

_ROUNDING = Fraction(1, 50)  # how far a side with decimals may be from the exact value
_LATEX_SPACE = re.compile(r"\\[,;:! ()\[\]]|\\(?:begin|end)\{\w+\*?\}|^\s*[,.]tex\b")
_ASIDE = re.compile(
    r"^step ?\d[.:)]? +|^\d[.)] +|^答え[:は]?|\?$"
    r"|\((?:left|remaining|残り)[^()]*\)"
    r"|(?<=\d)[!. ]*です[!. ]*$|[✅✓✔🎉👍]"
)
_BULLET = re.compile(r"^\s*(?:[-*>] |[•・]|[(（]\d[)）])")
_THOUSANDS = re.compile(r"(= ?\d+,\d{3} ?[-+*/x])|\d+(?:,\d{3}\b)+")  # but =100,100+3 is two steps
_CARRIED_ON = re.compile(r"(?<=[-+*/=(]);|[,;][ &]*(?=[+*/=)x]|- ?\d+ ?=)")
_BREAK = re.compile(
    r"[,;]|\.(?!\d)|\b(?:first|next|and|then|so|finally)\b|まず|最後に|それから|そして|次に|なので|よって"
)
_ARROW = re.compile(r"=>|->|→|⇒|\bto\b|rightarrow")
_EQUALS = re.compile(r"=+|≈|\b(?:is|equals|makes|gives|approx)\b|は")
_BARE = re.compile(r"-?[\d.]+")


class _Made(NamedTuple):
    tokens: Words  # in the hand's own numbers
    value: Fraction


class _State(NamedTuple):
    unused: tuple[_Made, ...] = ()
    used: tuple[Fraction, ...] = ()


def lines_of(typed: str) -> list[Line]:
    plain(typed)  # for its limit on length
    rows = [row for row in re.split(r"[\r\n]+|\\\\|[①-⑳]", typed) if row.strip()]
    if len(rows) > 1 and all(map(_BULLET.match, rows)):
        rows = [_BULLET.sub("", row) for row in rows]
    rows = [_ASIDE.sub("", plain(_LATEX_SPACE.sub(" ", row))).strip() for row in rows]
    text = re.sub(r"(=\d+) / (?=\d+[-+*/x]\S+=)", r"\1;", ";".join(filter(None, rows)))
    if not _EQUALS.search(text) and not _ARROW.search(text):
        text = text.replace(";", " ") if len(rows) > 1 else text  # one expression, wrapped
    text = _CARRIED_ON.sub("", text)
    text = _THOUSANDS.sub(
        lambda number: number[0] if number[1] else number[0].replace(",", ""), text
    )
    text = _ARROW.sub(";" if "=" in _ARROW.sub("", text) else "=", text)
    text = re.sub(r"(= ?-?[\d./]+)!*(?: +(?=[\d(].*=)|[! ]*$)", r"\1;", _EQUALS.sub("=", text))
    lines = [list(filter(None, map(words_in, part.split("=")))) for part in _BREAK.split(text)]
    if not any(lines):
        raise BadInput("empty-answer")
    return list(filter(None, lines))


def readings(lines: list[Line], vet: Callable[[Words], object]) -> Iterator[list[Words] | Wrong]:
    """Each thing that the working may mean, the likeliest first, or else what is wrong.

    A meaning is the results that no later step has used. The last of them is the answer.
    A number may be the hand's or an earlier result. `vet` raises if a step breaks a rule.
    """
    for line in lines:
        for side in line:
            postfix(side)  # what cannot be read is refused, whichever step it is in
    if len(worked := _worked(lines)) <= 1:  # it is judged by what it makes, whatever it was said to
        yield [_whole(postfix((worked or lines[0])[0]))]
    else:
        yield from _Follower(lines, vet).line(0, _State())


def slip_in(lines: list[Line]) -> Details:
    """The facts of a lone expression that is said to make what it does not."""
    if len(worked := _worked(lines)) == 1:
        with suppress(Wrong):
            value, sides = _value(postfix(worked[0])), next(s for s in lines if worked[0] in s)
            for said in sides:
                if not _agrees(said, value):
                    return {"work": _text(worked[0]), "value": str(value), "said": _text(said)}
    return {}


def _worked(lines: list[Line]) -> list[Words]:
    return [side for line in lines for side in line if not _BARE.fullmatch("".join(side))]


class _Follower:
    def __init__(self, lines: list[Line], vet: Callable[[Words], object]) -> None:
        self._lines, self._vet = lines, vet

    def line(self, at: int, state: _State) -> Iterator[list[Words] | Wrong]:
        if at == len(self._lines):
            yield [made.tokens for made in state.unused]
            return
        sides = self._lines[at]
        if len(sides[0]) < len(longest := max(sides, key=len)) and not self._runs_on(sides):
            sides = [longest, *(side for side in sides if side is not longest)]  # 10 = 2*5
        yield from self._step(at, sides, state)

    def _step(self, at: int, sides: Line, state: _State) -> Iterator[list[Words] | Wrong]:
        for words, taken in _substitutions(sides[0], state.unused):
            tokens = [t for word in postfix(words) for t in _expanded(word, state.unused)]
            used = (*state.used, *(state.unused[index].value for index in taken))
            try:
                if decimal := next((token for token in tokens if "." in token), None):
                    raise Wrong("unknown-number", number=decimal)
                self._vet(tokens)
                made = _Made(tokens, _value(tokens))
            except Wrong as wrong:
                blamed = [str(wrong.details["number"])] if "number" in wrong.details else words
                again = wrong.reason in {"unknown-number", "not-allowed"} and _reused(blamed, used)
                yield Wrong("reused-result", number=again) if again else wrong
                continue
            unused = (m for index, m in enumerate(state.unused) if index not in taken)
            yield from self._rest(at, sides, _State((*unused, made), used))

    def _rest(self, at: int, sides: Line, state: _State) -> Iterator[list[Words] | Wrong]:
        """The next side says the same again, or runs on from it, as in `9-4=5*2=10`."""
        value, (work, *rest) = state.unused[-1].value, sides
        if not rest:
            yield from self.line(at + 1, state)
            return
        agrees, runs_on = _agrees(rest[0], value), _starts_with(rest[0], value)
        if agrees:
            yield from self._rest(at, [work, *rest[1:]], state)
        if runs_on:
            yield from self._step(at, rest, state)
        if not agrees and not runs_on:
            facts = {"work": _text(work), "value": str(value), "said": _text(rest[0])}
            yield Wrong("wrong-step", step=at + 1, **facts)

    @staticmethod
    def _runs_on(sides: Line) -> bool:
        try:
            return len(sides[0]) > 1 and _starts_with(sides[1], _value(postfix(sides[0])))
        except Wrong:
            return False


def _substitutions(
    words: Words, results: tuple[_Made, ...], at: int = 0, taken: tuple[int, ...] = ()
) -> Iterator[tuple[Words, tuple[int, ...]]]:
    """The words with earlier results marked in them, as `0#` and an index, in every way."""
    if at == len(words):
        yield words, taken
        return
    for index, made in reversed(list(enumerate(results))):
        if index not in taken and (size := _spelling(words, at, made.value)):
            marked = [*words[:at], f"0#{index}", *words[at + size :]]
            yield from _substitutions(marked, results, at + 1, (*taken, index))
    yield from _substitutions(words, results, at + 1, taken)


def _spelling(words: Words, at: int, value: Fraction) -> int:
    """How many words, from this one on, spell the value: 0 if they do not."""
    if value < 0:
        is_sign = words[at] == "-" and (not at or words[at - 1] in "+-*/(") and words[at + 1 :]
        size = _spelling(words, at + 1, -value) if is_sign else 0
        return size and size + 1
    if not is_number(words[at]):
        return 0
    if _agrees(words[at : at + 1], value):
        return 1
    fraction = words[at : at + 3]
    is_fraction = value.denominator > 1 and re.fullmatch(r"\d+/\d+", "".join(fraction))
    return 3 if is_fraction and _agrees(fraction, value) else 0


def _starts_with(side: Words, value: Fraction) -> bool:
    return 0 < _spelling(side, 0, value) < len(side)


def _agrees(side: Words, value: Fraction) -> bool:
    try:
        gap = abs(_value(postfix(side)) - value)
    except Wrong:
        return False
    return gap <= (abs(value) * _ROUNDING if "." in "".join(side) else 0)


def _expanded(word: str, results: tuple[_Made, ...]) -> Words:
    return results[int(word[2:])].tokens if word.startswith("0#") else [word]


def _reused(words: Words, used: tuple[Fraction, ...]) -> str:
    return next(
        (word for word in words if _BARE.fullmatch(word) and any(_agrees([word], u) for u in used)),
        "",
    )


def _whole(tokens: Words) -> Words:
    if decimal := next((token for token in tokens if "." in token), None):
        raise BadInput("not-whole", text=excerpt(decimal))
    return tokens


def _value(tokens: Words) -> Fraction:
    stack: list[Expression] = []
    for token in tokens:
        if is_number(token):
            stack.append(Expression("", (), Fraction(token).as_integer_ratio(), ()))
        else:
            count = 1 if token in UNARY else 2
            stack[-count:] = [apply(token, *stack[-count:])]
    return stack[0].value


def _text(words: Words) -> str:
    return re.sub(r"frac(\([^()]*\))", r"\1/", "".join(words))
