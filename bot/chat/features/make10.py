"""`/make10`: every way to make the target."""

import math
import re

from discord import app_commands

from bot.chat.call import Call, Interaction, handles
from bot.chat.controls import Control, Item, button, menu, pager
from bot.chat.message import Message, heading, hidden, lines, small
from bot.chat.slash import slash
from bot.pictures.hands import tree_scene
from bot.replies.drawing import still
from bot.replies.make10 import Reply, solve_in
from bot.text import make10 as text
from bot.text import notation
from bot.text.words import LANGUAGES, Words
from bot.workers.pool import Lane
from solver import BadInput, ten
from solver.normalise import plain
from solver.ten.checking import tree_of

_PAGE = 10
_IDEAS, _ALL, _HINTS = "ideas", "all", "hints"


@slash("make10", anywhere=True)
async def make10(
    call: Call,
    numbers: str,
    target: int | None = None,
    keep_order: bool = False,
    allow: str = "",
    countdown: bool = False,
    hints: bool = False,
    check: str | None = None,
    private: bool = False,
) -> None:
    puzzle = ten.read(
        numbers, target=target, keep_order=keep_order, allow=_as_codes(allow), countdown=countdown
    )
    if check:
        await call.reply(_verdict(call, puzzle, check))
    else:
        await call.reply(_page(call, puzzle, _HINTS if hints else _IDEAS, 0), private=private)


@make10.autocomplete("allow")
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


@handles(Control.HAND_PAGE)
async def _turn(call: Call, owner: str, code: str, view: str, page: str) -> None:
    work = _page(call, ten.Puzzle.from_code(code), view, int(page))
    await call.update(work, allowed=call.owns(owner))


@handles(Control.EXPLAIN)
async def _explain(call: Call, code: str) -> None:
    await call.reply(_explanation(call, ten.Puzzle.from_code(code)))


async def _solve(call: Call, puzzle: ten.Puzzle) -> Reply:
    if (await call.cached_server()).spoils("make10", puzzle.code, call.now):
        raise BadInput("open-round")
    return await solve_in(call.workers, puzzle)


async def _page(call: Call, puzzle: ten.Puzzle, view: str, page: int) -> Message:
    reply, say = await _solve(call, puzzle), call.say
    if not reply.solutions:
        verdict, *rest = reply.without_solution(say)
        return Message(lines(heading(verdict), *rest, small(*reply.footer(say))))
    if view == _HINTS and (ladder := reply.hints(say)):
        return Message(lines(say("hint.ladder"), *map(hidden, ladder), small(*reply.footer(say))))
    listed = reply.solutions if view == _ALL else reply.ideas
    pages = math.ceil(len(listed) / _PAGE)
    page = min(max(page, 0), pages - 1)
    shown = listed[page * _PAGE : (page + 1) * _PAGE]
    first, *rest = (text.equation(solution, puzzle.target) for solution in shown)

    def leading_to(view: str, page: int) -> str:
        return Control.HAND_PAGE.id(call.user_id, puzzle.code, view, page)

    buttons = pager(page, pages, leading_to(view, page - 1), leading_to(view, page + 1))
    if len(reply.solutions) > len(reply.ideas):
        other, label = (_IDEAS, "button.ideas") if view == _ALL else (_ALL, "button.all")
        buttons.append(button(say(label, count=len(reply.solutions)), leading_to(other, 0)))
    explain, picker = Control.EXPLAIN.id(puzzle.code), list[Item]()
    if len(listed) == 1:
        buttons.append(button(say("button.steps"), explain))
    elif options := [(notation.pretty(s), s) for s in shown if len(s) <= 100]:
        picker.append(menu(say("button.steps-of"), explain, options))
    content = lines(first if page else heading(first), *rest, small(*reply.footer(say)))
    return Message(content, [buttons, picker])


async def _verdict(call: Call, puzzle: ten.Puzzle, answer: str) -> Message:
    verdict = await call.workers.run(Lane.QUICK, ten.check, puzzle, answer)
    return Message(lines(text.verdict(call.say, verdict), small(text.question(call.say, puzzle))))


async def _explanation(call: Call, puzzle: ten.Puzzle) -> Message:
    expression = call.chosen or (await _solve(call, puzzle)).solutions[0]
    solution = tree_of(puzzle, expression)
    content = lines(
        heading(text.equation(expression, puzzle.target)),
        *map(notation.step, solution.steps()),
        call.say("make10.rpn", rpn=f"`{solution.rpn()}`"),
        lines("```", *notation.tree(solution), "```"),
    )
    picture = await call.workers.run(Lane.STEADY, still, tree_scene, solution)
    return Message(content, picture=picture, alt=call.say("alt.make10-solution"))
