"""`/squares` and `/triangles`: every way to leave so many shapes, with the sticks in motion."""

import math
from functools import partial

from discord import app_commands

from bot.chat.calls.call import Call, Interaction, handles
from bot.chat.calls.slash import Command, slash
from bot.chat.challenges.challenge import offer
from bot.chat.solving.solving import guarded, shows, solve
from bot.chat.ui.controls import Control, button, menu, pager
from bot.chat.ui.message import Message, heading, hidden, lines, small
from bot.drawing.files import moving, still
from bot.drawing.sheet import LETTERS
from bot.puzzles.fields import Fields
from bot.puzzles.shapes import pictures, text
from bot.puzzles.shapes.puzzle import Shapes, Squares, Triangles
from bot.puzzles.shapes.reply import Reply
from bot.workers.pool import Lane
from solver.shapes.gallery import GALLERY
from solver.shapes.puzzle import MAX_SHAPES, MAX_STICKS, MAX_TO_LEAVE_NONE
from solver.tasks import Action

_MOST_MOVED, _MOST_ADDED = MAX_STICKS[Action.MOVE], MAX_STICKS[Action.ADD]

_HINTS, _SHEET, _MENU = "hints", "sheet", "menu"


def _command(kind: type[Shapes]) -> Command:
    @slash(kind.name, anywhere=True)
    async def command(
        call: Call,
        board: str,
        hints: bool = False,
        check: str | None = None,
        private: bool = False,
        make: app_commands.Range[int, 0, MAX_SHAPES] | None = None,
        moves: app_commands.Range[int, 1, _MOST_MOVED] | None = None,
        add: app_commands.Range[int, 1, _MOST_ADDED] | None = None,
        remove: app_commands.Range[int, 1, MAX_TO_LEAVE_NONE] | None = None,
        equal: bool = False,
    ) -> None:
        if make is None and not (moves or add or remove or equal):
            board = _with_its_task(kind, board)
        options = Fields.of(make=make, moves=moves, add=add, remove=remove, equal=equal)
        await solve(call, board, options, kind, hints=hints, check=check, private=private)

    @command.autocomplete("board")
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """After a paste Discord sends a label in place of its value, so the reader knows both."""
        say, begun = Call(interaction).say, typed.strip().lower()
        labels = {named.name: text.name(say, named.name) for named in GALLERY[kind.kind.lattice]}
        return [
            app_commands.Choice(name=label, value=name)
            for name, label in labels.items()
            if begun in name or begun in label.lower()
        ]

    return command


def _with_its_task(kind: type[Shapes], board: str) -> str:
    """A suggestion that is picked and sent gets the task that books set on it."""
    return next((named.typed for named in GALLERY[kind.kind.lattice] if named.name == board), board)


squares, triangles = _command(Squares), _command(Triangles)


@shows(Squares, Triangles)
async def _first_page(call: Call, puzzle: Shapes, hints: bool) -> Message:
    return await _page(call, puzzle, 0, _HINTS if hints else "")


@handles(Control.IDEAS_PAGE)
async def _turn(call: Call, owner: str, code: str, idea: str, view: str = "") -> None:
    kind = Triangles if code.startswith(Triangles.kind.code_prefix) else Squares
    chosen = int(call.chosen or idea)
    await call.update(_page, kind.from_code(code), chosen, view, allowed=call.owns(owner))


async def _page(call: Call, puzzle: Shapes, chosen: int, view: str) -> Message:
    page = partial(_listing, call, puzzle, chosen, view)
    return await guarded(call, puzzle, puzzle.verdict_in, page)


async def _listing(call: Call, puzzle: Shapes, chosen: int, view: str, reply: Reply) -> Message:
    say, puzzle = call.say, puzzle.from_code(reply.code)
    body, footer, ideas = reply.preface(say), small(*reply.footer(say)), reply.shown.result.ideas
    ladder = reply.hints(say) if view == _HINTS else []
    if ladder or not ideas:
        first, *rest = [say("hint.ladder"), *map(hidden, ladder)] if ladder else body
        scene = puzzle.numbered_scene if ladder else puzzle.scene
        picture = await call.workers.run(Lane.STEADY, still, scene)
        content = lines(heading(first), *rest, footer)
        return Message(content, (), picture, puzzle.alt(say), art=puzzle.art)
    chosen = max(min(chosen, len(ideas) - 1), 0)
    if view == _SHEET:
        return await _sheet(call, reply, chosen // len(LETTERS))
    first, *rest = *body, *reply.caption(say, ideas[chosen])
    leading_to = partial(Control.IDEAS_PAGE.id, call.user_id, reply.code)
    buttons = pager(chosen, len(ideas), leading_to(chosen - 1), leading_to(chosen + 1))
    if len(ideas) > 1 and call.may_attach:
        buttons.append(button(say("button.all-ways", count=len(ideas)), leading_to(chosen, _SHEET)))
    figure = reply.shown.puzzle
    return Message(
        lines(heading(first), *rest, footer),
        [buttons + offer(call, puzzle, reply)],
        await call.workers.run(Lane.STEADY, moving, pictures.animation, figure, ideas[chosen]),
        say(f"alt.{puzzle.name}-solution"),
        art=partial(reply.drawing, ideas[chosen]),
    )


async def _sheet(call: Call, reply: Reply, page: int) -> Message:
    say, figure, every = call.say, reply.shown.puzzle, reply.shown.result.ideas
    size = len(LETTERS)
    start, ideas = page * size, every[page * size : (page + 1) * size]
    leading_to = partial(Control.IDEAS_PAGE.id, call.user_id, reply.code)
    around = leading_to(start - size, _SHEET), leading_to(start + size, _SHEET)
    labels = [f"{LETTERS[at]} · {text.made(say, figure, idea)}" for at, idea in enumerate(ideas)]
    offered = zip(labels, range(start, len(every)), strict=False)
    first, *rest = (
        *reply.preface(say),
        say("shapes.sheet", first=start + 1, last=start + len(ideas), count=len(every)),
    )
    return Message(
        lines(heading(first), *rest, small(*reply.footer(say))),
        [
            pager(page, math.ceil(len(every) / size), *around),
            [menu(say("button.watch"), leading_to(start, _MENU), offered)],
        ],
        await call.workers.run(Lane.STEADY, still, pictures.ideas_sheet, figure, ideas),
        say("alt.sheet"),
    )
