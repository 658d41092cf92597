"""A hand on buttons. A merge is three taps: number, sign, number."""

import re

from bot.i18n.words import Words
from bot.puzzles.keypad import Key, Keypad, split
from bot.puzzles.make10.steps import step
from bot.puzzles.notation import pretty, value
from solver import BadInput, ten
from solver.ten.ideas import core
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


def with_shortcuts(say: Words, puzzle: ten.Puzzle, taps: str) -> Keypad:
    """Where each tap is a trip to the server, a key also makes those that are sure to follow."""
    pad, (done, _) = keypad(say, puzzle, taps), split(taps, MERGE)

    def further(key: Key) -> Key:
        merges = key.enabled and len(key.taps) == len(done) + MERGE
        return (
            key._replace(taps=_finished(puzzle, key.taps) or _held(puzzle, key.taps))
            if merges
            else key
        )

    is_untouched = done and taps in {done, _held(puzzle, done)}
    return pad._replace(
        prompt=say("touch.go-on") if is_untouched and taps != done and pad.keys else pad.prompt,
        keys=tuple(list(map(further, row)) for row in pad.keys),
        undone=_held(puzzle, done[:-MERGE]) if is_untouched else pad.undone,
    )


def _finished(puzzle: ten.Puzzle, merges: str) -> str | None:
    """With the last step, if two tiles are left and they can win in only one way."""
    row = tiles(puzzle, merges)
    if len(row) != 2 or answer_in(puzzle, row):
        return None
    lasts = (
        f"{merges}{left}{sign}{1 - left}"
        for left in (0, 1)
        for sign in puzzle.operations
        if can_merge(puzzle, row, left, sign, 1 - left)
    )
    wins = {last: made for last in lasts if (made := _made(puzzle, last)).value == puzzle.target}
    return next(iter(wins)) if len(set(map(core, wins.values()))) == 1 else None


def _held(puzzle: ten.Puzzle, merges: str) -> str:
    """With the tile that was just made picked, if a step can start from it."""
    if not merges or answer_in(puzzle, row := tiles(puzzle, merges)):
        return merges
    at = _place_of_last(merges)
    return merges if puzzle.keep_order and at == len(row) - 1 else f"{merges}{at}"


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
    return tiles(puzzle, merges)[_place_of_last(merges)]


def _place_of_last(merges: str) -> int:
    left, right = int(merges[-3]), int(merges[-1])
    return right - 1 if left < right else right
