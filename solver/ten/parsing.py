"""From a typed answer to its tokens in reverse Polish order."""

import re

from solver.normalise import excerpt, plain
from solver.results import BadInput
from solver.ten.operators import BINARY, UNARY
from solver.ten.reading import CARDS

MAX_DEPTH = 20

_TOKEN = re.compile(r"\d*\.\d+|\d+|\*\*|sqrt|neg|x(?![a-rt-z])|[^\W\d_]+|\S")
_RESULT = re.compile(r"-?\d+(?:です)?[!. ]*")
_ALIASES = {"x": "*", "**": "^", ":": "/", "√": "sqrt", "[": "(", "{": "(", "]": ")", "}": ")"}


def parse(typed: str) -> list[str]:
    """Accepts infix or reverse Polish, with or without `= 10` on either side."""
    sides = [side.strip() for side in plain(typed).rstrip(".").split("=") if side.strip()]
    if not sides:
        raise BadInput("empty-answer")
    text, *working = [side for side in sides if not _RESULT.fullmatch(side)] or sides[:1]
    if working:
        raise BadInput("one-expression")
    tokens = [_token(word) for word in _TOKEN.findall(text)]
    return tokens if _is_postfix(tokens) else _Infix(tokens).postfix()


def _token(word: str) -> str:
    word = _ALIASES.get(word) or str(CARDS.get(word, word))
    if re.fullmatch(r"[0-9]+", word):
        return str(int(word))
    if word in BINARY or word in UNARY or word in {"(", ")"}:
        return word
    raise BadInput("not-whole" if word[-1].isdigit() else "unexpected", text=excerpt(word))


def _is_postfix(tokens: list[str]) -> bool:
    depth = 0
    for token in tokens:
        depth += token.isdigit() - (token in BINARY)
        if depth < 1 or token in {"(", ")"}:
            return False
    return depth == 1


class _Infix:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0

    def postfix(self) -> list[str]:
        output = self._sum()
        if self._next == ")":
            raise BadInput("unopened-bracket")
        self._expect("")
        return output

    @property
    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        token = self._next
        if token not in wanted:
            return ""
        self._at += 1
        return token

    def _expect(self, token: str) -> None:
        if self._next != token:
            if not self._next:
                raise BadInput("unclosed-bracket")
            raise BadInput("missing-sign", text=excerpt(self._next))
        self._at += 1

    def _sum(self) -> list[str]:
        output = self._product()
        while sign := self._take("+", "-"):
            output += [*self._product(), sign]
        return output

    def _product(self) -> list[str]:
        output = self._signed()
        while sign := self._take("*", "/") or self._implied_times():
            output += [*self._signed(), sign]
        return output

    def _implied_times(self) -> str:
        after_bracket = self._tokens[self._at - 1] == ")" and self._next.isdigit()
        return "*" if after_bracket or self._next in {"(", "sqrt"} else ""

    def _signed(self) -> list[str]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadInput("too-deep", limit=MAX_DEPTH)
        if sign := self._take("+", "-"):
            output = self._signed() + (["neg"] if sign == "-" else [])
        else:
            output = self._atom()
            while self._take("!"):
                output.append("!")
            if self._take("^"):
                output += [*self._signed(), "^"]
        self._depth -= 1
        return output

    def _atom(self) -> list[str]:
        roots = []
        while self._take("sqrt"):
            roots.append("sqrt")
        if self._take("("):
            output = self._sum()
            self._expect(")")
        elif self._next.isdigit():
            output = [self._take(self._next)]
        else:
            raise BadInput("missing-number")
        return output + roots
