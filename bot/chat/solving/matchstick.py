"""`/matchstick`: every answer, with the sticks in motion."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.challenges.challenge import offer
from bot.chat.solving.solving import guarded, shows, solve
from bot.chat.ui.controls import Control, Item, button, menu, pager
from bot.chat.ui.message import Message, heading, hidden, lines, small
from bot.drawing.files import moving
from bot.puzzles.fields import Fields
from bot.puzzles.matchstick import text
from bot.puzzles.matchstick.pictures import animation
from bot.puzzles.matchstick.puzzle import Matchstick
from bot.puzzles.matchstick.reply import Reply
from bot.puzzles.notation import pretty
from bot.workers.pool import Lane
from solver import sticks
from solver.sticks.puzzle import MAX_STICKS
from solver.sticks.shapes import other_seven

_PAGE_STICKS = 8  # a page spells out about this many moves, which keeps it under 2,000 characters

Count = app_commands.Range[int, 1, MAX_STICKS]


@slash("matchstick", anywhere=True)
@app_commands.choices(
    rules=choices("rules", sticks.Rules),
    seven=choices("seven", [4, 3]),
    goal=choices("goal", sticks.Goal),
)
async def command(
    call: Call,
    equation: str,
    hints: bool = False,
    check: str | None = None,
    private: bool = False,
    moves: Count | None = None,
    add: Count | None = None,
    remove: Count | None = None,
    rules: str | None = None,
    seven: int | None = None,
    goal: str | None = None,
) -> None:
    options = Fields.of(moves=moves, add=add, remove=remove, rules=rules, seven=seven, goal=goal)
    await solve(call, equation, options, Matchstick, hints=hints, check=check, private=private)


@shows(Matchstick)
async def _first_page(call: Call, puzzle: Matchstick, hints: bool) -> Message:
    return await _page(call, puzzle, 0, hints)


@handles(Control.ANSWERS_PAGE)
async def _turn(call: Call, owner: str, code: str, answer: str) -> None:
    puzzle, chosen = Matchstick.from_code(code), int(call.chosen or answer)
    await call.update(_page, puzzle, chosen, False, allowed=call.owns(owner))


async def _page(call: Call, puzzle: Matchstick, chosen: int, hints: bool) -> Message:
    page = partial(_listing, call, puzzle, chosen, hints)
    return await guarded(call, puzzle, puzzle.verdict_in, page)


async def _listing(
    call: Call, puzzle: Matchstick, chosen: int, hints: bool, reply: Reply
) -> Message:
    """The page that holds answer number `chosen`, with that answer's animation."""
    say = call.say
    board, answers, footer = reply.puzzle, reply.answers, small(*reply.footer(say))
    if hints and (ladder := reply.hints(say)):
        return Message(lines(say("hint.ladder"), *map(hidden, ladder), footer))
    size = _PAGE_STICKS // reply.shown.puzzle.count
    chosen = max(min(chosen, len(answers) - 1), 0)
    page = chosen // size
    shown = list(enumerate(answers))[page * size : (page + 1) * size]

    def leading_to(board: sticks.Puzzle, answer: object) -> str:
        return Control.ANSWERS_PAGE.id(call.user_id, board.code, answer)

    body = [heading(line) if not at else line for at, line in enumerate(reply.preface(say))]
    for at, drawn in shown:
        line = pretty(drawn.answer.equation)
        body.append(heading(line) if at == chosen else f"**{line}**")
        if not at:
            body.append(reply.assumption(say))
        if needed := reply.needs(say, drawn):
            body.append(say("matchstick.with", tricks=needed))
        body.append(small(*(text.move(say, drawn.puzzle, move) for move in drawn.answer.moves)))
    pages = math.ceil(len(answers) / size)
    buttons = pager(
        page, pages, leading_to(board, (page - 1) * size), leading_to(board, (page + 1) * size)
    )
    variants = () if reply.as_put and board.rules == sticks.Rules.OPEN else _variants(board)
    buttons += [button(say(label), leading_to(other, 0)) for label, other in variants]
    picker: list[Item] = []
    if len(shown) > 1:
        picker.append(
            menu(
                say("button.watch"),
                leading_to(board, ""),
                [(pretty(drawn.answer.equation), at) for at, drawn in shown],
            )
        )
    if answers:
        picture = await call.workers.run(Lane.STEADY, moving, animation, *answers[chosen])
        alt = say("alt.matchstick-solution")
    else:
        picture = await call.workers.run(Lane.STEADY, puzzle.picture)
        alt = puzzle.alt(say)
    return Message(
        lines(*body, "\n" + footer),
        [buttons + offer(call, puzzle, reply), picker],
        picture,
        alt,
    )


def _variants(board: sticks.Puzzle) -> Iterator[tuple[str, sticks.Puzzle]]:
    if board.goal:
        yield f"seven.{other_seven(board.seven)}", replace(board, seven=other_seven(board.seven))
        goal = next(goal for goal in sticks.Goal if goal != board.goal)
        yield f"goal.{goal}", replace(board, goal=goal)
    else:
        rules = next(rules for rules in sticks.Rules if rules != board.rules)
        yield f"rules.{rules}", replace(board, rules=rules)
