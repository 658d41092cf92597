"""Figures of squares: a puzzle with its sticks numbered, a solution, and a figure in play."""

from collections.abc import Collection, Iterable
from itertools import cycle, zip_longest

from bot.drawing.lettering import lettering
from bot.drawing.matches import Pose, as_button, stick, vacancy
from bot.drawing.motion import Motion, Shift
from bot.drawing.scene import CHALK, FAINT, GOLD, GROUND, Figure, Frames, Scene, Stroke, disc
from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.squares import keypad
from solver.squares import Puzzle, Solution
from solver.squares.lattice import Edge, Outline, bounds
from solver.squares.solving import squares_of

_UNIT, _MARGIN, _LEAST_WIDTH = 116, 50, 520
_INKS = GOLD, "#ff8fb1", "#9be564", "#c7a6ff", "#ffab5c", CHALK


class _Grid:
    def __init__(self, edges: Collection[Edge]) -> None:
        (left, top), (right, bottom) = bounds(edges)
        self.width = max((right - left) * _UNIT + 2 * _MARGIN, _LEAST_WIDTH)
        self.height = (bottom - top) * _UNIT + 2 * _MARGIN
        self.x, self.y = (self.width - (right + left) * _UNIT) / 2, _MARGIN - top * _UNIT

    def pose(self, edge: Edge) -> Pose:
        """Heads alternate, so that few meet at a corner."""
        (x, y), (to_x, to_y) = edge
        angle = (0, 180)[y % 2] if y == to_y else (-90, 90)[x % 2]
        return Pose(self.x + (x + to_x) * _UNIT / 2, self.y + (y + to_y) * _UNIT / 2, angle)

    def numbers(
        self, puzzle: Puzzle, edges: Iterable[Edge], filled: Collection[Edge]
    ) -> list[Figure]:
        figures = []
        for edge in edges:
            (x, y, _), number = self.pose(edge), str(puzzle.places.index(edge) + 1)
            ground, ink = (CHALK, GROUND) if edge in filled else (GROUND, FAINT)
            figures += [disc(x, y, 40, ground), lettering(number, x, y, 18, ink)]
        return figures


def touch_scene(puzzle: Puzzle, taps: str = "") -> Scene:
    figure, grid = keypad.after(puzzle, taps), _Grid(puzzle.places)
    figures = [vacancy(grid.pose(edge)) for edge in puzzle.places if edge not in figure.sticks]
    for edge in sorted(figure.sticks):
        is_held = edge == figure.held
        figures.append(
            stick(grid.pose(edge), lift=is_held, marked=is_held or edge not in puzzle.sticks)
        )
    return Scene(
        grid.width, grid.height, figures + grid.numbers(puzzle, puzzle.places, figure.sticks)
    )


def solution_scene(puzzle: Puzzle, solution: Solution) -> Scene:
    return animation(puzzle, solution)[-1][0]


def animation(puzzle: Puzzle, solution: Solution) -> Frames:
    """It ends with each square that is made traced in a colour of its own."""
    grid = _Grid([*puzzle.sticks, *solution.laid])
    poses = ([grid.pose(edge) for edge in edges] for edges in solution)
    shifts = [Shift(start, end) for start, end in zip_longest(*poses)]
    motion = Motion(grid.width, grid.height, [*map(grid.pose, sorted(puzzle.sticks))], shifts)
    squares = enumerate(zip(squares_of(puzzle, solution), cycle(_INKS)))
    traces = [_trace(grid, square, at, ink) for at, (square, ink) in squares]
    numbers = grid.numbers(puzzle, [*solution.taken, *solution.laid], solution.laid)
    return motion.frames(motion.solved(traces, numbers))


def board(language: str, puzzle: Puzzle, solution: Solution | None) -> str:
    scene = solution_scene(puzzle, solution) if solution else touch_scene(puzzle)
    return svg(scene, Words(language)("alt.squares-solution" if solution else "alt.touch"))


def table(language: str, figure: keypad.Figure, hinted: tuple[Edge, ...]) -> str:
    """For a page, on which each stick and each place is a button."""
    say, puzzle, grid = Words(language), figure.puzzle, _Grid(figure.puzzle.places)

    def button(drawn: Figure, role: str, edge: Edge) -> Figure:
        label = say(f"squares.{role}", number=puzzle.places.index(edge) + 1)
        return as_button(drawn, role, keypad.code_of(puzzle, edge), label, edge in hinted)

    figures = [button(vacancy(grid.pose(edge)), "slot", edge) for edge in puzzle.places]
    figures += [button(stick(grid.pose(edge)), "stick", edge) for edge in sorted(figure.sticks)]
    figures += grid.numbers(puzzle, hinted, figure.sticks)
    return svg(Scene(grid.width, grid.height, figures), say("alt.touch"), role="group")


def _trace(grid: _Grid, square: Outline, order: int, ink: str) -> Figure:
    """Larger squares keep closer to their sticks, so that none hides another."""
    inset = 34 if square.size == 1 else 15 + 6 * (order % 3)
    near, far = inset, square.size * _UNIT - inset
    corners = (near, near), (far, near), (far, far), (near, far), (near, near)
    fill = Stroke(((near, (near + far) / 2), (far, (near + far) / 2)), far - near, ink, 0.16, False)
    x, y = square.corners[0]
    return Figure((fill, Stroke(corners, 4, ink)), grid.x + x * _UNIT, grid.y + y * _UNIT)
