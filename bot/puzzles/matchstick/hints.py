"""A board's hints: their words, and what they mark on it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.i18n.words import Words
from bot.puzzles.matchstick import text
from bot.puzzles.notation import pretty
from solver import Hint
from solver.sticks.answers import Place, Spot
from solver.sticks.board import Board
from solver.sticks.hinting import Turning, turnings_in


class Marks(NamedTuple):
    spots: tuple[Spot, ...] = ()
    gaps: tuple[Place, ...] = ()


def marks(board: Board, hints: Sequence[Hint]) -> Marks:
    """A symbol is marked by all of its sticks, unless a hint names one of its slots."""
    spots = [hint.details["spot"] for hint in hints if "spot" in hint.details]
    places = [hint.details["place"] for hint in hints if "place" in hint.details]
    places += [turning.place for hint in hints for turning in turnings_in(hint)]
    narrowed = [spot.place for spot in spots]
    spots += [spot for spot in board.sticks if spot.place in set(places).difference(narrowed)]
    return Marks(tuple(spots), tuple(p for p in dict.fromkeys(places + narrowed) if p.gap))


def hint_text(say: Words, hint: Hint) -> str:
    if hint.about == "undo":
        return say("hint.undo-moves", count=hint.details["count"])
    tricks, said = text.tricks(say, hint.details["board"].puzzle, hint.details["tricks"]), ""
    if hint.about != "trick":
        said = _instruction(say, hint)
    return say.sentences(tricks and say("hint.trick", tricks=tricks), said[:1].upper() + said[1:])


def _instruction(say: Words, hint: Hint) -> str:
    facts, row = hint.details, hint.details["board"].symbols
    if "spot" in facts:
        return say(f"hint.{hint.about}", spot=text.spot(say, row, facts["spot"]))
    if "place" in facts:
        return say(f"hint.{hint.about}", place=text.place(say, row, facts["place"]))
    turnings, coming = turnings_in(hint), list(facts["coming"])
    if hint.about == "last":
        (last,) = turnings
        how = "shift" if last.taken and last.laid else "loses" if last.taken else "gains"
        return say(f"hint.last-{how}", place=_name(say, row, last.place, coming))
    changes = []
    for turning in turnings:
        changes.append(_change(say, row, turning, _name(say, row, turning.place, coming)))
        coming.append(turning.text)
    return say("hint.becomes", changes=say.listed(changes))


def _name(say: Words, row: Sequence[str], place: Place, coming: Sequence[str]) -> str:
    """A reader who works in their head may by now have one more, or one fewer, of that symbol."""
    name, symbol = text.place(say, row, place), "".join(row[place.cell :][:1])
    return say("hint.present", place=name) if symbol and symbol in coming else name


def _change(say: Words, row: Sequence[str], turning: Turning, place: str) -> str:
    if not turning.text:
        return say("hint.goes", place=place)
    article = "an" if turning.text in {"8", "11", "=", "I", "X", "L"} else "a"
    symbol = say(f"spot.{article}", symbol=pretty(turning.text))
    if turning.place.gap:
        return say("hint.appears", place=place, symbol=symbol)
    if turning.text == row[turning.place.cell]:
        return say("hint.reshapes", place=place)
    return say("hint.turns", place=place, symbol=symbol)
