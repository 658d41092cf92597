"""`/make10 4 4 4 4 = 1..100`: the simplest way to each target."""

from functools import partial

from bot.chat.calls.call import Call, handles
from bot.chat.solving.solving import guarded, shows
from bot.chat.ui.controls import Control, pager
from bot.chat.ui.message import Message, heading, lines, small
from bot.puzzles.fields import Fields
from bot.puzzles.make10.puzzle import EveryTarget
from bot.puzzles.make10.targets import Reply
from solver import ten

_LINES, _CHARACTERS = 25, 1_400  # of a page


@shows(EveryTarget)
async def _first_page(call: Call, puzzle: EveryTarget, hints: bool) -> Message:
    if hints:
        puzzle.require_one()
    return await _page(call, puzzle, 0)


@handles(Control.TARGETS_PAGE)
async def _turn(call: Call, owner: str, code: str, last: str, page: str) -> None:
    hand = ten.Puzzle.from_code(code)
    puzzle = EveryTarget(hand, wanted=range(hand.target, int(last) + 1))
    await call.update(_page, puzzle, int(page), allowed=call.owns(owner))


async def _page(call: Call, puzzle: EveryTarget, page: int) -> Message:
    return await guarded(call, puzzle, puzzle.solve_in, partial(_listing, call, puzzle, page))


async def _listing(call: Call, puzzle: EveryTarget, page: int, reply: Reply) -> Message:
    say = call.say
    pages = _paged([*reply.missing(say), *reply.equations(Fields())])
    page = min(max(page, 0), len(pages) - 1)
    previous, following = (
        Control.TARGETS_PAGE.id(call.user_id, puzzle.code, puzzle.wanted[-1], page + step)
        for step in (-1, 1)
    )
    text = lines(heading(reply.headline(say)), *pages[page], small(*reply.footer(say)))
    return Message(text, [pager(page, len(pages), previous, following)])


def _paged(texts: list[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for text in texts:
        if len(pages[-1]) >= _LINES or len(lines(*pages[-1], text)) > _CHARACTERS:
            pages.append([])
        pages[-1].append(text)
    return pages
