"""A board on buttons. A move is four taps: a symbol, its stick, a symbol again, and a place."""

from string import ascii_uppercase
from typing import NamedTuple

from bot.drawing.scene import Scene
from bot.i18n.notation import pretty
from bot.i18n.words import Words
from bot.puzzles.keypad import Key, Keypad, split
from bot.puzzles.matchstick.pictures import touch_scene
from solver import sticks
from solver.sticks.board import Board

MOVE = 4


class _Touched(NamedTuple):
    board: Board
    held: sticks.Spot | None
    offered: list[sticks.Spot]
    numbered: list[sticks.Spot]  # those on offer in the symbol that was just picked


def tapped(puzzle: sticks.Puzzle, taps: str) -> str | None:
    board = _touched(puzzle, taps).board
    return board.equation if board.moved == puzzle.count else None


def scene(puzzle: sticks.Puzzle, taps: str) -> Scene:
    board, held, _, numbered = _touched(puzzle, taps)
    return touch_scene(board, numbered, held)


def keypad(say: Words, puzzle: sticks.Puzzle, taps: str) -> Keypad:
    (done, begun), (board, _, offered, numbered) = split(taps, MOVE), _touched(puzzle, taps)
    undone = taps[:-1] if begun else done[:-MOVE]
    if board.moved == puzzle.count:
        return Keypad(
            [pretty(board.equation) if board.equation else say("touch.unreadable")], undone
        )
    keys = [
        Key(f"{number} · {say(f'slot.{spot.slot}')}", taps + board.spot_code(spot)[1])
        for number, spot in enumerate(numbered, 1)
    ] or [
        Key(
            f"{letter} · {pretty(symbol)}",
            taps + letter.lower(),
            any(s.cell == cell for s in offered),
        )
        for cell, (letter, symbol) in enumerate(zip(ascii_uppercase, board.symbols, strict=False))
    ]
    prompt = say(("touch.symbol", "touch.stick", "touch.other-symbol", "touch.place")[len(begun)])
    progress = say("touch.moved", moved=board.moved, total=puzzle.count)
    return Keypad([progress] if board.moved else [], undone, prompt, (keys,))


def _touched(puzzle: sticks.Puzzle, taps: str) -> _Touched:
    done, begun = split(taps, MOVE)
    board = Board.from_code(puzzle, done)
    held = board.spot(begun[:2]) if len(begun) >= 2 else None
    used = {spot for move in board.moves for spot in move}
    offered = [spot for spot in (board.vacancies if held else board.sticks) if spot not in used]
    numbered = [s for s in offered if len(begun) % 2 and board.spot_code(s)[0] == begun[-1]]
    return _Touched(board, held, offered, numbered)
