"""Jobs that draw a board for a page, as inline SVG."""

from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.matchstick import text
from bot.puzzles.matchstick.pictures import puzzle_scene, solution_scene, table_scene
from solver import sticks
from solver.sticks.board import Board


def board(language: str, puzzle: sticks.Puzzle, moves: tuple[sticks.Move, ...]) -> str:
    say = Words(language)
    if moves:
        return svg(solution_scene(puzzle, moves), say("alt.matchstick-solution"))
    return svg(puzzle_scene(puzzle), text.alt(say, puzzle))


def solved(language: str, puzzle: sticks.Puzzle) -> str:
    return board(language, puzzle, sticks.solve(puzzle).solutions[0].moves)


def table(language: str, board: Board, hinted: tuple[sticks.Spot, ...]) -> str:
    say = Words(language)
    labels = {
        spot: text.spot(say, board.puzzle.equation, spot) for spot in board.sticks + board.vacancies
    }
    return svg(table_scene(board, labels, hinted), say("alt.touch"), role="group")
