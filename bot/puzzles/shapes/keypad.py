"""A figure in play. A move is two taps: the number of a stick, and that of a place, in hex."""

import math
import re
from itertools import zip_longest
from typing import NamedTuple

from bot.i18n.words import Words
from bot.puzzles.keypad import MOVE, VIEW, Key, Keypad, moves_in
from solver import BadInput
from solver.shapes.checking import number_of, written
from solver.shapes.lattice import Edge, Edges
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution
from solver.tasks import NOWHERE, Action

MOST_MOVES = 12  # that a button's id has room for

_ALL_AT_ONCE, _PAGE, _TABS = 20, 15, 5  # keys


class Figure(NamedTuple):
    puzzle: Puzzle
    history: tuple[Edges, ...]  # the sticks after each move
    held: Edge | None

    @property
    def sticks(self) -> Edges:
        return self.history[-1] if self.history else self.puzzle.sticks

    @property
    def changes(self) -> Solution:
        start, places = self.puzzle.sticks, self.puzzle.places
        changed = [edge for edge in places if (edge in start) != (edge in self.sticks)]
        taken = tuple(edge for edge in changed if edge in start)
        return Solution(taken, tuple(changed[len(taken) :]))

    @property
    def moved(self) -> int:
        return max(map(len, self.changes))

    @property
    def is_laying(self) -> bool:
        return bool(self.held) or self.puzzle.action == Action.ADD

    @property
    def choices(self) -> list[Edge]:
        """What has a key now: the puzzle's sticks, or its places."""
        return [e for e in self.puzzle.places if (e in self.puzzle.sticks) != self.is_laying]

    def allows(self, choice: Edge) -> bool:
        return (choice in self.sticks) != self.is_laying


def code_of(puzzle: Puzzle, edge: Edge | None) -> str:
    return f"{puzzle.places.index(edge):02x}" if edge else NOWHERE


def taps_for(puzzle: Puzzle, changes: Solution) -> str:
    return "".join(code_of(puzzle, edge) for move in zip_longest(*changes) for edge in move)


def after(puzzle: Puzzle, taps: str) -> Figure:
    done, begun = moves_in(taps)
    edges = {code_of(puzzle, edge): edge for edge in [*puzzle.places, None]}
    codes = re.findall("..?", done + begun)
    if not set(codes) <= edges.keys():
        raise BadInput("bad-code")
    history, sticks = [], puzzle.sticks
    for source, place in zip(map(edges.get, codes[::2]), map(edges.get, codes[1::2]), strict=False):
        may_take = (
            source in sticks - puzzle.sticks or not source
            if puzzle.action == Action.ADD
            else source in sticks
        )
        if not may_take or place in sticks or bool(place) == (puzzle.action == Action.REMOVE):
            raise BadInput("bad-code")
        sticks = sticks.difference([source]).union([place] if place else [])
        history.append(sticks)
    return Figure(puzzle, tuple(history), edges.get(begun))


def tapped(puzzle: Puzzle, taps: str) -> str | None:
    figure = after(puzzle, taps)
    return written(puzzle, figure.changes) if figure.moved == puzzle.count else None


def keypad(say: Words, puzzle: Puzzle, taps: str) -> Keypad:
    figure, (done, begun) = after(puzzle, taps), moves_in(taps)
    undone = done if begun else done[:-MOVE]
    if figure.moved >= puzzle.count:
        return Keypad([], undone)
    before = NOWHERE if puzzle.action == Action.ADD else begun
    behind = NOWHERE if puzzle.action == Action.REMOVE else ""
    keys = [
        Key(
            str(number_of(puzzle, edge)),
            done + before + code_of(puzzle, edge) + behind,
            figure.allows(edge),
        )
        for edge in figure.choices
    ]
    progress = say(f"touch.so-far-{puzzle.action}", moved=figure.moved, total=puzzle.count)
    prompt = say("touch.place" if figure.is_laying else "touch.stick")
    rows = _paged(keys, done + begun, taps.partition(VIEW)[2])
    return Keypad([progress] if figure.moved else [], undone, prompt, rows)


def _paged(keys: list[Key], taps: str, view: str) -> tuple[list[Key], ...]:
    """One row of tabs, whose outermost stand for all the pages beyond them too."""
    if len(keys) <= _ALL_AT_ONCE:
        return (keys,)
    size = math.ceil(len(keys) / math.ceil(len(keys) / _PAGE))
    pages = [keys[start : start + size] for start in range(0, len(keys), size)]
    shown = next((at for at in range(len(pages)) if str(at) == view), 0)
    first = max(min(shown - _TABS // 2, len(pages) - _TABS), 0)
    near, tabs = range(len(pages))[first : first + _TABS], []
    for at in near:
        low = keys[0] if at == near[0] else pages[at][0]
        high = keys[-1] if at == near[-1] else pages[at][-1]
        tabs.append(Key(f"{low.label}–{high.label}", f"{taps}{VIEW}{at}", chosen=at == shown))
    return tabs, pages[shown]
