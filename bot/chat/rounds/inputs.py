"""The ways to give an answer: a form, a keypad, and a link to the page."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import TextStyle, ui

from bot.chat.calls.call import Call
from bot.chat.ui.controls import Item, button, link
from bot.chat.ui.message import Message, from_now, heading, verbatim_in
from bot.drawing.files import Picture
from bot.errors import Busy
from bot.game import links
from bot.i18n.words import DEFAULT_LANGUAGE, Words
from bot.play.values import Hints
from bot.play.view import puzzle_in
from bot.puzzles.keypad import Key
from bot.puzzles.protocol import Puzzle
from solver import BadInput, Hint
from solver.normalise import MAX_LENGTH

FORM = "form"  # ends the id of an Answer button, once a figure's numbers have been shown


async def open_form(call: Call, puzzle: Puzzle, custom_id: str) -> None:
    """It holds what was last typed, if the pressed message quotes that."""
    say = call.say
    form = ui.Modal(title=say("form.title"), custom_id=custom_id)
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="answer",
        style=TextStyle.paragraph if puzzle.takes_steps else TextStyle.short,
        placeholder=say(f"form.{puzzle.name}"),
        default=verbatim_in(call.interaction.message) or None,
        max_length=MAX_LENGTH,
    )
    task = puzzle.task(say)
    about = task if len(task) <= 100 else puzzle.question(say)[:100]  # house rules are wordy
    form.add_item(ui.Label(text=puzzle.title(say)[:45], description=about, component=field))
    await call.open_form(form)


def keypad(
    say: Words, puzzle: Puzzle, taps: str, id_of: Callable[[str, str], str]
) -> tuple[list[str], list[list[Item]]]:
    """Its lines and its keys. `id_of` takes a key's taps, and a label that keeps ids apart."""
    pad = puzzle.keypad(say, taps)
    back = Key(say("button.undo"), pad.undone, bool(taps)), Key(say("button.reset"), "", bool(taps))
    rows = [
        [
            button(
                key.label, id_of(key.taps, f"{r}.{c}"), main=key.chosen, disabled=not key.enabled
            )
            for c, key in enumerate(row)
        ]
        for r, row in enumerate([*pad.keys, back])
    ]
    return [*pad.progress, pad.prompt and heading(pad.prompt)], rows


def hint_lines(say: Words, hints: Hints) -> list[str]:
    """Above a puzzle that is being played."""
    puzzle = puzzle_in(hints.view.round)
    return [f"💡 {puzzle.hint_text(say, hint)}" for hint in hints.given]


async def keypad_picture(
    call: Call, puzzle: Puzzle, taps: str, hints: Sequence[Hint], *, is_stored: bool
) -> Picture | None:
    try:
        return await puzzle.keypad_picture(call.workers, taps, hints)
    except Busy:
        if is_stored:  # a verdict or a hint can do without a picture
            return None
        raise


async def board_link(call: Call, board: str) -> Message:
    if not call.services.public_url:
        raise BadInput("no-page")
    say, seat = call.say, links.Seat(call.user_id, board, call.player.name or "")
    token = await links.sign(call.database, seat, call.now)
    query = "" if say.language == DEFAULT_LANGUAGE else f"?lang={say.language}"
    # After the #, which a browser sends to no server and so to no log.
    opening = link(say("button.board"), f"{call.services.public_url}/board{query}#{token}")
    return Message(say("board.link", when=from_now(call.now + links.LIFETIME)), [[opening]])
