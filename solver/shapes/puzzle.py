"""A figure of sticks, the change asked for, and the shapes to make."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Self

from solver.normalise import excerpt
from solver.results import BadInput
from solver.shapes.lattice import Edge, Edges, Lattice, Outline, at_origin, bounds, shifted
from solver.shapes.table import Table, table_for
from solver.tasks import Action, Change

MAX_ACROSS = 6  # sticks, and rows
MAX_STICKS = {Action.MOVE: 8, Action.ADD: 8, Action.REMOVE: 12}
MAX_TO_LEAVE_NONE = 40  # sticks removed, which is enough for the fullest board
MAX_SHAPES = 99


@dataclass(frozen=True)
class Puzzle(Change):
    """Change exactly `count` sticks, to leave `make` shapes with every stick on one.

    If `equal`, all the shapes that the figure then has are of one size. If `make` is 0, sticks
    may be loose.
    """

    sticks: Edges
    make: int
    count: int = 1
    action: Action = Action.MOVE
    equal: bool = False

    lattice: ClassVar[Lattice]
    code_prefix: ClassVar[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "sticks", as_a_board(self.lattice, frozenset(self.sticks)))
        if self.action not in MAX_STICKS:
            known = ", ".join(Action)
            raise BadInput("bad-choice", name="action", text=excerpt(self.action), known=known)
        if not 1 <= self.count <= self.most_sticks:
            raise BadInput("bad-count", limit=self.most_sticks)
        if not 0 <= self.make <= MAX_SHAPES:
            raise BadInput("bad-make", limit=MAX_SHAPES)

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, which is large."""
        return {name: getattr(self, name) for name in self.__match_args__}

    @cached_property
    def size(self) -> tuple[int, int]:
        return bounds(self.sticks)[1]

    @property
    def most_sticks(self) -> int:
        leaves_none = not self.make and self.action == Action.REMOVE
        return MAX_TO_LEAVE_NONE if leaves_none else MAX_STICKS[self.action]

    @cached_property
    def table(self) -> Table:
        return table_for(self.lattice, self.sticks)

    @cached_property
    def within_reach(self) -> dict[int, Outline]:
        """The shapes that the sticks to lay could finish, by their bits."""
        empty, laid = ~self.table.bits(self.sticks), self.laid
        return {s: o for s, o in self.table.shapes.items() if (s & empty).bit_count() <= laid}

    @property
    def outlines(self) -> list[Outline]:
        return list(self.within_reach.values())

    @cached_property
    def places(self) -> list[Edge]:
        """The sticks, and then the places on offer. Players number them from 1.

        Those are the useful ones, and so as not to give them away, all round the figure.
        """
        table, offered = self.table, 0
        start = table.bits(self.sticks)
        for shape, outline in table.shapes.items() if self.laid else ():
            if shape in self.within_reach or (outline.size == 1 and shape & start):
                offered |= shape
        if self.laid and not self.make:  # a loose stick may lie anywhere
            offered = table.bits(table.edges)
        return [*table.edges_in(start), *table.edges_in(offered & ~start)]

    def shapes_in(self, sticks: Edges) -> list[Outline]:
        return self.table.whole(sticks)

    @cached_property
    def code(self) -> str:
        """The text form that is stored, such as `2x2.fff;r2k3`: a bit for each edge of its box."""
        phase = self.lattice.phase(min(self.sticks)[0])
        width, height = self.size[0] + phase, self.size[1]
        bits = sum(
            map(_grid(self.lattice, width, height).__getitem__, shifted(self.sticks, phase, 0))
        )
        task = f"{self.action[0]}{self.count}k{self.make}{'e' * self.equal}"
        return f"{self.code_prefix}{width}x{height}.{bits:x};{task}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        form = r"(1[0-3]|\d)x(\d)\.([\da-f]{1,32});([mar])(\d\d?)k(\d\d?)(e?)"
        if not (match := re.fullmatch(cls.code_prefix + form, code, re.ASCII)):
            raise BadInput("bad-code")
        grid, bits = _grid(cls.lattice, int(match[1]), int(match[2])), int(match[3], 16)
        sticks = frozenset(edge for edge, bit in grid.items() if bits & bit)
        action = next(action for action in Action if action[0] == match[4])
        return cls(sticks, int(match[6]), int(match[5]), action, bool(match[7]))


def as_a_board(lattice: Lattice, sticks: Edges) -> Edges:
    """At the origin. What is too large, or off the lattice, is refused."""
    if not sticks:
        raise BadInput("bad-figure")
    width, height = bounds(sticks := at_origin(sticks))[1]
    if max(width / lattice.span, height) > MAX_ACROSS:
        raise BadInput("figure-too-large", limit=MAX_ACROSS)
    phase = lattice.phase(min(sticks)[0])
    if not sticks.issubset(_every_place(lattice, phase)):
        raise BadInput("off-lattice")
    return sticks


@cache
def _every_place(lattice: Lattice, phase: int) -> Edges:
    return frozenset(lattice.edges((0, 0), (MAX_ACROSS * lattice.span, MAX_ACROSS), phase))


@cache
def _grid(lattice: Lattice, width: int, height: int) -> dict[Edge, int]:
    edges = lattice.edges((0, 0), (width or 1, height or 1), 0)
    return {edge: 1 << at for at, edge in enumerate(edges)}
