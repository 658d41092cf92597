"""A board in a player's hands: sticks in slots, whether or not they read as anything yet."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import starmap, zip_longest
from string import ascii_lowercase, ascii_uppercase
from typing import Self

from solver.results import BadInput
from solver.sticks.answers import Move, Place, Spot
from solver.sticks.puzzle import Puzzle
from solver.sticks.shapes import EMPTY, Genre, Shape, readings, shapes, slots, upside_down
from solver.sticks.truth import is_true
from solver.tasks import NOWHERE, Action

TURN = "turn"  # at the end of a code

# A slot is offered only once the one that it leans on is filled.
LEANS_ON = {"upper": "level", "slant": "upright", "foot": "upright", "arm": "falling"}
LEANS_ON |= {"second": "upright", "third": "second"}


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    moves: tuple[Move, ...] = ()
    turned: bool = False

    @classmethod
    def from_code(cls, puzzle: Puzzle, code: str) -> Self:
        """Replay moves written by `spot_code`, source then destination, refusing illegal ones."""
        if not (
            parts := re.fullmatch(
                rf"((?:(?:[a-xA-Y][0-6]|{NOWHERE}){{2}}){{0,150}})({TURN})?", code
            )
        ):
            raise BadInput("bad-code")
        board = cls(puzzle)
        for start, end in re.findall("(..)(..)", parts[1]):
            board = board._after(board.spot(start), board.spot(end))
        return replace(board, turned=bool(parts[2]) or board._is_true_only_when_turned)

    @property
    def code(self) -> str:
        moves = "".join(self.spot_code(spot) for move in self.moves for spot in move)
        is_turned_by_hand = (
            self.turned and not replace(self, turned=False)._is_true_only_when_turned
        )
        return moves + TURN * is_turned_by_hand

    @property
    def without_detours(self) -> Self:
        start, now = _laid_out(self.puzzle), self.sticks
        # Backwards, since the upper bar of an = must go before the one that it leans on.
        taken, laid = (
            [s for s in reversed(start) if s not in now],
            [s for s in now if s not in start],
        )
        return replace(self, moves=tuple(starmap(Move, zip_longest(taken, laid))))

    def spot(self, code: str) -> Spot | None:
        if code == NOWHERE:
            return None
        try:
            place = Place(ascii_lowercase.index(code[0].lower()), code[0].isupper())
            if place not in self.places:
                raise BadInput("bad-code")
            return Spot(place.cell, self.slots_of(place)[int(code[1])], place.gap)
        except (IndexError, ValueError):
            raise BadInput("bad-code") from None

    def spot_code(self, spot: Spot | None) -> str:
        if not spot:
            return NOWHERE
        letter = (ascii_uppercase if spot.gap else ascii_lowercase)[spot.cell]
        return f"{letter}{self.slots_of(spot.place).index(spot.slot)}"

    @cached_property
    def places(self) -> list[Place]:
        cells = range(len(self.puzzle.equation) + 1)
        return [Place(cell, gap) for cell in cells for gap in (True, False)][:-1]

    @cached_property
    def sticks(self) -> list[Spot]:
        row = list(_laid_out(self.puzzle))
        for source, destination in self.moves:
            row = [spot for spot in row if spot != source] + ([destination] if destination else [])
        return row

    @cached_property
    def vacancies(self) -> list[Spot]:
        """The empty slots to offer a player: those of some symbol that is within reach."""
        found, puzzle = [], self.puzzle
        for place in self.places:
            held = self.shape(place)
            for slot in _within_reach(
                self.symbol_at(place), puzzle.seven, puzzle.genre, puzzle.laid
            ):
                if slot not in held and (slot not in LEANS_ON or LEANS_ON[slot] in held):
                    found.append(Spot(place.cell, slot, place.gap))
        return found

    @cached_property
    def moved(self) -> int:
        """A stick that is put back, or moved again, does not count twice."""
        start, now = set(_laid_out(self.puzzle)), set(self.sticks)
        return max(len(start - now), len(now - start))

    def symbol_at(self, place: Place) -> str:
        """What the puzzle has there. A gap has nothing."""
        return "" if place.gap else self.puzzle.equation[place.cell]

    def slots_of(self, place: Place) -> tuple[str, ...]:
        """In the order of their codes."""
        return slots(self.symbol_at(place), self.puzzle.genre)

    def shape(self, place: Place) -> Shape:
        return self._shapes.get(place, EMPTY)

    def text(self, place: Place) -> str:
        """What it reads as under open rules, the right way up, or `?`."""
        known, shape = (
            readings(self.symbol_at(place), self.puzzle.seven, self.puzzle.genre),
            self.shape(place),
        )
        return next((reading.text for reading in known if reading.shape == shape), "?")

    @property
    def symbols(self) -> list[str]:
        return [self.text(place) for place in self.places if not place.gap]

    @cached_property
    def reads(self) -> str:
        text = "".join(map(self.text, self.places))
        return "".join(upside_down(symbol) or "?" for symbol in text[::-1]) if self.turned else text

    @property
    def equation(self) -> str | None:
        """None while a place reads as nothing known, or the `=` is gone."""
        is_whole = self.reads if self.puzzle.goal else "=" in self.reads
        return self.reads if is_whole and "?" not in self.reads else None

    @property
    def can_turn(self) -> bool:
        return self.moved == self.puzzle.count and bool(replace(self, turned=True).equation)

    @cached_property
    def _shapes(self) -> dict[tuple[int, bool], Shape]:
        found: dict[tuple[int, bool], Shape] = {}
        for cell, slot, gap in self.sticks:
            found[cell, gap] = found.get((cell, gap), EMPTY) | {slot}
        return found

    @property
    def _is_true_only_when_turned(self) -> bool:
        if self.puzzle.goal or not self.can_turn:
            return False
        return is_true(replace(self, turned=True).reads) and not is_true(self.reads)

    def _after(self, source: Spot | None, destination: Spot | None) -> Self:
        if (
            source
            and source.slot == "level"
            and (bar := source._replace(slot="upper")) in self.sticks
        ):
            source = bar  # whichever bar of an = goes, a minus is left
        action = self.puzzle.action
        is_spare = action == Action.ADD and not source
        may_take = source in self.sticks and not (
            action == Action.ADD and source in _laid_out(self.puzzle)
        )
        may_lay = bool(destination) != (action == Action.REMOVE) and destination not in self.sticks
        if not ((is_spare or may_take) and may_lay):
            raise BadInput("bad-code")
        return replace(self, moves=(*self.moves, Move(source, destination)))


@lru_cache(maxsize=64)
def _laid_out(puzzle: Puzzle) -> tuple[Spot, ...]:
    shape = shapes(puzzle.seven)
    return tuple(
        Spot(cell, slot)
        for cell, symbol in enumerate(puzzle.equation)
        for slot in slots(symbol, puzzle.genre)
        if slot in shape[symbol]
    )


@cache
def _within_reach(symbol: str, seven: int, genre: Genre, laid: int) -> tuple[str, ...]:
    start = shapes(seven).get(symbol, EMPTY)
    near = (r.shape for r in readings(symbol, seven, genre) if len(r.shape - start) <= laid)
    useful = EMPTY.union(*near)
    return tuple(slot for slot in slots(symbol, genre) if slot in useful or symbol.isdigit())
