"""What a link to the page unfolds into. It is made of the question alone, and so spoils nothing."""

from typing import NamedTuple
from urllib.parse import urlencode

from bot.i18n.words import Words
from bot.puzzles.protocol import Puzzle


class Preview(NamedTuple):
    title: str  # or else the page's own
    text: str
    picture: str  # its path
    alt: str
    is_wide: bool = False


def usual(say: Words) -> Preview:
    return Preview("", say("web.about"), "/preview.png", say("alt.emblems"))


def of_day(say: Words, number: int | None) -> Preview:
    """It shows no puzzle, which has a clock. Today has no number, since each zone has its own."""
    title = say("run.today", number=str(number)) if number else say("web.today")
    picture = f"/preview/day-{number}.png" if number else "/preview.png"
    return Preview(title, say("web.about-today"), picture, say("alt.emblems"))


def of_puzzle(say: Words, preset: str, puzzle: Puzzle) -> Preview:
    picture = f"/preview/{preset}.png?{urlencode({'puzzle': puzzle.code})}"
    return Preview(puzzle.title(say), puzzle.task(say), picture, puzzle.alt(say), is_wide=True)
