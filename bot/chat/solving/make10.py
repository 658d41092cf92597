"""`/make10`: every way to make the target."""

import math
import re
from functools import partial

from discord import app_commands

from bot.chat.calls.call import Call, Interaction, handles
from bot.chat.calls.slash import slash
from bot.chat.challenges.challenge import offer
from bot.chat.solving.solving import guarded, shows, solve
from bot.chat.ui.controls import Control, Item, button, menu, pager
from bot.chat.ui.message import Message, heading, hidden, lines, small
from bot.drawing.files import still
from bot.i18n.words import LANGUAGES, Words
from bot.puzzles import notation
from bot.puzzles.fields import Fields
from bot.puzzles.make10 import steps
from bot.puzzles.make10.pictures import tree_scene
from bot.puzzles.make10.puzzle import Make10
from bot.puzzles.make10.reply import SHORT_PAGE, Reply, verdict_in
from bot.workers.pool import Lane
from solver import ten
from solver.normalise import plain
from solver.ten.checking import tree_of

_IDEAS, _ALL, _HINTS = "ideas", "all", "hints"


@slash("make10", anywhere=True)
async def command(
    call: Call,
    numbers: str,
    target: int | None = None,
    hints: bool = False,
    check: str | None = None,
    private: bool = False,
    keep_order: bool = False,
    allow: str = "",
    countdown: bool = False,
) -> None:
    options = Fields.of(
        target=target, keep_order=keep_order, allow=_as_codes(allow), countdown=countdown
    )
    await solve(call, numbers, options, Make10, hints=hints, check=check, private=private)


@shows(Make10)
async def _first_page(call: Call, puzzle: Make10, hints: bool) -> Message:
    return await _page(call, puzzle, _HINTS if hints else _IDEAS, 0)


@command.autocomplete("allow")
async def _suggest_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    say = Call(interaction).say
    chosen = [rule for rule in ten.HouseRule if rule in plain(_as_codes(typed[:100]))]
    offers = [chosen, *([*chosen, rule] for rule in ten.HouseRule if rule not in chosen)]
    return [
        app_commands.Choice(
            name=say.listed(say(f"rule.{rule}") for rule in rules), value=",".join(rules)
        )
        for rules in offers
        if rules
    ]


def _as_codes(typed: str) -> str:
    """After a paste, Discord sends a suggestion's label in place of its value."""
    for say in map(Words, LANGUAGES if typed else ()):
        for rule in ten.HouseRule:
            typed = typed.replace(say(f"rule.{rule}"), rule)
        for word in re.findall(r"[^\W\d]+", say.listed("123")):  # such as "and"
            typed = typed.replace(f" {word} ", ",")
    return typed


@handles(Control.SOLUTIONS_PAGE)
async def _turn(call: Call, owner: str, code: str, view: str, page: str) -> None:
    await call.update(_page, Make10.from_code(code), view, int(page), allowed=call.owns(owner))


@handles(Control.EXPLAIN)
async def _explain(call: Call, code: str) -> None:
    await call.reply(_explanation, Make10.from_code(code))


async def _page(call: Call, puzzle: Make10, view: str, page: int) -> Message:
    solving = partial(verdict_in, puzzle=puzzle.hand)
    return await guarded(call, puzzle, solving, partial(_listing, call, puzzle, view, page))


async def _listing(call: Call, puzzle: Make10, view: str, page: int, reply: Reply) -> Message:
    say = call.say
    if not reply.solutions:
        return await _no_solution(call, puzzle, reply)
    if view == _HINTS and (ladder := reply.hints(say)):
        return Message(lines(say("hint.ladder"), *map(hidden, ladder), small(*reply.footer(say))))
    listed = reply.solutions if view == _ALL else reply.ideas
    pages = math.ceil(len(listed) / SHORT_PAGE)
    page = min(max(page, 0), pages - 1)
    shown = listed[page * SHORT_PAGE : (page + 1) * SHORT_PAGE]
    first, *rest = (puzzle.answer_text(say, solution) for solution in shown)

    def leading_to(view: str, page: int) -> str:
        return Control.SOLUTIONS_PAGE.id(call.user_id, puzzle.code, view, page)

    buttons = pager(page, pages, leading_to(view, page - 1), leading_to(view, page + 1))
    if len(reply.solutions) > len(reply.ideas):
        label = say("button.ideas") if view == _ALL else reply.offer_of_all(say)
        buttons.append(button(label, leading_to(_IDEAS if view == _ALL else _ALL, 0)))
    explain, picker = Control.EXPLAIN.id(puzzle.code), list[Item]()
    if len(listed) == 1:
        buttons.append(button(say("button.steps"), explain))
    elif offered := [(notation.pretty(s), s) for s in shown if len(s) <= 100]:
        picker.append(menu(say("button.steps-of"), explain, offered))
    if not page:
        rest += reply.under_house_rules(say)
    content = lines(first if page else heading(first), *rest, small(*reply.footer(say)))
    return Message(content, [buttons + offer(call, puzzle, reply), picker])


async def _no_solution(call: Call, puzzle: Make10, reply: Reply) -> Message:
    advised = partial(guarded, call, puzzle, reply.advised_in, partial(_no_solution, call, puzzle))
    verdict, *rest = reply.without_solution(call.say)
    text = lines(heading(verdict), *rest, small(*reply.footer(call.say)))
    return Message(text, later=advised if reply.awaits_advice else None)


async def _explanation(call: Call, puzzle: Make10) -> Message:
    solving = partial(verdict_in, puzzle=puzzle.hand)
    return await guarded(call, puzzle, solving, partial(_steps, call, puzzle))


async def _steps(call: Call, puzzle: Make10, reply: Reply) -> Message:
    expression = call.chosen or reply.solutions[0]
    solution = tree_of(puzzle.hand, expression)
    content = lines(
        heading(puzzle.answer_text(call.say, expression)),
        *map(steps.step, solution.steps()),
        call.say("make10.rpn", rpn=f"`{solution.rpn()}`"),
        lines("```", *steps.tree(solution), "```"),
    )
    picture = await call.workers.run(Lane.STEADY, still, tree_scene, solution)
    return Message(content, picture=picture, alt=call.say("alt.make10-solution"))
