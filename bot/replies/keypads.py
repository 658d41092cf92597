"""Playing on buttons. A keypad is a pure function of the puzzle and the taps so far."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from bot.pictures.boards import touch_scene
from bot.replies.drawing import Picture, still
from bot.text import notation
from bot.text.words import Words
from solver import BadInput, sticks, ten
from solver.arithmetic import BASIC
from solver.sticks.board import Board
from solver.ten.tiles import tiles


class Key(NamedTuple):
    label: str
    taps: str  # once it is pressed
    enabled: bool = True
    chosen: bool = False


@dataclass(frozen=True)
class BoardDrawing:
    """A job for a worker."""

    board: Board
    numbered: tuple[sticks.Spot, ...]
    held: sticks.Spot | None

    def __call__(self) -> Picture:
        return still(touch_scene, self.board, self.numbered, self.held)


class Keypad(NamedTuple):
    """Once the taps have made an `answer`, there is no prompt and no key."""

    progress: list[str]
    undone: str
    prompt: str = ""
    keys: tuple[list[Key], ...] = ()
    answer: str | None = None
    draw: Callable[[], Picture] | None = None


def hand_keypad(say: Words, puzzle: ten.Puzzle, taps: str) -> Keypad:
    """A merge is three taps: number, sign, number."""
    done, begun = _split(taps, 3)
    if not re.fullmatch(r"([0-8][-+*/]?)?", begun):
        raise BadInput("bad-code")
    row = tiles(puzzle, done)
    steps = [notation.step(step) for tile in row for step in tile.steps()]
    undone = taps[:-1] if begun else done[:-3]
    if len(row) == 1:
        return Keypad(steps, undone, answer=str(row[0]))
    numbers = []
    for at, tile in enumerate(row):
        chosen = begun[:1] == str(at)
        after = done if chosen else f"{taps if len(begun) == 2 else done}{at}"
        by_zero = begun[1:] == "/" and not tile.value and not chosen
        numbers.append(Key(notation.value(tile.value), after, not by_zero, chosen))
    signs = [
        Key(notation.pretty(s), f"{done}{begun[:1]}{s}", bool(begun), begun[1:] == s) for s in BASIC
    ]
    prompt = say(("touch.number", "touch.sign", "touch.other-number")[len(begun)])
    return Keypad(steps, undone, prompt, (numbers, signs))


def board_keypad(say: Words, puzzle: sticks.Puzzle, taps: str) -> Keypad:
    """A move is four taps: a symbol, its stick, a symbol again, and a place in that one."""
    done, begun = _split(taps, 4)
    board = Board.from_code(puzzle, done)
    held = board.spot(begun[:2]) if len(begun) >= 2 else None
    used = {spot for move in board.moves for spot in move}
    offered = [spot for spot in (board.vacancies if held else board.sticks) if spot not in used]
    numbered = tuple(s for s in offered if len(begun) % 2 and board.spot_code(s)[0] == begun[-1])
    draw, undone = BoardDrawing(board, numbered, held), taps[:-1] if begun else done[:-4]
    if board.moved == puzzle.count:
        shown = notation.pretty(board.equation) if board.equation else say("touch.unreadable")
        return Keypad([shown], undone, answer=board.equation, draw=draw)
    keys = [
        Key(f"{number} · {say(f'slot.{spot.slot}')}", taps + board.spot_code(spot)[1])
        for number, spot in enumerate(numbered, 1)
    ] or [
        Key(
            f"{letter} · {notation.pretty(symbol)}",
            taps + letter.lower(),
            any(s.cell == cell for s in offered),
        )
        for cell, (letter, symbol) in enumerate(zip(ascii_uppercase, board.symbols, strict=False))
    ]
    prompt = say(("touch.symbol", "touch.stick", "touch.other-symbol", "touch.place")[len(begun)])
    progress = say("touch.moved", moved=board.moved, total=puzzle.count)
    return Keypad([progress] if board.moved else [], undone, prompt, (keys,), draw=draw)


def _split(taps: str, size: int) -> tuple[str, str]:
    cut = len(taps) - len(taps) % size
    return taps[:cut], taps[cut:]
