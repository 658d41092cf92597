"""Hints that lead to an answer, from the board as a player has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.hinting import MAX_HINTS
from solver.results import Hint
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

    @property
    def size(self) -> int:
        return max(len(self.taken), len(self.laid))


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


def turnings_in(hint: Hint) -> Sequence[Turning]:
    return tuple(hint.details.get("turnings", ()))


def history(board: Board) -> list[Board]:
    return [Board(board.puzzle, board.moves[:end]) for end in range(len(board.moves) + 1)]


@dataclass(frozen=True)
class Guide:
    """Three hints cover every move. The second also names any trick."""

    solutions: Sequence[Answer]

    def way(self, board: Board, told: Sequence[Hint], last: Answer | None) -> Answer | None:
        puzzle, moved = board.puzzle, _moved(board)
        if last and moved <= _spots(last):
            return last
        for solution in self.solutions:
            route = routes(puzzle, solution.equation, moved).get(cost(puzzle.taken, puzzle.laid))
            is_as_plain = route and len(route.tricks) <= len(solution.tricks)
            if route and is_as_plain and all(_is_true(hint, route) for hint in told):
                return route
        return None

    def next_hint(self, way: Answer, board: Board, told: Sequence[Hint]) -> Hint | None:
        left, settled = _left_to_do(board, way), {t.place for h in told for t in turnings_in(h)}
        if not (untold := [turning for turning in left if turning.place not in settled]):
            return None
        is_begun = untold[0].place in {spot.place for spot in _moved(board)}
        at = MAX_HINTS if any(hint.about == "last" for hint in told) else len(told)
        about, details = _rung(at, untold, is_alone=len(left) == 1, is_begun=is_begun)
        tricks = {"tricks": way.tricks} if len(told) == 1 else {}
        return Hint(about, details | tricks | {"changed": set(way.changes)})

    def restated(self, told: Sequence[Hint], way: Answer, board: Board) -> list[Hint]:
        left = {turning.place: turning for turning in _left_to_do(board, way)}
        found, coming = [], list[str]()  # the symbols that the hints so far make or unmake
        for hint in told:
            about, facts = _remains_of(hint, left, _moved(board))
            tricks = hint.details.get("tricks", ())
            if about == "begun" and len(told) > 1:  # the later ones say more
                facts = {}
            if facts or tricks:
                setting = {"board": board, "coming": tuple(coming), "tricks": tricks}
                found.append(Hint(about if facts else "trick", facts | setting))
            for turning in facts.get("turnings", ()):
                coming += turning.text, board.text(turning.place)
        return found

    def holds(self, board: Board, other: Board) -> bool:
        return _moved(board) >= _moved(other)


def _moved(board: Board) -> set[Spot]:
    return set(board.sticks) ^ set(Board(board.puzzle).sticks)


def _spots(way: Answer) -> set[Spot]:
    return {spot for move in way.moves for spot in move if spot}


def _left_to_do(board: Board, way: Answer) -> list[Turning]:
    """The smallest change comes last."""
    moved = _moved(board)

    def spots(place: Place, slots: tuple[str, ...]) -> tuple[Spot, ...]:
        return tuple(spot for s in slots if (spot := Spot(place.cell, s, place.gap)) not in moved)

    turnings = (
        Turning(place, candidate.text, spots(place, candidate.taken), spots(place, candidate.laid))
        for place, candidate in way.changes.items()
    )
    return sorted((t for t in turnings if t.size), key=lambda t: (-t.size, not t.taken))


def _rung(
    at: int, untold: list[Turning], *, is_alone: bool, is_begun: bool
) -> tuple[str, dict[str, Any]]:
    """The last change is the player's to finish, if it is one step and no hint has led up to it."""
    *first, last = untold
    if is_alone and at == 0:
        return "only", {"place": last.place}
    if is_alone and at == 1:
        return "take" if last.taken else "lay", {"spot": (last.taken or last.laid)[0]}
    if at == 0 and len(first) == 1 and not is_begun:
        return "look", {"place": first[0].place}
    if first and at < 2:
        return "becomes", {"turnings": first if at else first[: len(first) // 2 or 1]}
    if not first and not is_alone and last.size == 1 and at < MAX_HINTS:
        return "last", {"turnings": untold}
    return "becomes", {"turnings": untold}


def _is_true(hint: Hint, way: Answer) -> bool:
    facts, changes = hint.details, way.changes
    if facts.get("tricks", way.tricks) != way.tricks:
        return False
    match hint.about:
        case "only":
            return bool(facts["changed"] == changes.keys())
        case "look":
            return facts["place"] in changes
        case "take" | "lay":
            return facts["spot"] in _spots(way)
        case "last":
            return facts["turnings"][0].place in changes
    texts = {(place, candidate.text) for place, candidate in changes.items()}
    return all((turning.place, turning.text) in texts for turning in facts["turnings"])


def _remains_of(
    hint: Hint, left: dict[Place, Turning], moved: set[Spot]
) -> tuple[str, dict[str, Any]]:
    """No facts, once it has been obeyed."""
    about, facts = hint.about, hint.details
    if "spot" in facts:
        return about, {} if facts["spot"] in moved else {"spot": facts["spot"]}
    if "place" in facts:
        place = facts["place"]
        if about == "only" and left.keys() == {place}:
            return about, {"place": place}
        # It cannot wait for the right change, or its going would tell the player which that is.
        is_begun = place in {spot.place for spot in moved}
        return "begun" if is_begun else "look", {"place": place}
    if not (turnings := [left[told.place] for told in turnings_in(hint) if told.place in left]):
        return about, {}
    return about if turnings[0].size == 1 else "becomes", {"turnings": turnings}
