"""Playing a round on buttons, for phones. The taps so far travel in each button's id."""

from functools import partial

from bot.chat import entry
from bot.chat.announcements import hint_button
from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message, lines, small
from bot.chat.verdicts import outcome
from bot.play.service import puzzle_in
from bot.play.values import Tapped


@handles(Control.TOUCH)
async def _begin(call: Call, ref: str) -> None:
    await call.reply(_after, ref, "")


@handles(Control.TAP)
async def _tap(call: Call, owner: str, ref: str, taps: str, _: str) -> None:
    mine = call.owns(owner)
    await call.update(_after, ref, taps if mine else "", allowed=mine)


async def _after(call: Call, ref: str, taps: str) -> Message:
    with call.answering():
        round = await call.access.round_to_play(ref)
        result = await call.play.answer(round, Tapped(taps))
    say, puzzle = call.say, puzzle_in(round)
    picture = await entry.keypad_picture(call, puzzle, taps, is_stored=bool(result))
    if result and (result.verdict.correct or not result.counted):
        return outcome(say, result)._replace(picture=picture, alt=say("alt.touch"))
    (*progress, prompt), rows = entry.keypad(
        say, puzzle, taps, partial(Control.TAP.id, call.user_id, round.ref)
    )
    if (view := await call.play.view(round)).has_hints:
        taken = view.progress.hints
        rows[-1].append(hint_button(say, view, Control.KEYPAD_HINT.id(round.ref, taken, taps)))
    verdict = puzzle.verdict_text(say, result.verdict) if result else ""
    content = lines(*progress, prompt or verdict, small(puzzle.task(say)))
    return Message(content, rows, picture, say("alt.touch"), art=puzzle.art)
