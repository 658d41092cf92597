"""What the asker of a board most likely meant, when it has no answer as it was put."""

from collections.abc import Collection
from dataclasses import replace
from itertools import product

from solver.budget import Budget
from solver.sticks.puzzle import MAX_STICKS, Puzzle, Rules
from solver.sticks.shapes import Genre, other_seven
from solver.sticks.solving import Change, first_solved
from solver.tasks import Action

_ASSUMABLE = "count", "action", "rules", "seven"

# How far each difference is from the puzzle as it was put, where one more stick is 1.
_OTHER_SEVEN, _OTHER_ACTION, _TRICK = 0.1, 0.25, 1.5


def plainest_reading(
    puzzle: Puzzle, unstated: Collection[str], budget: Budget, limit: int | None
) -> Change | None:
    """The first that has an answer: the other 7, a trick, then another count or action.

    One that keeps all that was stated comes before any that does not.
    """

    def distance(other: Puzzle) -> tuple[bool, bool, float]:
        changed = differences(puzzle, other)
        return (
            not changed <= {*unstated},
            bool(changed & {"count", "action"}),
            abs(other.count - puzzle.count)
            + _OTHER_SEVEN * ("seven" in changed)
            + _OTHER_ACTION * ("action" in changed)
            + _TRICK * ("rules" in changed),
        )

    others = (
        replace(puzzle, count=count, action=action, rules=rules, seven=seven)
        for count, action, rules, seven in product(
            range(1, MAX_STICKS + 1),
            [puzzle.action] if puzzle.goal else Action,
            dict.fromkeys([puzzle.rules, Rules.OPEN]),
            [puzzle.seven, other_seven(puzzle.seven)],
        )
        if seven == puzzle.seven or _depends_on_seven(puzzle, rules)
    )
    return first_solved(sorted(others, key=distance)[1:], budget, limit)


def differences(puzzle: Puzzle, other: Puzzle) -> set[str]:
    return {name for name in _ASSUMABLE if getattr(puzzle, name) != getattr(other, name)}


def under_other_seven(puzzle: Puzzle) -> Puzzle | None:
    """Unless it is sure to have the same answers."""
    other = replace(puzzle, seven=other_seven(puzzle.seven))
    return other if _depends_on_seven(puzzle, puzzle.rules) else None


def _depends_on_seven(puzzle: Puzzle, rules: Rules) -> bool:
    """Open rules can make either 7, so only one that is on the board matters to them."""
    return puzzle.genre != Genre.ROMAN and (rules == Rules.CLASSIC or "7" in puzzle.equation)
