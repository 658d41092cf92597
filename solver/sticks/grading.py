"""How hard an answer is to see. The weights are a judgement, not calibrated on people."""

from dataclasses import replace

from solver.budget import Budget, OutOfBudget
from solver.results import BELOW_EXPERT, Difficulty
from solver.sticks.answers import Answer
from solver.sticks.families import find_in
from solver.sticks.grammar import Grammars
from solver.sticks.places import places
from solver.sticks.puzzle import Goal, Puzzle, Rules
from solver.sticks.shapes import Genre, Trick
from solver.sticks.solving import solve
from solver.tasks import Action

_BASE, _PER_EXTRA_STICK, _FIRST_TRICK, _FURTHER_TRICK = 0.04, 0.2, 0.34, 0.1
_NEW_READING = 0.26  # more, for a trick that has to be seen before any stick is touched
_READINGS = {Trick.TURNED, Trick.PLUS_FOUR, Trick.ELEVEN, Trick.SIGN_LETTER}
_ONE_WAY = 0.05  # for having a single answer

# Digits
_PER_EXTRA_SYMBOL, _MOST_FOR_LENGTH = 0.03, 0.06  # past the five of x+y=z
_CROSSING, _SIGN_CHANGE, _PER_FURTHER_SYMBOL, _PRODUCT = 0.05, 0.03, 0.11, 0.08
_PER_NEAR_MISS, _MOST_FOR_NEAR_MISSES = 0.02, 0.1
_NOTHING_TO_PAIR = 0.06  # off, for each further stick that is only added or removed

# Roman numerals, by the most surprising symbol that changes
_SURPRISE = {"I": 0.05, "+": 0.23, "-": 0.23, "=": 0.52, "V": 0.52, "X": 0.52, "L": 0.52}

# Numbers
_PER_DIGIT, _SACRIFICE = 0.03, 0.08
_GREEDY_DIGITS = 2


def grade(puzzle: Puzzle, *, budget: Budget | None = None) -> Difficulty | None:
    """The grade of the easiest answer. None with no answer, or when the budget runs out."""
    budget = budget or Budget()
    result = solve(puzzle, budget=budget)
    if not result.solutions or not result.complete:
        return None
    obscurity = {Genre.DIGITS: _of_digits, Genre.ROMAN: _of_letters, Genre.NUMBER: _of_number}
    score = _BASE + _PER_EXTRA_STICK * (puzzle.count - 1) + _ONE_WAY * (len(result.solutions) == 1)
    score += min(obscurity[puzzle.genre](puzzle, a) + _of_tricks(a) for a in result.solutions)
    if puzzle.genre == Genre.DIGITS:
        try:
            score += _of_board(puzzle, budget)
        except OutOfBudget:
            return None
    if puzzle.goal and score > BELOW_EXPERT:
        start = greedy_start(puzzle)
        score = (
            BELOW_EXPERT if any(a.equation.startswith(start) for a in result.solutions) else score
        )
    return Difficulty(round(min(score, 1), 3))


def _of_tricks(found: Answer) -> float:
    if not found.tricks:
        return 0
    rereads = bool(_READINGS.intersection(found.tricks))
    return _FIRST_TRICK + _FURTHER_TRICK * (len(found.tricks) - 1) + _NEW_READING * rereads


def _of_board(puzzle: Puzzle, budget: Budget) -> float:
    """A near miss is a board within reach that is off by one."""
    joins = list(Grammars(replace(puzzle, rules=Rules.CLASSIC), budget).equations())
    near_misses = sum(len(find_in(join, (off, 1), budget)) for join in joins for off in (-1, 1))
    return (
        min(_PER_EXTRA_SYMBOL * max(len(puzzle.equation) - 5, 0), _MOST_FOR_LENGTH)
        + min(_PER_NEAR_MISS * near_misses, _MOST_FOR_NEAR_MISSES)
        + _PRODUCT * bool(set(puzzle.equation) & set("*/"))
        - _NOTHING_TO_PAIR * (puzzle.count - 1) * (puzzle.action != Action.MOVE)
    )


def _of_digits(puzzle: Puzzle, found: Answer) -> float:
    crosses = any(a and b and a.place != b.place for a, b in found.moves)
    return (
        _CROSSING * crosses
        + _SIGN_CHANGE * (not "".join(_changed(puzzle, found)).isdigit())
        + _PER_FURTHER_SYMBOL * max(len(found.changes) - 2, 0)
    )


def _of_letters(puzzle: Puzzle, found: Answer) -> float:
    symbols = [
        *_changed(puzzle, found),
        *(candidate.text[:1] for candidate in found.changes.values()),
    ]
    surprise = max(_SURPRISE.get(symbol, 0) for symbol in symbols)
    return min(surprise, _SURPRISE["+"]) if found.tricks else surprise  # the trick is the surprise


def _of_number(puzzle: Puzzle, found: Answer) -> float:
    """It is harder when a digit has to get worse, to feed an earlier one."""
    changes = [(puzzle.equation[p.cell], o.text) for p, o in found.changes.items() if not p.gap]
    sacrifices = sum(after < before for before, after in changes)
    return _PER_DIGIT * (len(puzzle.equation) - 2) + _SACRIFICE * sacrifices


def greedy_start(puzzle: Puzzle) -> str:
    """How anyone would start a number: with each of two digits as good as the sticks allow."""
    start, taken, laid = "", puzzle.taken, puzzle.laid
    for place in places(replace(puzzle, rules=Rules.CLASSIC))[:_GREEDY_DIGITS]:
        within = (o for o in place if len(o.taken) <= taken and len(o.laid) <= laid)
        if puzzle.goal == Goal.SMALLEST:
            best = min(within, key=lambda o: (not start and o.text == "0", o.text))
        else:
            best = max(within, key=lambda o: o.text)
        start, taken, laid = start + best.text, taken - len(best.taken), laid - len(best.laid)
    return start


def _changed(puzzle: Puzzle, found: Answer) -> list[str]:
    return [puzzle.equation[place.cell] for place in found.changes if not place.gap]
