"""Asking which puzzle was meant. The readings stand in the message, and a button names one."""

import re

from bot.chat.calls.call import Call
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import Message, inert, lines, verbatim
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import PUZZLES
from bot.puzzles.unsure import asking, readings_of
from solver import BadInput

_READING = re.compile(r"(?m)^\*\*\d\.\*\* `([^`]+)`$")
_LONGEST_LABEL = 34  # that a phone shows whole


def question(
    call: Call, refusal: BadInput, control: Control, *arguments: object, kept: str = ""
) -> Message:
    """The control gets a reading, its puzzle's name and `arguments`. Any other refusal goes on up.

    `kept` is text that would not fit in an id, which the message holds meanwhile.
    """
    if not readings_of(refusal):
        raise refusal
    say, listed, buttons = call.say, [], []
    for number, puzzle in enumerate(readings_of(refusal), 1):
        text = puzzle.as_text(say)
        listed.append(f"**{number}.** `{text}`")
        label = text if len(text) <= _LONGEST_LABEL else say("unsure.number", number=number)
        buttons.append(button(label, control.id(number, puzzle.name, *arguments), main=number == 1))
    return Message(lines(inert(asking(say, refusal)), *listed, verbatim(kept)), [buttons])


def chosen(call: Call, reading: str, name: str) -> Puzzle:
    texts = _READING.findall(call.interaction.message.content if call.interaction.message else "")
    if name not in PUZZLES or not 0 < int(reading) <= len(texts):
        raise BadInput("bad-code")
    return PUZZLES[name].read(texts[int(reading) - 1], Fields())
