"""A figure: clean, with its numbers, in play, and with an answer's shapes traced."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.drawing.matches import as_button, glow, small_ghost, small_stick, stick, vacancy
from bot.drawing.motion import Motion, Shift
from bot.drawing.scene import Frames, Graphic, Scene
from bot.drawing.sheet import sheet
from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.shapes import keypad
from bot.puzzles.shapes.grid import LEAST_WIDTH, Grid
from solver.shapes.checking import loose_sticks, number_of
from solver.shapes.lattice import Edge
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import Solution, shapes_of, sticks_after

_NOTHING = Solution((), ())
_MOST_ARROWS = 2  # more would hide the shapes


def clean_scene(puzzle: Puzzle) -> Scene:
    return marked_scene(puzzle, ())


def numbered_scene(puzzle: Puzzle) -> Scene:
    """For a player who is about to type."""
    grid = Grid(puzzle.lattice, puzzle.places, LEAST_WIDTH)
    graphics = [grid.rule(edge) for edge in puzzle.places if edge not in puzzle.sticks]
    graphics += [stick(grid.pose(edge)) for edge in sorted(puzzle.sticks)]
    return grid.scene(graphics + grid.numbers(puzzle, puzzle.places, puzzle.sticks))


def marked_scene(puzzle: Puzzle, marked: Sequence[Edge]) -> Scene:
    """With the sticks and places that a hint names."""
    grid = Grid(puzzle.lattice, [*puzzle.sticks, *marked], LEAST_WIDTH)
    graphics = [vacancy(grid.pose(edge)) for edge in marked if edge not in puzzle.sticks]
    graphics += [stick(grid.pose(edge), marked=edge in marked) for edge in sorted(puzzle.sticks)]
    return grid.scene(graphics + grid.numbers(puzzle, marked, puzzle.sticks))


def touch_scene(puzzle: Puzzle, taps: str, hinted: Sequence[Edge]) -> Scene:
    """Only what can be tapped next, or is hinted, has a number."""
    figure = keypad.after(puzzle, taps)
    if figure.moved >= puzzle.count:
        return answer_scene(puzzle, figure.changes)
    grid = Grid(puzzle.lattice, puzzle.places, LEAST_WIDTH)
    offered = dict.fromkeys([*filter(figure.allows, figure.choices), *hinted])
    graphics = [grid.rule(edge) for edge in puzzle.places if edge not in figure.sticks]
    graphics += [glow(grid.pose(edge)) for edge in hinted]
    for edge in sorted(figure.sticks):
        is_held = edge == figure.held
        is_marked = is_held or edge not in puzzle.sticks
        graphics.append(stick(grid.pose(edge), lift=is_held, marked=is_marked))
    return grid.scene(graphics + grid.numbers(puzzle, offered, figure.sticks))


def answer_scene(puzzle: Puzzle, answer: Solution, least_width: float = LEAST_WIDTH) -> Scene:
    """Right or wrong. A loose stick has its number, which the verdict gives."""
    grid, motion = _motion(puzzle, answer, least_width)
    loose = sorted(loose_sticks(puzzle, answer))
    traces, numbers = grid.traces(shapes_of(puzzle, answer)), grid.numbers(puzzle, loose, loose)
    return motion.solved(traces, numbers, arrows=len(answer.laid) <= _MOST_ARROWS)


def animation(puzzle: Puzzle, solution: Solution) -> Frames:
    return _motion(puzzle, solution)[1].frames(answer_scene(puzzle, solution))


def small_scene(puzzle: Puzzle, answer: Solution | None = None) -> Scene:
    taken, laid = answer or _NOTHING
    grid = Grid(puzzle.lattice, [*puzzle.sticks, *laid])
    sticks = sorted(sticks_after(puzzle, answer or _NOTHING))
    return grid.scene(
        [
            *(grid.traces(shapes_of(puzzle, answer)) if answer else ()),
            *(small_ghost(grid.pose(edge)) for edge in taken),
            *(small_stick(grid.pose(edge), marked=edge in laid) for edge in sticks),
        ]
    )


def ideas_sheet(puzzle: Puzzle, ideas: Sequence[Solution]) -> Scene:
    return sheet([small_scene(puzzle, idea) for idea in ideas])


def board(language: str, puzzle: Puzzle, solution: Solution | None) -> str:
    scene = answer_scene(puzzle, solution) if solution else clean_scene(puzzle)
    alt = f"alt.{puzzle.lattice.name}-solution" if solution else "alt.touch"
    return svg(scene, Words(language)(alt))


def table(language: str, figure: keypad.Figure, hinted: tuple[Edge, ...]) -> str:
    """For a page, on which each stick and each place is a button."""
    say, puzzle = Words(language), figure.puzzle
    grid, is_answer = Grid(puzzle.lattice, puzzle.places, LEAST_WIDTH), figure.moved == puzzle.count

    def button(drawn: Graphic, role: str, edge: Edge) -> Graphic:
        label = say(f"shapes.{role}", number=number_of(puzzle, edge))
        return as_button(drawn, role, keypad.code_of(puzzle, edge), label, edge in hinted)

    graphics = [button(vacancy(grid.pose(edge)), "slot", edge) for edge in puzzle.places]
    graphics += [button(stick(grid.pose(edge)), "stick", edge) for edge in sorted(figure.sticks)]
    graphics += grid.numbers(puzzle, hinted, figure.sticks)
    if is_answer:
        loose = grid.numbers(puzzle, sorted(loose_sticks(puzzle, figure.changes)), figure.sticks)
        marks = [*grid.traces(puzzle.shapes_in(figure.sticks)), *loose]
        graphics += [mark._replace(data=(("class", "trace"),)) for mark in marks]
    return svg(grid.scene(graphics), say("alt.touch"), role="group")


def _motion(
    puzzle: Puzzle, answer: Solution, least_width: float = LEAST_WIDTH
) -> tuple[Grid, Motion]:
    grid = Grid(puzzle.lattice, [*puzzle.sticks, *answer.laid], least_width)
    poses = ([grid.pose(edge) for edge in edges] for edges in answer)
    shifts = [Shift(start, end) for start, end in zip_longest(*poses)]
    return grid, Motion(grid.width, grid.height, [*map(grid.pose, sorted(puzzle.sticks))], shifts)
