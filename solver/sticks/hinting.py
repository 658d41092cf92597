"""Hints that lead to an answer, from the board as a player has it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.results import Details, Hint
from solver.sticks.answers import Answer, Place, Spot
from solver.sticks.board import Board
from solver.sticks.places import cost
from solver.sticks.routes import routes


class Turning(NamedTuple):
    """A place, the text that it is to read as, and the sticks that it has yet to lose and gain."""

    place: Place
    text: str
    taken: tuple[Spot, ...]
    laid: tuple[Spot, ...]


def hints(solution: Answer) -> list[Hint]:
    """A ladder to an answer's first move: which symbol loses a stick, which, and where it goes."""
    source, destination = solution.moves[0]
    ladder = []
    if source:
        ladder += [Hint("loses", {"spot": source}), Hint("take", {"spot": source})]
    elif destination:
        ladder += [Hint("gains", {"spot": destination})]
    if destination:
        ladder.append(Hint("lay", {"spot": destination}))
    return ladder


def hints_after(board: Board, solutions: Sequence[Answer]) -> list[Hint]:
    """Three hints that cover every move. The first says to undo any that lead to no answer."""
    for undone in range(len(board.moves) + 1):
        kept = Board(board.puzzle, board.moves[: len(board.moves) - undone])
        for found in solutions:
            if left := _left_to_do(kept, found):
                extras: list[Details] = [{"undo": undone}, {"tricks": found.tricks}, {}]
                return [
                    Hint(about, {"board": kept, **details, **extra})
                    for (about, details), extra in zip(_rungs(left), extras, strict=True)
                ]
    return []


def _left_to_do(board: Board, solution: Answer) -> list[Turning]:
    """Nothing, if a stick has been moved that no way to this answer moves."""
    puzzle, moved = board.puzzle, set(board.sticks) ^ set(Board(board.puzzle).sticks)
    route = routes(puzzle, solution.equation, moved).get(cost(puzzle.taken, puzzle.laid))
    if not route or len(route.tricks) > len(solution.tricks):
        return []

    def spots(place: Place, slots: tuple[str, ...]) -> tuple[Spot, ...]:
        return tuple(spot for s in slots if (spot := Spot(place.cell, s, place.gap)) not in moved)

    turnings = (
        Turning(place, option.text, spots(place, option.taken), spots(place, option.laid))
        for place, option in route.changes.items()
    )
    return [turning for turning in turnings if turning.taken or turning.laid]


def _rungs(left: list[Turning]) -> list[tuple[str, dict[str, object]]]:
    # The smallest change is kept for last, and is the player's to finish if it is one step.
    *first, last = sorted(left, key=lambda t: (-max(len(t.taken), len(t.laid)), not t.taken))
    if not first:
        return [
            ("only", {"place": last.place}),
            ("take" if last.taken else "lay", {"spot": (last.taken or last.laid)[0]}),
            ("becomes", {"turnings": [last]}),
        ]
    half = len(first) // 2
    is_one_step = max(len(last.taken), len(last.laid)) == 1
    return [
        ("becomes", {"turnings": first[:half]}) if half else ("look", {"place": first[0].place}),
        ("becomes", {"turnings": first[half:]}),
        ("last", {"turning": last}) if is_one_step else ("becomes", {"turnings": [last]}),
    ]
