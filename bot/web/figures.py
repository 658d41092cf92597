"""Jobs that draw the pages' pictures, as inline SVG."""

from typing import NamedTuple

from bot.pictures.boards import puzzle_scene, solution_scene, table_scene
from bot.pictures.hands import tree_scene
from bot.pictures.svg import svg
from bot.text import make10, matchstick, notation
from bot.text.words import Words
from solver import sticks, ten
from solver.sticks.board import Board
from solver.ten.checking import tree_of


class Explained(NamedTuple):
    equation: str
    steps: list[str]
    rpn: str
    tree: str


def explained(language: str, puzzle: ten.Puzzle, solutions: tuple[str, ...]) -> list[Explained]:
    alt = Words(language)("alt.make10-solution")
    return [
        Explained(
            make10.equation(str(tree), puzzle.target),
            list(map(notation.step, tree.steps())),
            tree.rpn(),
            svg(tree_scene(tree), alt),
        )
        for tree in (tree_of(puzzle, solution) for solution in solutions)
    ]


def board(language: str, puzzle: sticks.Puzzle, moves: tuple[sticks.Move, ...]) -> str:
    say = Words(language)
    if moves:
        return svg(solution_scene(puzzle, moves), say("alt.matchstick-solution"))
    return svg(puzzle_scene(puzzle), say("alt.matchstick", puzzle=notation.pretty(puzzle.equation)))


def table(language: str, board: Board, hinted: tuple[sticks.Spot, ...]) -> str:
    say = Words(language)
    labels = {
        spot: matchstick.place(say, board.puzzle, spot) for spot in board.sticks + board.vacancies
    }
    return svg(table_scene(board, labels, hinted), say("alt.touch"), role="group")
