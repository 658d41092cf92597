"""A board in play on the page. The page's scripts fit it to the screen and take the moves."""

from bot.drawing.matches import as_button, stick, vacancy
from bot.drawing.scene import GOLD, Graphic, Stroke
from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.keypad import LONGEST_HISTORY, MOVE
from bot.puzzles.matchstick import text
from bot.puzzles.matchstick.hints import Marks
from bot.puzzles.matchstick.layout import EQUALS_GAP, Layout
from bot.puzzles.notation import pretty
from bot.puzzles.protocol import Values
from solver.sticks import Puzzle, Rules, Spot
from solver.sticks.answers import Place
from solver.sticks.board import LEANS_ON, TURN, Board
from solver.sticks.shapes import readings, slots


def values(say: Words, board: Board) -> Values:
    puzzle, notice = board.puzzle, ""
    if board.moved > puzzle.count:
        notice = say("web.too-many-moves")
    elif board.moved == puzzle.count and not board.equation:
        notice = say("web.unreadable")
    taps = (board.without_detours if len(board.moves) > LONGEST_HISTORY else board).code
    return {
        "start": list(map(board.spot_code, Board(puzzle).sticks)),
        "action": puzzle.action,
        "count": puzzle.count,
        "moved": board.moved,
        "reads": pretty(board.reads),
        "notice": notice,
        "taps": taps,
        "undone": taps[:-MOVE],
        "turned": board.turned,
        "turning": taps + TURN if board.can_turn and not board.turned else None,
    }


def drawn(language: str, board: Board, lit: Marks) -> Values:
    """Each stick and each slot is a button. The script hides the slots that are not on offer."""
    say, puzzle = Words(language), board.puzzle
    layout = Layout(puzzle, board.sticks, board.symbols)
    spots = {
        place: [Spot(place.cell, slot, place.gap) for slot in board.slots_of(place)]
        for place in board.places
    }

    def button(graphic: Graphic, role: str, spot: Spot) -> Graphic:
        label = text.spot(say, puzzle.equation, spot)
        return as_button(graphic, role, board.spot_code(spot), label, spot in lit.spots)

    def gap(place: Place) -> Graphic:
        half = layout.row_height / 2 - 50
        marks = {
            "class": "gap hinted" if place in lit.gaps else "gap",
            "data-place": board.spot_code(spots[place][0])[0],
        }
        glow = Stroke(((0, -half), (0, half)), 26, GOLD, 0)
        return Graphic((glow,), *layout.middle(place), data=tuple(marks.items()))

    graphics = [gap(place) for place in spots if place.gap]
    graphics += [button(vacancy(layout.pose(s)), "slot", s) for row in spots.values() for s in row]
    graphics += [button(stick(layout.pose(spot)), "stick", spot) for spot in board.sticks]
    row = {
        "symbols": puzzle.equation,
        "isRoman": layout.is_roman,
        "isOpen": puzzle.rules == Rules.OPEN,
        "poses": layout.slots,
        "equalsGap": EQUALS_GAP,
        "leansOn": LEANS_ON,
        "kinds": {
            symbol: _kind(puzzle, symbol) for symbol in dict.fromkeys(map(board.symbol_at, spots))
        },
    }
    return {"picture": svg(layout.scene(graphics), say("alt.touch"), role="group"), "row": row}


def _kind(puzzle: Puzzle, symbol: str) -> Values:
    """The slots of a place that held this symbol, in the order of their codes, and its readings."""
    found = [
        {"shape": sorted(shape), "text": reads, "isTrick": bool(trick)}
        for shape, reads, trick in readings(symbol, puzzle.seven, puzzle.genre)
    ]
    return {"slots": slots(symbol, puzzle.genre), "readings": found}
