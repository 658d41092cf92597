"""A board on buttons. A move is four taps: a symbol, its stick, a symbol again, and a place."""

from typing import NamedTuple

from bot.drawing.scene import Scene
from bot.i18n.words import Words
from bot.puzzles.keypad import MOVE, VIEW, Key, Keypad, moves_in
from bot.puzzles.matchstick.hints import Marks
from bot.puzzles.matchstick.pictures import cell_label, touch_scene
from bot.puzzles.notation import pretty
from solver import BadInput, sticks
from solver.sticks import Action, Genre, Spot
from solver.sticks.board import TURN, Board
from solver.tasks import NOWHERE

MOST_SYMBOLS = 12  # that there are labels and keys for


class _Touched(NamedTuple):
    board: Board
    done: str
    begun: str
    held: Spot | None
    offered: list[Spot]
    numbered: list[Spot]  # those on offer in the symbol that was just picked


def tapped(puzzle: sticks.Puzzle, taps: str) -> str | None:
    board = _touched(puzzle, taps).board
    return board.equation if board.moved == puzzle.count else None


def scene(puzzle: sticks.Puzzle, taps: str, lit: Marks) -> Scene:
    board, _, begun, held, _, numbered = _touched(puzzle, taps)
    return touch_scene(board, numbered, held, len(begun) >= 2 and board.moved < puzzle.count, lit)


def _undo(taps: str, done: str) -> str:
    if len(taps) % MOVE and taps[-3:-1] != NOWHERE:  # a move is partly made: take back one tap
        return taps[:-1]
    if taps != done:  # an added stick's move has begun, from nowhere: drop it
        return done
    return done[:-MOVE]


def keypad(say: Words, puzzle: sticks.Puzzle, taps: str) -> Keypad:
    board, done, begun, _, offered, numbered = _touched(puzzle, taps)
    undone = _undo(taps, done)
    if board.moved == puzzle.count:
        reads = pretty(board.equation) if board.equation else say("touch.unreadable")
        turn = [Key(say("button.turn"), done + TURN)] if board.can_turn and not board.turned else []
        return Keypad([reads], undone, keys=(turn,))

    def to(spot: Spot) -> str:
        is_all = puzzle.action == Action.REMOVE
        return done + begun[: len(begun) // 2 * 2] + board.spot_code(spot) + NOWHERE * is_all

    def place_key(label: str, cell: int, gap: bool) -> Key:
        spots = [spot for spot in offered if spot.place == (cell, gap)]
        if len(spots) == 1 and puzzle.genre == Genre.ROMAN:  # most letters are a single stick
            return Key(label, to(spots[0]))
        return Key(label, done + begun + chr(ord("A" if gap else "a") + cell), bool(spots))

    labels = [cell_label(puzzle, cell) for cell in range(len(puzzle.equation))]
    prompt = ("touch.symbol", "touch.stick", "touch.other-symbol", "touch.place")[len(begun)]
    if numbered:
        keys = [Key(f"{n} · {say(f'slot.{s.slot}')}", to(s)) for n, s in enumerate(numbered, 1)]
    elif taps.endswith(VIEW):
        gaps = [say("touch.before", label=label) for label in labels] + [say("touch.at-end")]
        keys, prompt = (
            [place_key(label, cell, True) for cell, label in enumerate(gaps)],
            "touch.gap",
        )
    else:
        symbols = (f"{label} · {pretty(s)}" for label, s in zip(labels, board.symbols, strict=True))
        keys = [place_key(label, cell, False) for cell, label in enumerate(symbols)]
        if any(spot.gap for spot in offered):
            keys.append(Key(say("touch.in-gap"), done + begun + VIEW))
    progress = say(f"touch.so-far-{puzzle.action}", moved=board.moved, total=puzzle.count)
    return Keypad([progress] if board.moved else [], undone, say(prompt), (keys,))


def _touched(puzzle: sticks.Puzzle, taps: str) -> _Touched:
    done, begun = moves_in(taps)
    board = Board.from_code(puzzle, done)
    if puzzle.action == Action.ADD:
        begun = begun or NOWHERE
    held = board.spot(begun[:2]) if len(begun) >= 2 else None
    used = {spot for move in board.moves for spot in move}
    offered = [s for s in (board.vacancies if len(begun) >= 2 else board.sticks) if s not in used]
    numbered = [s for s in offered if len(begun) % 2 and board.spot_code(s)[0] == begun[-1]]
    if len(begun) % 2 and not numbered:
        raise BadInput("bad-code")
    return _Touched(board, done, begun, held, offered, numbered)
