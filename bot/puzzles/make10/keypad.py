"""A hand on buttons. A merge is three taps: number, sign, number."""

import re

from bot.i18n.words import Words
from bot.puzzles.keypad import Key, Keypad, split
from bot.puzzles.make10.steps import step
from bot.puzzles.notation import pretty, value
from solver import BadInput, ten
from solver.ten.tiles import MERGE, answer_in, can_merge, tiles


def tapped(puzzle: ten.Puzzle, taps: str) -> str | None:
    answer = answer_in(puzzle, tiles(puzzle, split(taps, MERGE)[0]))
    return str(answer) if answer else None


def keypad(say: Words, puzzle: ten.Puzzle, taps: str) -> Keypad:
    done, begun = split(taps, MERGE)
    row = tiles(puzzle, done)
    if not re.fullmatch(rf"([0-{len(row) - 1}][-+*/]?)?", begun):
        raise BadInput("bad-code")
    progress = steps_of(puzzle, done)
    undone = taps[:-1] if begun else done[:-MERGE]
    if answer_in(puzzle, row):
        return Keypad(progress, undone)
    if puzzle.countdown and done:
        nearest = min((tile.value for tile in row), key=lambda made: abs(made - puzzle.target))
        away = int(abs(nearest - puzzle.target))
        progress.append(say("make10.nearest-tile", value=value(nearest), away=away))

    def number(at: int) -> Key:
        label = value(row[at].value)
        if begun[:1] == str(at):
            return Key(label, done, chosen=True)
        if len(begun) == 2:
            return Key(label, f"{taps}{at}", can_merge(puzzle, row, int(begun[0]), begun[1], at))
        return Key(label, f"{done}{at}", not puzzle.keep_order or at < len(row) - 1)

    signs = [
        Key(pretty(sign), f"{done}{begun[:1]}{sign}", bool(begun), begun[1:] == sign)
        for sign in puzzle.operations
    ]
    numbers = list(map(number, range(len(row))))
    prompt = say(("touch.number", "touch.sign", "touch.other-number")[len(begun)])
    if len(begun) == 2 and not any(key.enabled and not key.chosen for key in numbers):
        prompt = say("touch.no-step")
    return Keypad(progress, undone, prompt, (numbers, signs))


def at_rest(puzzle: ten.Puzzle, taps: str) -> tuple[list[Key], list[Key]]:
    """The keys of a finished game, for a page on which nothing may jump."""
    labels = [value(tile.value) for tile in tiles(puzzle, split(taps, MERGE)[0])]
    numbers, signs = (
        [Key(label, taps, False) for label in row]
        for row in (labels, map(pretty, puzzle.operations))
    )
    return numbers, signs


def steps_of(puzzle: ten.Puzzle, merges: str) -> list[str]:
    """Each as it was made, whichever tile it has since gone into."""
    tiles(puzzle, merges)  # which refuses a bad code
    return [step(_made(puzzle, merges[:end])) for end in range(MERGE, len(merges) + 1, MERGE)]


def _made(puzzle: ten.Puzzle, merges: str) -> ten.Expression:
    """The tile that the last merge made."""
    left, right = int(merges[-3]), int(merges[-1])
    return tiles(puzzle, merges)[right - 1 if left < right else right]
