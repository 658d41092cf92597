"""A figure of sticks, the change asked for, and the squares to make."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Self

from solver.normalise import excerpt
from solver.results import BadInput
from solver.squares.lattice import (
    SQUARES,
    Edge,
    Edges,
    Outline,
    bounds,
    in_reading_order,
    of_cells,
    to_origin,
)
from solver.tasks import Action

MAX_CELLS = 5  # each way
MAX_STICKS = {Action.MOVE: 5, Action.ADD: 5, Action.REMOVE: 10}
MAX_SQUARES = 99


@dataclass(frozen=True)
class Puzzle:
    """Change exactly `count` sticks, to leave `make` squares with every stick on one.

    If `equal`, all the squares that the figure then has are of one size.
    """

    sticks: Edges
    make: int
    count: int = 1
    action: Action = Action.MOVE
    equal: bool = False

    def __post_init__(self) -> None:
        if not self.sticks:
            raise BadInput("bad-figure")
        object.__setattr__(self, "sticks", _at_origin(frozenset(self.sticks)))
        if max(self.size) > MAX_CELLS:
            raise BadInput("figure-too-large", limit=MAX_CELLS)
        if self.action not in MAX_STICKS:
            known = ", ".join(Action)
            raise BadInput("bad-choice", name="action", text=excerpt(self.action), known=known)
        if not 1 <= self.count <= MAX_STICKS[self.action]:
            raise BadInput("bad-count", limit=MAX_STICKS[self.action])
        if not 1 <= self.make <= MAX_SQUARES:
            raise BadInput("bad-make", limit=MAX_SQUARES)

    @cached_property
    def size(self) -> tuple[int, int]:
        return bounds(self.sticks)[1]

    @property
    def taken(self) -> int:
        return 0 if self.action == Action.ADD else self.count

    @property
    def laid(self) -> int:
        return 0 if self.action == Action.REMOVE else self.count

    @cached_property
    def outlines(self) -> list[Outline]:
        """The squares that the sticks to lay could finish, up to a cell outside the figure."""
        return [o for o in _around(*self.size) if len(o.edges - self.sticks) <= self.laid]

    @cached_property
    def places(self) -> list[Edge]:
        """The sticks, and then the places on offer. Players number them from 1.

        Those are the useful ones, and so as not to give them away, all round the figure.
        """
        beside = (
            o for o in _around(*self.size) if self.laid and o.size == 1 and o.edges & self.sticks
        )
        free = frozenset().union(*(o.edges for o in (*self.outlines, *beside))) - self.sticks
        return in_reading_order(self.sticks) + in_reading_order(free)

    def squares_in(self, sticks: Edges) -> list[Outline]:
        return [outline for outline in self.outlines if outline.edges <= sticks]

    @cached_property
    def code(self) -> str:
        """The text form that is stored, such as `2x2.fff;r2k3`: a bit for each edge of its box."""
        bits = sum(1 << at for at, edge in enumerate(_grid(*self.size)) if edge in self.sticks)
        task = f"{self.action[0]}{self.count}k{self.make}{'e' * self.equal}"
        return "{}x{}.{:x};{}".format(*self.size, bits, task)

    @classmethod
    def from_code(cls, code: str) -> Self:
        match = re.fullmatch(
            r"(\d)x(\d)\.([\da-f]{1,15});([mar])(\d\d?)k(\d\d?)(e?)", code, re.ASCII
        )
        if not match:
            raise BadInput("bad-code")
        grid, bits = _grid(int(match[1]), int(match[2])), int(match[3], 16)
        sticks = frozenset(edge for at, edge in enumerate(grid) if bits >> at & 1)
        action = next(action for action in Action if action[0] == match[4])
        return cls(sticks, int(match[6]), int(match[5]), action, bool(match[7]))


def _at_origin(sticks: Edges) -> Edges:
    return sticks if bounds(sticks)[0] == (0, 0) else to_origin(sticks)[0]


@cache
def _around(width: int, height: int) -> list[Outline]:
    return list(SQUARES.outlines((-1, -1), (width + 1, height + 1)))


@cache
def _grid(width: int, height: int) -> list[Edge]:
    return in_reading_order(of_cells(product(range(width or 1), range(height or 1))))
