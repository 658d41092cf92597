"""Matchstick boards: a puzzle, its solution, the solution in motion, and a board in play."""

import math
from collections.abc import Collection, Mapping, Sequence
from string import ascii_uppercase

from bot.drawing.lettering import lettering
from bot.drawing.scene import (
    ACCENT,
    CHALK,
    GOLD,
    GROUND,
    Figure,
    Frames,
    Point,
    Scene,
    Stroke,
    disc,
    turned,
)
from bot.puzzles.matchstick.matches import HALF, PITCH, Layout, Pose, ghost, stick, vacancy
from solver.sticks import Move, Puzzle, Spot
from solver.sticks.board import Board

_FRAMES_PER_MOVE, _FRAME_MS = 14, 60
_PUZZLE_MS, _SOLVED_MS = 1100, 2800
_OFF_TABLE = -2 * HALF
_LETTER_ROOM = 24
_TABLE_CELLS = 7  # to a row, so that a finger can pick out one stick
_FOCUS_RING = Stroke(((-42, 0), (42, 0)), 40, GOLD, 0)  # unseen until a page lights it


def puzzle_scene(puzzle: Puzzle) -> Scene:
    layout = Layout(puzzle.equation)
    return layout.scene([stick(layout.pose(spot)) for spot in Board(puzzle).sticks])


def solution_scene(puzzle: Puzzle, moves: Sequence[Move]) -> Scene:
    """A ghost where each stick was, and an arrow to where it went."""
    layout = _layout(puzzle, moves)
    figures = _after(layout, puzzle, moves)
    for source, destination in moves:
        if source and destination:
            figures.append(_arrow(layout.pose(source), layout.pose(destination)))
    return layout.scene(figures)


def animation(puzzle: Puzzle, moves: Sequence[Move]) -> Frames:
    """Each stick in turn lifts, travels and lands."""
    layout = _layout(puzzle, moves)
    frames = [(layout.scene(_after(layout, puzzle, ())), _PUZZLE_MS)]
    for done, move in enumerate(moves):
        still = _after(layout, puzzle, [*moves[:done], Move(move.source, None)])
        start, end = _ends(layout, move)
        turn = (end.angle - start.angle + 180) % 360 - 180
        for frame in range(1, _FRAMES_PER_MOVE + 1):
            time = frame / _FRAMES_PER_MOVE
            way = (1 - math.cos(math.pi * min(max((time - 0.15) / 0.7, 0), 1))) / 2
            pose = Pose(*_on_curve(start, end, way), start.angle + turn * way)
            flying = stick(pose, lift=min(1, 5 * time, 5 * (1 - time)), marked=True)
            frames.append((layout.scene([*still, flying]), _FRAME_MS))
    return [*frames, (solution_scene(puzzle, moves), _SOLVED_MS)]


def touch_scene(board: Board, numbered: Sequence[Spot], held: Spot | None) -> Scene:
    """The board with its symbols lettered, or with the slots on offer numbered."""
    layout = Layout(board.puzzle.equation)
    figures = [vacancy(layout.pose(spot)) for spot in board.vacancies if held]
    start = Board(board.puzzle).sticks
    for spot in board.sticks:
        is_held = spot == held
        figures.append(stick(layout.pose(spot), lift=is_held, marked=is_held or spot not in start))
    for cell, letter in zip(range(len(board.puzzle.equation)), ascii_uppercase, strict=False):
        x, y = layout.centre(cell)
        figures.append(lettering(letter, x, y + 2 * PITCH + 50, 30, GOLD))
    for number, spot in enumerate(numbered, 1):
        x, y, angle = layout.pose(spot)
        if len(spot.slot) > 1:  # a sign's sticks cross, so its labels sit towards their ends
            dx, dy = turned((-36 if spot.slot == "upright" else 36, 0), angle)
            x, y = x + dx, y + dy
        figures += [disc(x, y, 50, CHALK), lettering(str(number), x, y, 28, GROUND)]
    return layout.scene(figures)._replace(height=layout.height + _LETTER_ROOM)


def table_scene(board: Board, labels: Mapping[Spot, str], hinted: Collection[Spot]) -> Scene:
    """The board for a page, on which each stick and each empty slot is a button."""
    layout = Layout(board.puzzle.equation, row_cells=_TABLE_CELLS)
    start, figures = Board(board.puzzle).sticks, []
    for role, spots in ("slot", board.vacancies), ("stick", board.sticks):
        for spot in spots:
            pose = layout.pose(spot)
            figure = vacancy(pose) if role == "slot" else stick(pose, marked=spot not in start)
            data = {
                "class": f"{role} hinted" if spot in hinted else role,
                "data-spot": board.spot_code(spot),
                "role": "button",
                "tabindex": "-1",
                "aria-label": labels[spot],
            }
            figures.append(
                figure._replace(strokes=(_FOCUS_RING, *figure.strokes), data=tuple(data.items()))
            )
    return layout.scene(figures)


def _layout(puzzle: Puzzle, moves: Sequence[Move]) -> Layout:
    return Layout(puzzle.equation, (spot for move in moves for spot in move if spot))


def _after(layout: Layout, puzzle: Puzzle, moves: Sequence[Move]) -> list[Figure]:
    """A moved stick carries where it came from, so that a page can slide it."""
    origins = {move.destination: _ends(layout, move)[0] for move in moves if move.destination}
    figures = [ghost(layout.pose(move.source)) for move in moves if move.source]
    for spot in Board(puzzle, tuple(moves)).sticks:
        figure = stick(layout.pose(spot), marked=spot in origins)
        if spot in origins:
            figure = figure._replace(data=(("data-from", " ".join(map(str, origins[spot]))),))
        figures.append(figure)
    return figures


def _ends(layout: Layout, move: Move) -> tuple[Pose, Pose]:
    """Added sticks come from above the picture, and removed ones leave that way."""
    poses = [layout.pose(spot) for spot in move if spot]
    away = poses[0]._replace(y=_OFF_TABLE)
    return poses[0] if move.source else away, poses[-1] if move.destination else away


def _on_curve(start: Pose, end: Pose, way: float) -> Point:
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy) or 1
    # Bow sideways: upwards, unless that would leave the picture.
    side = (1 if dx >= 0 else -1) * (1 if min(start.y, end.y) > 2 * PITCH else -1)
    bow = side * min(length / 3, 125) * 4 * way * (1 - way) / length
    return start.x + dx * way + dy * bow, start.y + dy * way - dx * bow


def _arrow(start: Pose, end: Pose) -> Figure:
    if math.dist(start[:2], end[:2]) < HALF:  # a stick that turns on the spot: follow its tip
        start, end = (
            Pose(pose.x + dx, pose.y + dy, pose.angle)
            for pose in (start, end)
            for dx, dy in [turned((HALF + 14, 0), pose.angle)]
        )
    stop = 1 - 16 / max(math.dist(start[:2], end[:2]), HALF)
    shaft = tuple(_on_curve(start, end, stop * step / 24) for step in range(25))
    (x0, y0), (x, y) = shaft[-3], shaft[-1]
    heading = math.degrees(math.atan2(y - y0, x - x0))
    barbs = [turned((-21, 0), heading + spread) for spread in (-30, 30)]
    head = ((x + barbs[0][0], y + barbs[0][1]), (x, y), (x + barbs[1][0], y + barbs[1][1]))
    inks = (12, GROUND), (6, ACCENT)
    strokes = tuple(Stroke(path, *ink) for ink in inks for path in (shaft, head))
    return Figure(strokes, data=(("class", "arrow"),))
