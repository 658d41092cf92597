"""Jobs for a worker: what a puzzle has to teach once it is over, and pictures of answers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.drawing.files import Picture, still
from bot.drawing.scene import Scene
from bot.drawing.sheet import sheet
from bot.drawing.svg import svg
from bot.puzzles.protocol import Puzzle
from solver import Level, Theme, Verdict


class Lesson(NamedTuple):
    ideas: list[str]
    simplest: Verdict  # the first of them, which the theme is about
    level: Level | None
    theme: Theme | None  # only with a level, at which others like it can be dealt
    trick: Verdict | None


def lesson_of(puzzle: Puzzle) -> Lesson:
    ideas, trick = puzzle.ideas(), puzzle.trick_answer()
    grade = puzzle.grade() if puzzle.is_playable else None
    return Lesson(
        ideas,
        puzzle.judge(ideas[0]).verdict,
        grade.level if grade else None,
        puzzle.theme() if grade else None,
        puzzle.judge(trick).verdict if trick else None,
    )


def answer_still(puzzle: Puzzle, answer: str) -> Picture:
    return still(partial(puzzle.answer_scene, answer))


def answer_svg(puzzle: Puzzle, answer: str, alt: str) -> str:
    return svg(puzzle.answer_scene(answer), alt)


def answers_sheet(answers: Sequence[tuple[Puzzle, str]]) -> Scene:
    scenes = [puzzle.answer_scene(answer, is_small=True) for puzzle, answer in answers]
    return sheet(scenes, is_one_scale=len({puzzle for puzzle, _ in answers}) == 1)
