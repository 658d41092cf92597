"""Hints, from the start or from the tiles that a player has made."""

from itertools import permutations, product

from solver.arithmetic import BASIC
from solver.results import Hint
from solver.ten.expression import Expression
from solver.ten.puzzle import Puzzle
from solver.ten.rules import apply
from solver.ten.tiles import MERGE, answer_in, can_merge, tiles


def hints(solution: Expression) -> list[Hint]:
    """A ladder to a solution: its last operation, its last step, then its first steps.

    With all three, at most one step is left to find.
    """
    steps = solution.steps()
    if not steps:
        return []
    ladder = [Hint("last-operation", {"symbol": solution.symbol})]
    ladder.append(Hint("last-step", {"step": steps[-1]}))
    if len(steps) > 1:
        ladder.append(Hint("first-step", {"step": steps[0], "steps": steps[:-2] or steps[:1]}))
    return ladder


def hints_after(puzzle: Puzzle, merges: str, solution: Expression) -> list[Hint]:
    """Onward from the merges that still lead somewhere. The first says to undo any others."""
    kept, onward, tried = merges, None, set[object]()
    while kept:
        row = [tile._replace(symbol="", operands=()) for tile in tiles(puzzle, kept)]
        if onward := next(
            filter(None, (_finish(puzzle, row, n, tried) for n in range(len(row)))), None
        ):
            break
        kept = kept[:-MERGE]
    ladder = hints(onward if onward and onward.symbol else solution)
    if undone := (len(merges) - len(kept)) // MERGE:
        return [Hint("undo", {"count": undone}), *ladder[1:]]
    return ladder


def _finish(
    puzzle: Puzzle, row: list[Expression], merges: int, tried: set[object]
) -> Expression | None:
    """At most five tiles are left, so every merge can be tried."""
    values = [tile.pair for tile in row]
    if (state := (merges, *(values if puzzle.keep_order else sorted(values)))) in tried:
        return None
    tried.add(state)
    if not merges:
        answer = answer_in(puzzle, row)
        return answer if answer and answer.pair == (puzzle.target, 1) else None
    for (left, right), symbol in product(permutations(range(len(row)), 2), BASIC):
        is_repeat = BASIC[symbol].commutes and left > right
        if not is_repeat and can_merge(puzzle, row, left, symbol, right):
            merged = [*row[:right], apply(symbol, row[left], row[right]), *row[right + 1 :]]
            if answer := _finish(puzzle, merged[:left] + merged[left + 1 :], merges - 1, tried):
                return answer
    return None
