"""A figure, its verdicts and its hints, in words."""

from collections.abc import Collection
from itertools import product

from bot.i18n.words import Words
from bot.puzzles.counts import wrong_count
from solver import Hint, Verdict
from solver.squares import Puzzle
from solver.squares.lattice import Edge, bounds, of_cells


def typed(puzzle: Puzzle) -> str:
    """As it could be typed on one line."""
    width, height = puzzle.size
    cells = [
        cell for cell in product(range(width), range(height)) if of_cells([cell]) <= puzzle.sticks
    ]
    if of_cells(cells) != puzzle.sticks:
        return "/".join(drawing(puzzle.sticks, "-", "|"))
    if len(cells) == width * height:
        return f"{width}x{height}"
    return "/".join("".join(".#"[(x, y) in cells] for x in range(width)) for y in range(height))


def shown(puzzle: Puzzle) -> str:
    text = typed(puzzle)
    return (
        "{}×{}…".format(*puzzle.size)
        if "|" in text or "-" in text
        else text.translate(str.maketrans("#.x", "■□×"))
    )


def wanted(say: Words, puzzle: Puzzle) -> str:
    return say("squares.equal" if puzzle.equal else "squares.count", count=puzzle.make)


def question(say: Words, puzzle: Puzzle) -> str:
    rules = say(f"sticks.{puzzle.action}", count=puzzle.count), wanted(say, puzzle)
    return say("list.aside", text=shown(puzzle), aside=say("list.comma").join(rules))


def instruction(say: Words, puzzle: Puzzle) -> str:
    aim = say("aim.squares", count=puzzle.make)
    asked = say(f"instruction.{puzzle.action}", count=puzzle.count, aim=aim)
    return say.sentences(asked, say("instruction.equal" if puzzle.equal else "instruction.squares"))


def answer(written: str) -> str:
    return written.replace(" ", ", ").replace(">", " → ")


def verdict(say: Words, judged: Verdict) -> str:
    if judged.reason == "wrong-count":
        return wrong_count(say, judged.details)
    return say(f"verdict.{judged.reason}", answer=answer(judged.answer), **judged.details)


def hint(say: Words, puzzle: Puzzle, given: Hint) -> str:
    facts = given.details
    if "sizes" in facts:
        sizes = (say("squares.of-size", count=n, size=size) for size, n in facts["sizes"].items())
        undo = say("hint.undo-moves", count=facts["undo"]) if facts["undo"] else ""
        return say.sentences(undo, say("hint.sizes", sizes=say.listed(sizes)))
    if given.about == "among":
        among = (puzzle.places.index(edge) + 1 for edge in facts["edges"])
        return say("hint.among", numbers=say("list.comma").join(map(str, among)))
    said = []
    for key, is_stick in ("hint.take-sticks", True), ("hint.fill-places", False):
        edges = [edge for edge in facts["edges"] if (edge in puzzle.sticks) == is_stick]
        if numbers := [puzzle.places.index(edge) + 1 for edge in edges]:
            said.append(say(key, count=len(numbers), numbers=say.listed(numbers)))
    return say.sentences(*said)


def drawing(sticks: Collection[Edge], level: str = "───", upright: str = "│") -> list[str]:
    return _rows(
        {edge: level if edge[0][1] == edge[1][1] else upright for edge in sticks}, len(level)
    )


def art(puzzle: Puzzle) -> list[str]:
    """Each stick with its number, and each place as a number alone."""
    marks = {}
    for number, edge in enumerate(puzzle.places, 1):
        is_stick, is_level = edge in puzzle.sticks, edge[0][1] == edge[1][1]
        if is_level:
            marks[edge] = str(number).center(6, "━" if is_stick else " ")
        else:
            marks[edge] = f"{'┃' if is_stick else ' '}{number}"
    return _rows(marks, 6)


def _rows(marks: dict[Edge, str], span: int) -> list[str]:
    (left, top), (right, bottom) = bounds(marks)
    xs, rows = range(left, right + 1), []
    for y in range(top, bottom + 1):
        rows.append("".join(" " + marks.get(((x, y), (x + 1, y)), "").ljust(span) for x in xs))
        rows.append("".join(marks.get(((x, y), (x, y + 1)), "").ljust(span + 1) for x in xs))
    return [row.rstrip() for row in rows[:-1]]
