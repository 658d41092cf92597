"""A figure in characters, for a terminal or a channel that takes no pictures."""

from collections.abc import Collection

from solver.shapes.lattice import SQUARES, Edge, Lattice, bounds
from solver.shapes.puzzle import Puzzle


def drawing(lattice: Lattice, sticks: Collection[Edge]) -> list[str]:
    """It can be read back."""
    if not sticks:
        return []
    if lattice is SQUARES:
        return of_squares(sticks, "───", "│")
    corners = {(point, point): "+" for edge in sticks for point in edge}
    return _slanted(corners | {edge: _sign(edge, "/", "---", "\\") for edge in sticks}, 2)


def of_squares(sticks: Collection[Edge], level: str, upright: str) -> list[str]:
    return _upright({edge: _sign(edge, upright, level, upright) for edge in sticks}, len(level))


def numbered(puzzle: Puzzle) -> list[str]:
    """Each stick with its number, and each place as a number alone."""
    marks = {}
    for number, edge in enumerate(puzzle.places, 1):
        if edge not in puzzle.sticks:
            rising = falling = f" {number}"
            level = str(number).center(6)
        elif puzzle.lattice is SQUARES:
            rising = falling = f"┃{number}"
            level = str(number).center(6, "━")
        else:
            rising, level, falling = f"╱{number}", str(number).center(6, "━"), f"╲{number}"
        marks[edge] = _sign(edge, rising, level, falling)
    if puzzle.lattice is SQUARES:
        return _upright(marks, 6)
    return [row.rstrip() for row in _slanted(marks, 5)]


def _sign(edge: Edge, rising: str, level: str, falling: str) -> str:
    (_, y), (_, to_y) = edge
    return rising if to_y < y else level if to_y == y else falling


def _upright(marks: dict[Edge, str], span: int) -> list[str]:
    (left, top), (right, bottom) = bounds(marks)
    xs, rows = range(left, right + 1), []
    for y in range(top, bottom + 1):
        rows.append("".join(" " + marks.get(((x, y), (x + 1, y)), "").ljust(span) for x in xs))
        rows.append("".join(marks.get(((x, y), (x, y + 1)), "").ljust(span + 1) for x in xs))
    return [row.rstrip() for row in rows[:-1]]


def _slanted(marks: dict[Edge, str], half: int) -> list[str]:
    """Each mark is centred on its stick. `half` is the columns to half a stick."""
    (left, top), (_, bottom) = bounds(marks)
    rows = [""] * (2 * (bottom - top) + 1)
    for ((x, y), (to_x, to_y)), mark in sorted(
        marks.items(), key=lambda e: e[0][0][0] + e[0][1][0]
    ):
        row, column = y + to_y - 2 * top, (x + to_x - 2 * left) * half // 2 - len(mark) // 2
        rows[row] = rows[row].ljust(column) + mark
    return "\n".join(rows).strip("\n").splitlines()
