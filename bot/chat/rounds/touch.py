"""Playing a round on buttons, for phones. The taps so far travel in each button's id."""

from functools import partial

from bot.chat.calls.call import Call, handles
from bot.chat.rounds import inputs
from bot.chat.rounds.hints import taken_note
from bot.chat.rounds.messages import answer_button, hint_button
from bot.chat.rounds.verdicts import judged
from bot.chat.ui.controls import BY_TOUCH, Control, button
from bot.chat.ui.message import Message, lines, small
from bot.play.values import Hints, Tapped
from bot.play.view import View, puzzle_in, title
from bot.store.models import Round


@handles(Control.TOUCH)
async def _begin(call: Call, ref: str) -> None:
    await call.reply(_after, ref, "")


@handles(Control.TAP)
async def _tap(call: Call, owner: str, ref: str, taps: str, _: str) -> None:
    mine = call.owns(owner)
    await call.update(_after, ref, taps if mine else "", allowed=mine)


@handles(Control.KEYPAD_HINT)
async def _hint(call: Call, ref: str, seen: str, taps: str) -> None:
    async def work(call: Call) -> Message:
        round = await call.access.round_to_play(ref)
        return await _keypad(call, await call.play.hint(round, taps, int(seen)), taps)

    await call.update(work, allowed=call.on_private_message)


async def opened(call: Call, round: Round, note: str) -> Message:
    """A new round, for a player who played the last one by touch."""
    call.note_shown(round.ref)
    message = await _keypad(call, Hints(View(round, call.now)), "")
    return message._replace(content=lines(note, message.content))


async def _after(call: Call, ref: str, taps: str) -> Message:
    with call.answering():
        round = await call.access.round_to_play(ref)
        result = await call.play.answer(round, Tapped(taps))
    call.note_shown(round.ref)
    if result and (result.verdict.correct or not result.counted):
        return await judged(call, result, touch=BY_TOUCH)
    view = await call.play.view(round)
    hints = Hints(view) if view.is_settled else await call.play.hints_so_far(view, taps)
    return await _keypad(call, hints, taps, result.text(call.say) if result else "")


async def _keypad(call: Call, hints: Hints, taps: str, verdict: str = "") -> Message:
    say, view, round = call.say, hints.view, hints.view.round
    puzzle, is_stored = puzzle_in(round), bool(verdict or hints.taken)
    picture = await inputs.keypad_picture(call, puzzle, taps, hints.given, is_stored=is_stored)
    (*progress, prompt), rows = inputs.keypad(
        say, puzzle, taps, partial(Control.TAP.id, call.user_id, round.ref)
    )
    if view.has_hints:
        asking = Control.KEYPAD_HINT.id(round.ref, hints.taken, taps)
        if view.is_settled:  # free ones are not stored, so they need a message of their own
            asking = Control.HINT.id(round.ref, 0)
        rows[-1].append(hint_button(say, view, asking, disabled=0 < hints.taken == hints.total))
    if view.may_give_up and not view.is_settled:
        rows[-1].append(answer_button(say, round, "button.type", main=False))
        rows[-1].append(button(say("button.give-up"), Control.GIVE_UP.id(round.ref, BY_TOUCH)))
    given = [*inputs.hint_lines(say, hints), taken_note(say, hints) if hints.taken else ""]
    about = small(puzzle.task(say), title(say, round))
    content = lines(*given, *progress, prompt or verdict, about)
    return Message(content, rows, picture, say("alt.touch"), art=puzzle.art)
