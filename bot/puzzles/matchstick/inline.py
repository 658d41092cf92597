"""A job that draws a board for a page, as inline SVG."""

from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.matchstick import text
from bot.puzzles.matchstick.pictures import puzzle_scene, solution_scene
from solver import sticks


def board(language: str, puzzle: sticks.Puzzle, answer: sticks.Answer | None) -> str:
    say = Words(language)
    if answer:
        return svg(solution_scene(puzzle, answer), say("alt.matchstick-solution"))
    return svg(puzzle_scene(puzzle), text.alt(say, puzzle))
