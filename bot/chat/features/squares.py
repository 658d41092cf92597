"""`/squares`: every way to leave so many squares, with the sticks in motion."""

from discord import app_commands

from bot.chat.call import Call, handles
from bot.chat.controls import Control, pager
from bot.chat.features.challenge import offer
from bot.chat.features.solving import options, shows, solve
from bot.chat.message import Message, heading, hidden, lines, small
from bot.chat.slash import slash
from bot.drawing.files import moving
from bot.puzzles.reader import read_any
from bot.puzzles.squares.pictures import animation
from bot.puzzles.squares.puzzle import Squares
from bot.workers.pool import Lane
from solver.squares.puzzle import MAX_SQUARES


@slash("squares", anywhere=True)
async def squares(
    call: Call,
    board: str,
    hints: bool = False,
    check: str | None = None,
    private: bool = False,
    make: app_commands.Range[int, 1, MAX_SQUARES] | None = None,
    moves: app_commands.Range[int, 1, 5] | None = None,
    add: app_commands.Range[int, 1, 5] | None = None,
    remove: app_commands.Range[int, 1, 10] | None = None,
) -> None:
    puzzle = read_any(board, options(call), Squares)
    await solve(call, puzzle, hints=hints, check=check, private=private)


@shows(Squares)
async def _first_page(call: Call, puzzle: Squares, hints: bool) -> Message:
    return await _page(call, puzzle, 0, hints)


@handles(Control.IDEAS_PAGE)
async def _turn(call: Call, owner: str, code: str, idea: str) -> None:
    await call.update(_page, Squares.from_code(code), int(idea), False, allowed=call.owns(owner))


async def _page(call: Call, puzzle: Squares, chosen: int, hints: bool) -> Message:
    await call.access.refuse_spoiler(puzzle)
    reply, say = await puzzle.solve_in(call.workers), call.say
    body, footer, ideas = reply.preface(say), small(*reply.footer(say)), reply.shown.result.ideas
    if hints and (ladder := reply.hints(say)):
        body, ideas = [say("hint.ladder"), *map(hidden, ladder)], ()
    if not ideas:
        picture = await call.workers.run(Lane.STEADY, puzzle.picture)
        text = lines(heading(body[0]), *body[1:], footer)
        return Message(text, (), picture, puzzle.alt(say), art=puzzle.art)
    chosen = max(min(chosen, len(ideas) - 1), 0)
    first, *rest = *body, reply.line(say, ideas[chosen])
    around = (Control.IDEAS_PAGE.id(call.user_id, puzzle.code, chosen + step) for step in (-1, 1))
    return Message(
        lines(heading(first), *rest, footer),
        [pager(chosen, len(ideas), *around) + offer(call, puzzle, reply)],
        await call.workers.run(Lane.STEADY, moving, animation, reply.shown.puzzle, ideas[chosen]),
        say("alt.squares-solution"),
        art=reply.art,
    )
