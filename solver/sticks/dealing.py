"""Fair puzzles, most made by moving sticks backwards from true equations."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from random import Random

from solver.results import Level
from solver.sticks.grading import grade
from solver.sticks.numerals import in_letters
from solver.sticks.places import candidates
from solver.sticks.puzzle import Puzzle, Rules
from solver.sticks.recipes import MOVE, RECIPES, TURN, Recipe
from solver.sticks.shapes import SPELLINGS, Genre, upside_down
from solver.sticks.solving import solve
from solver.sticks.truth import is_true, is_well_made, values_of
from solver.tasks import Action

MAX_ANSWERS = 3

_LONGEST = 11  # symbols, which a phone shows in two rows
_PATIENCE = 1_000  # fruitless draws, after which a recipe is taken to be used up
_PLAIN = re.compile(r"\w[^=]*=\w[^=]*")  # one =, and no side that starts with a sign


def deal(
    level: Level,
    random: Random,
    *,
    seven: int = 4,
    avoid: Container[str] = (),
    genre: Genre = Genre.DIGITS,
    varied: bool = False,
) -> Iterator[Puzzle]:
    """Puzzles of the level in random order, each once, but for the codes in `avoid`.

    Sticks are moved under classic rules. If `varied`, some add, remove or need a trick.
    """
    recipes = [r for r in RECIPES[genre][level] if varied or (r.action, r.trick) == (MOVE, None)]
    met = set()
    while recipes:
        (recipe,) = random.choices(recipes, [recipe.share for recipe in recipes])
        for _ in range(_PATIENCE):
            puzzle = _draw(recipe, genre, seven, random)
            if puzzle and puzzle not in met and puzzle.code not in avoid:
                met.add(puzzle)
                if _is_fair(puzzle, level):
                    yield puzzle
                    break
        else:
            recipes.remove(recipe)


def _is_fair(puzzle: Puzzle, level: Level) -> bool:
    """The cheapest tests come first."""
    fewer = [replace(puzzle, count=count) for count in range(1, puzzle.count)]
    if not puzzle.goal and _any_answer(fewer, Rules.CLASSIC):
        return False
    classic = solve(replace(puzzle, rules=Rules.CLASSIC), limit=MAX_ANSWERS)
    needs_trick = puzzle.rules == Rules.OPEN
    if classic.already_true or classic.true_when_turned or bool(classic.solutions) == needs_trick:
        return False
    result = solve(puzzle, limit=MAX_ANSWERS) if needs_trick else classic
    plainest = [set(a.tricks) for a in result.solutions if len(a.tricks) == needs_trick]
    if not result.complete or not plainest or any(tricks & SPELLINGS for tricks in plainest):
        return False
    if not (difficulty := grade(puzzle)) or difficulty.level != level:
        return False
    if puzzle.goal:
        lesser = [puzzle.equation, *(a.equation for p in fewer for a in solve(p).solutions)]
        return int(classic.solutions[0].equation) > max(map(int, lesser))
    return not _any_answer(fewer, Rules.OPEN)


def _any_answer(puzzles: list[Puzzle], rules: Rules) -> bool:
    return any(solve(replace(puzzle, rules=rules), limit=1).solutions for puzzle in puzzles)


def _draw(recipe: Recipe, genre: Genre, seven: int, random: Random) -> Puzzle | None:
    forms, count, action, trick, spread, _, alters = recipe
    text: str | None = _filled(random.choice(forms.split()), genre, random)
    if text and genre == Genre.NUMBER:
        return Puzzle(str(int(text)), count, action, seven=seven)
    text = text and _completed(text, genre)
    taken, laid = count * (action != Action.REMOVE), count * (action != Action.ADD)  # backwards
    if text and trick:
        text, times = re.subn(trick.found, trick.put, text, count=1)
        text = upside_down(text) if trick is TURN else text * times
        taken, laid = taken - trick.taken, laid - trick.laid
    board = text and _scrambled(text, genre, seven, (taken, laid), spread, random)
    if not board or not is_well_made(board) or not _PLAIN.fullmatch(board) or len(board) > _LONGEST:
        return None
    if alters and [s for s in board if s in alters] == [s for s in text or "" if s in alters]:
        return None
    return Puzzle(board, count, action, Rules.OPEN if trick else Rules.CLASSIC, seven)


def _filled(form: str, genre: Genre, random: Random) -> str:
    is_roman = genre == Genre.ROMAN
    small, large = (range(1, 13), range(10, 61)) if is_roman else (range(10), range(10, 100))
    choices = {"a": small, "b": large, "±": "+-", "×": "**/"}
    return "".join(str(random.choice(choices.get(part, part))) for part in form)


def _completed(text: str, genre: Genre) -> str | None:
    left, right = values_of(text.replace("?", "0"))
    if not left or not right or left[1] * right[1] > 1:
        return None
    true = text.replace("?", str(abs(left[0] - right[0])))
    spelled = in_letters(true) if genre == Genre.ROMAN else true
    is_mixed = genre == Genre.ROMAN and any(map(str.isdigit, spelled))
    return spelled if is_true(true) and not is_mixed else None


def _scrambled(
    text: str, genre: Genre, seven: int, sticks: tuple[int, int], spread: bool, random: Random
) -> str:
    """One of the boards that so many sticks can lead to, or nothing."""
    taken, laid = sticks
    # Of sticks in one symbol. A letter that simply becomes another is too easy to see.
    most = 1 if spread else 2 if genre == Genre.ROMAN else taken + laid
    row = ["", *(place for symbol in text for place in (symbol, ""))]
    for at in random.sample(range(len(row)), len(row)):
        every = [
            o for o in candidates(row[at], seven, genre, False) if len(o.taken + o.laid) <= most
        ]
        if within := [o for o in every if o.cost and len(o.taken) <= taken and len(o.laid) <= laid]:
            candidate = random.choice(within)
            row[at], taken, laid = (
                candidate.text,
                taken - len(candidate.taken),
                laid - len(candidate.laid),
            )
    return "" if taken or laid else "".join(row)
