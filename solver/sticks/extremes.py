"""The largest or the smallest number that a board of digits can become."""

from collections.abc import Iterator

from solver.budget import Budget
from solver.sticks.answers import Answer, answer
from solver.sticks.places import Choice, cost, costs_within, places, ways_up
from solver.sticks.puzzle import Goal, Puzzle
from solver.sticks.shapes import Trick

# Of starts that agree in all of these, the best start gives the best number.
_Start = tuple[int, frozenset[Trick], int, bool]  # cost, tricks, length, and whether it is just 0


def merit(puzzle: Puzzle, number: str) -> int:
    return int(number) if puzzle.goal == Goal.LARGEST else -int(number)


def records(puzzle: Puzzle, budget: Budget) -> Iterator[Answer]:
    """The best with no trick, and then each better one that a further trick allows."""
    bests = [found for turned in ways_up(puzzle) for found in _bests(puzzle, turned, budget)]
    record = None
    for found in sorted(bests, key=lambda a: (len(a.tricks), -merit(puzzle, a.equation), a.tricks)):
        if record is None or merit(puzzle, found.equation) > record:
            record = merit(puzzle, found.equation)
            yield found


def _bests(puzzle: Puzzle, turned: bool, budget: Budget) -> Iterator[Answer]:
    costs = costs_within(puzzle.taken, puzzle.laid)
    is_better = str.__gt__ if puzzle.goal == Goal.LARGEST else str.__lt__
    starts: dict[_Start, tuple[str, Choice]] = {(0, frozenset(), 0, False): ("", ())}
    for place in places(puzzle, turned=turned):
        budget.spend(len(starts) * len(place))
        ahead: dict[_Start, tuple[str, Choice]] = {}
        for (spent, tricks, _, is_zero), (text, choice) in starts.items():
            for candidate in place:
                if spent + candidate.cost in costs and not (is_zero and candidate.text):
                    longer = text + candidate.text
                    needed = tricks | {candidate.trick} if candidate.trick else tricks
                    start = spent + candidate.cost, needed, len(longer), longer == "0"
                    if start not in ahead or is_better(longer, ahead[start][0]):
                        ahead[start] = longer, (*choice, candidate)
        starts = ahead
    for (spent, *_), (text, choice) in starts.items():
        if text and spent == cost(puzzle.taken, puzzle.laid):
            yield answer(puzzle, choice, turned)
