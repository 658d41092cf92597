"""A figure, its verdicts and its hints, in words."""

from collections import Counter
from collections.abc import Container, Mapping

from bot.i18n.words import Words
from bot.puzzles.counts import task_text, wrong_count
from bot.puzzles.shapes import art
from solver import Hint, Theme, Verdict
from solver.shapes import boards
from solver.shapes.checking import number_of, read_answer
from solver.shapes.lattice import SQUARES
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of


def typed(puzzle: Puzzle) -> str:
    """Its board, as it could be typed on one line."""
    return boards.written(puzzle.lattice, puzzle.sticks)


def shortest(puzzle: Puzzle) -> str:
    """The same, by its name if it has one."""
    return boards.name_of(puzzle.lattice, puzzle.sticks) or typed(puzzle)


def for_json(puzzle: Puzzle) -> str:
    """As typed, but squares that are not whole cells are a drawing."""
    if puzzle.lattice is SQUARES and not boards.cells_of(SQUARES, puzzle.sticks):
        return "/".join(art.of_squares(puzzle.sticks, "-", "|"))
    return typed(puzzle)


def to_paste(puzzle: Puzzle) -> str:
    equal = " equal" if puzzle.equal else ""
    return f"{typed(puzzle)} {puzzle.action} {puzzle.count} make {puzzle.make}{equal}"


def name(say: Words, named: str) -> str:
    return say(f"figure.{named.replace(' ', '-')}")


def title(say: Words, puzzle: Puzzle) -> str:
    if named := boards.name_of(puzzle.lattice, puzzle.sticks):
        return name(say, named)
    return say("shapes.figure", count=len(puzzle.sticks))


def so_many(say: Words, puzzle: Puzzle, count: int) -> str:
    return say(f"{puzzle.lattice.name}.{'count' if count else 'none'}", count=count)


def wanted(say: Words, puzzle: Puzzle) -> str:
    if puzzle.equal and puzzle.make > 1:
        return say(f"{puzzle.lattice.name}.equal", count=puzzle.make)
    return so_many(say, puzzle, puzzle.make)


def question(say: Words, puzzle: Puzzle) -> str:
    rules = say(f"sticks.{puzzle.action}", count=puzzle.count), wanted(say, puzzle)
    return say.aside(title(say, puzzle), rules)


def with_task(say: Words, puzzle: Puzzle, unstated: Container[str]) -> str:
    """The same, as it could be typed."""
    return say.aside(shortest(puzzle), [*task_text(say, puzzle, unstated), wanted(say, puzzle)])


def instruction(say: Words, puzzle: Puzzle) -> str:
    aim = say(f"{puzzle.lattice.name}.{'aim' if puzzle.make else 'aim-none'}", count=puzzle.make)
    rule = "none-left" if not puzzle.make else "equal" if puzzle.equal else "any-size"
    asked = say(f"instruction.{puzzle.action}", count=puzzle.count, aim=aim)
    return say.sentences(asked, say(f"instruction.{rule}"))


def made(say: Words, puzzle: Puzzle, answer: Solution) -> str:
    """What it leaves. Which sticks it changes is for a picture to say."""
    return _sizes(say, puzzle, Counter(shape.size for shape in shapes_of(puzzle, answer)))


def verdict(say: Words, puzzle: Puzzle, judged: Verdict) -> str:
    facts = judged.details
    match judged.reason:
        case "correct":
            shapes = made(say, puzzle, read_answer(puzzle, judged.answer))
            return say("verdict.correct", answer=say("shapes.leaves", shapes=shapes))
        case "wrong-count":
            return wrong_count(say, facts)
        case "wrong-squares":
            shapes = so_many(say, puzzle, facts["count"])
            key = "verdict.wrong-squares" if puzzle.make else "shapes.still"
            sizes = say("shapes.every-size") if facts["count"] else ""
            return say.sentences(say(key, shapes=shapes, make=puzzle.make), sizes)
    return say(f"verdict.{judged.reason}", **_nouns(say, puzzle), **facts)


def theme(say: Words, puzzle: Puzzle, found: Theme) -> str:
    return say(f"theme.{found.name}", **_nouns(say, puzzle), **found.details)


def hint(say: Words, puzzle: Puzzle, given: Hint) -> str:
    facts = given.details
    if given.about == "undo":
        return say("hint.undo-moves", count=facts["count"])
    if given.about == "sizes":
        if not puzzle.make:
            return say("hint.break", sizes=made(say, puzzle, Solution((), ())))
        return say("hint.sizes", sizes=_sizes(say, puzzle, facts["sizes"]))
    if given.about == "among":
        among = (number_of(puzzle, edge) for edge in facts["edges"])
        return say("hint.among", numbers=say("list.comma").join(map(str, among)))
    said = []
    for key, is_stick in ("hint.take-sticks", True), ("hint.fill-places", False):
        edges = [edge for edge in facts["edges"] if (edge in puzzle.sticks) == is_stick]
        if numbers := [number_of(puzzle, edge) for edge in edges]:
            said.append(say(key, count=len(numbers), numbers=say.listed(numbers)))
    return say.sentences(*said)


def _nouns(say: Words, puzzle: Puzzle) -> dict[str, str]:
    name = puzzle.lattice.name
    return {"shape": say(f"{name}.noun"), "shapes": say(f"{name}.nouns")}


def _sizes(say: Words, puzzle: Puzzle, counts: Mapping[int, int]) -> str:
    key = f"{puzzle.lattice.name}.of-size"
    sizes = [say(key, count=count, size=size) for size, count in counts.items()]
    return say.listed(sizes) if sizes else so_many(say, puzzle, 0)
