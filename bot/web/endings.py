"""A puzzle's ending on the page."""

from typing import NamedTuple
from urllib.parse import urlencode

from bot.play.endings import Ending
from bot.puzzles.lessons import answer_svg
from bot.web.request import Request, bare_link
from bot.workers.pool import Lane


class Drawing(NamedTuple):
    svg: str
    is_turned: bool


class PageEnding(NamedTuple):
    ending: Ending
    drawings: list[Drawing]  # of its answer, and of another way where words cannot show that
    again: str
    like: str | None


async def for_page(request: Request, ending: Ending) -> PageEnding:
    puzzle, drawings = ending.puzzle, []
    alt = request.say(f"alt.{puzzle.name}-solution")
    for right in ending.drawn:
        svg = await request.workers.run(Lane.STEADY, answer_svg, puzzle, right.answer, alt)
        drawings.append(Drawing(svg, "turned" in right.details.get("tricks", ())))
    like = None
    if alike := ending.likeness:
        query = urlencode({"theme": alike.theme, "level": alike.level, "after": alike.code})
        like = f"/play/{alike.preset}?{query}"
    return PageEnding(ending, drawings, bare_link(ending.kind, puzzle), like)
