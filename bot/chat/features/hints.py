"""Hints, from a post, a keypad or the hint before."""

from bot.chat.announcements import answer_button, hint_button
from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message, hidden, lines, small
from bot.play.service import puzzle_in


@handles(Control.HINT)
async def _hint(call: Call, ref: str, seen: str, taps: str = "") -> None:
    if seen == "0":  # on a post, which cannot know how many each reader has had
        await call.reply(_hints, ref, None, taps)
    else:
        await call.update(_hints, ref, int(seen) + 1, taps, allowed=call.on_private_message)


@handles(Control.KEYPAD_HINT)
async def _hint_beside_keypad(call: Call, ref: str, seen: str, taps: str) -> None:
    await call.reply(_hints, ref, int(seen) + 1, taps)


async def _hints(call: Call, ref: str, rungs: int | None, taps: str) -> Message:
    round, say = await call.access.round_to_play(ref), call.say
    hints = await call.play.hint(round, rungs, taps)
    view, count = hints.view, len(hints.given)
    given = [puzzle_in(round).hint_text(say, hint) for hint in hints.given]
    buttons = [answer_button(say, round)]
    if view.is_settled and rungs is None:
        text = lines(say("hint.ladder"), *map(hidden, given), small(say("hint.free")))
        return Message(text, [buttons])
    if count < hints.total:
        buttons.append(hint_button(say, view, Control.HINT.id(round.ref, count, taps)))
    note = say("hint.tally", count=count, total=hints.total)
    if view.charges_hints:
        note = say.sentences(note, say("hint.cost" if view.worth else "hint.rating-cost"))
    return Message(lines(*given, small(note)), [buttons])
