"""Matchstick boards: a puzzle, an answer, the answer in motion, and a board on buttons."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from bot.drawing.lettering import lettering
from bot.drawing.matches import Pose, glow, stick, vacancy
from bot.drawing.motion import Motion, Shift, rotated, then_turned
from bot.drawing.scene import CHALK, GOLD, GROUND, Frames, Graphic, Point, Scene, disc, turned
from bot.puzzles.matchstick.hints import Marks
from bot.puzzles.matchstick.layout import Layout
from solver.sticks import Answer, Genre, Puzzle, Spot
from solver.sticks.answers import Place
from solver.sticks.board import Board

LABEL = 42  # across
_LABEL_ROOM = 24
_ALONG = -48, 48, -70, 70, -92, 92


def puzzle_scene(puzzle: Puzzle) -> Scene:
    layout = Layout(puzzle)
    return layout.scene([stick(layout.pose(spot)) for spot in Board(puzzle).sticks])


def hint_scene(board: Board, lit: Marks) -> Scene:
    layout = Layout(board.puzzle, [*board.sticks, *lit.spots], board.symbols)
    return layout.scene([*_glows(layout, lit), *map(stick, map(layout.pose, board.sticks))])


def solution_scene(puzzle: Puzzle, answer: Answer) -> Scene:
    """The right way up, even if it is to be read turned."""
    return _motion(puzzle, answer).solved()


def animation(puzzle: Puzzle, answer: Answer) -> Frames:
    frames = _motion(puzzle, answer).frames()
    return then_turned(frames) if answer.turned else frames


def cell_label(puzzle: Puzzle, cell: int) -> str:
    """Letters for digits, and digits for letters."""
    return str(cell + 1) if puzzle.genre == Genre.ROMAN else ascii_uppercase[cell]


def touch_scene(
    board: Board, numbered: Sequence[Spot], held: Spot | None, is_laying: bool, lit: Marks
) -> Scene:
    """The board with its symbols labelled, or with the slots on offer numbered."""
    puzzle, start = board.puzzle, Board(board.puzzle).sticks
    in_digits = [s for s in board.vacancies if not s.gap and puzzle.equation[s.cell].isdigit()]
    layout = Layout(puzzle, [*board.sticks, *in_digits, *numbered, *lit.spots], board.symbols)
    empty = [s for s in dict.fromkeys([*in_digits, *numbered]) if s not in board.sticks]
    graphics = _glows(layout, lit) + [
        vacancy(layout.pose(spot)) for spot in empty if is_laying or board.text(spot.place) == "1"
    ]
    for spot in board.sticks:
        is_held = spot == held
        graphics.append(stick(layout.pose(spot), lift=is_held, marked=is_held or spot not in start))
    if board.turned:
        return rotated(layout.scene(graphics), 180)
    for cell in range(len(puzzle.equation)):
        x, y = layout.middle(Place(cell))
        graphics.append(
            lettering(
                cell_label(puzzle, cell),
                x,
                y + layout.row_height / 2 - 4,
                26 if layout.is_roman else 30,
                GOLD,
            )
        )
    for number, (x, y) in enumerate(label_points(layout, numbered), 1):
        graphics += [disc(x, y, LABEL, CHALK), lettering(str(number), x, y, 24, GROUND)]
    return layout.scene(graphics)._replace(height=layout.height + _LABEL_ROOM)


def label_points(layout: Layout, spots: Sequence[Spot]) -> list[Point]:
    """A sign's sticks cross, so each one's label goes towards an end, as near as there is room."""
    points: list[Point] = []
    for spot in spots:
        x, y, angle = layout.pose(spot)
        steps = (turned((along, 0), angle) for along in (_ALONG if len(spot.slot) > 1 else [0]))
        choices = [(x + dx, y + dy) for dx, dy in steps]
        free = (at for at in choices if all(math.dist(at, taken) > LABEL for taken in points))
        points.append(next(free, choices[0]))
    return points


def _glows(layout: Layout, lit: Marks) -> list[Graphic]:
    in_gaps = (Pose(*layout.middle(gap), 90) for gap in lit.gaps)
    return list(map(glow, [*map(layout.pose, lit.spots), *in_gaps]))


def _motion(puzzle: Puzzle, answer: Answer) -> Motion:
    spots = (spot for move in answer.moves for spot in move if spot)
    layout = Layout(puzzle, spots, Board(puzzle, answer.moves).symbols)
    shifts = [Shift(*(spot and layout.pose(spot) for spot in move)) for move in answer.moves]
    return Motion(layout.width, layout.height, list(map(layout.pose, Board(puzzle).sticks)), shifts)
