"""Jobs that draw a board for a page, as inline SVG."""

import re
from collections import defaultdict

from bot.drawing.matches import Pose, as_button, stick, vacancy
from bot.drawing.scene import Figure
from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.matchstick import text
from bot.puzzles.matchstick.layout import Layout
from bot.puzzles.matchstick.pictures import puzzle_scene, solution_scene
from solver import sticks
from solver.sticks import Action, Genre, Spot
from solver.sticks.answers import Place
from solver.sticks.board import Board

_TABLE_CELLS = 5  # to a row, so that a finger can pick out one stick
_SMALL, _SMALL_PITCH = 0.45, 52
_FAMILIES = {"rising", "falling", "arm"}, set("abcdefg")  # and the level ones
_OPENS_A_GAP = {Genre.DIGITS: {"level"}, Genre.ROMAN: {"upright", "level"}, Genre.NUMBER: {"b"}}


def board(language: str, puzzle: sticks.Puzzle, answer: sticks.Answer | None) -> str:
    say = Words(language)
    if answer:
        return svg(solution_scene(puzzle, answer), say("alt.matchstick-solution"))
    return svg(puzzle_scene(puzzle), text.alt(say, puzzle))


def table(language: str, board: Board, hinted: tuple[Spot, ...]) -> str:
    """Each stick and each empty slot is a button."""
    say, puzzle, start = Words(language), board.puzzle, Board(board.puzzle).sticks
    offered = [
        s
        for s in board.vacancies
        if not s.gap or board.shape(s.place) or s.slot in _OPENS_A_GAP[puzzle.genre]
    ]
    beneath: dict[Place, list[Spot]] = defaultdict(list)
    for spot in filter(lambda spot: _is_hard_to_aim_at(board, spot), offered):
        beneath[spot.place].append(spot)
    in_place = [spot for spot in offered if spot not in beneath[spot.place]]
    terms = re.findall(r"\W?\w+", puzzle.equation) if puzzle.genre == Genre.ROMAN else []
    row_cells = max([_TABLE_CELLS, *map(len, terms)])  # a numeral is never broken
    layout = Layout(puzzle, [*board.sticks, *in_place], row_cells=row_cells)

    def slot(spot: Spot) -> Figure:
        if spot in in_place:
            return vacancy(layout.pose(spot))
        (x, y), row = layout.middle(spot.place), beneath[spot.place]
        x += (row.index(spot) - (len(row) - 1) / 2) * _SMALL_PITCH
        y += layout.row_height / 2 - (14 if spot.gap else 36)
        return vacancy(Pose(x, y, layout.pose(spot).angle))._replace(scale=_SMALL)

    def button(figure: Figure, role: str, spot: Spot) -> Figure:
        marks = {
            "hinted": spot in hinted,
            "faint": role == "slot" and board.text(spot.place) == "1",  # so that its cell shows
            "unlikely": role == "slot" and spot.slot == "upper",
        }
        role = " ".join([role, *filter(marks.get, marks)])
        return as_button(figure, role, board.spot_code(spot), text.spot(say, puzzle.equation, spot))

    figures = [button(slot(spot), "slot", spot) for spot in offered]
    for spot in board.sticks:
        figure = stick(layout.pose(spot), marked=spot not in start)
        is_fixed = puzzle.action == Action.ADD and spot in start
        figures.append(figure if is_fixed else button(figure, "stick", spot))
    return svg(layout.scene(figures), say("alt.touch"), role="group")


def _is_hard_to_aim_at(board: Board, spot: Spot) -> bool:
    """Such a slot would cross others, or has no room. It is offered beneath its place instead."""

    def family(slot: str) -> tuple[bool, ...]:
        return tuple(slot in slots for slots in _FAMILIES)

    held, is_roman = board.shape(spot.place), board.puzzle.genre == Genre.ROMAN
    if not held:
        return (spot.gap and spot.slot != "upright") or spot.slot in _FAMILIES[0]
    is_wider = is_roman and spot.slot in {"level", "foot"} and "level" not in held
    return is_wider or family(spot.slot) not in map(family, held)
