"""A board's hints, in words."""

from collections.abc import Sequence

from bot.i18n.notation import pretty
from bot.i18n.words import Words
from bot.puzzles.matchstick import text
from solver import Hint
from solver.sticks.hinting import Turning


def hint_text(say: Words, hint: Hint) -> str:
    facts, row = hint.details, hint.details["board"].symbols
    if "turnings" in facts:
        said = say(
            "hint.becomes", changes=say.listed(_change(say, row, t) for t in facts["turnings"])
        )
    elif "turning" in facts:
        last = facts["turning"]
        how = "shift" if last.taken and last.laid else "loses" if last.taken else "gains"
        said = say(f"hint.last-{how}", place=text.place(say, row, last.place))
    elif "spot" in facts:
        said = say(f"hint.{hint.about}", spot=text.spot(say, row, facts["spot"]))
    else:
        said = say(f"hint.{hint.about}", place=text.place(say, row, facts["place"]))
    undo = say("hint.undo-moves", count=facts["undo"]) if facts.get("undo") else ""
    tricks = text.tricks(say, facts["board"].puzzle, facts.get("tricks", ()))
    return say.sentences(
        undo, tricks and say("hint.trick", tricks=tricks), said[0].upper() + said[1:]
    )


def _change(say: Words, row: Sequence[str], turning: Turning) -> str:
    place = text.place(say, row, turning.place)
    if not turning.text:
        return say("hint.goes", place=place)
    article = "an" if turning.text in {"8", "11", "=", "I", "X", "L"} else "a"
    symbol = say(f"spot.{article}", symbol=pretty(turning.text))
    if turning.place.gap:
        return say("hint.appears", place=place, symbol=symbol)
    if turning.text == row[turning.place.cell]:
        return say("hint.reshapes", place=place)
    return say("hint.turns", place=place, symbol=symbol)
