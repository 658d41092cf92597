"""Hints, from a post or the hint before. A keypad shows its own."""

from bot.chat.calls.call import Call, handles
from bot.chat.rounds.messages import answer_button, hint_button
from bot.chat.ui.controls import Control
from bot.chat.ui.message import Message, hidden, lines, small
from bot.i18n.words import Words
from bot.play.values import Hints
from bot.play.view import puzzle_in


@handles(Control.HINT)
async def _hint(call: Call, ref: str, seen: str, taps: str = "") -> None:
    if seen == "0":  # on a post, which cannot know how many each reader has had
        await call.reply(_hints, ref, None, taps)
    else:
        await call.update(_hints, ref, int(seen), taps, allowed=call.on_private_message)


def taken_note(say: Words, hints: Hints) -> str:
    note, view = say("hint.tally", count=hints.taken, total=hints.total), hints.view
    if view.charges_hints:
        note = say.sentences(note, say("hint.cost" if view.worth else "hint.rating-cost"))
    return small(note)


async def _hints(call: Call, ref: str, seen: int | None, taps: str) -> Message:
    """They are paid for, so their picture is urgent."""
    round, say, workers = await call.access.round_to_play(ref), call.say, call.workers.urgent()
    call.note_shown(round.ref)
    hints = await call.play.hint(round, taps, seen)
    puzzle, buttons = puzzle_in(round), [answer_button(say, round)]
    numbered = puzzle.numbered_illustration()
    given = [puzzle.hint_text(say, hint) for hint in hints.given]
    if hints.view.is_settled and seen is None:
        text = lines(say("hint.ladder"), *map(hidden, given), small(say("hint.free")))
        picture = await numbered.picture(workers) if numbered else None
    else:
        if hints.has_more:
            buttons.append(hint_button(say, hints.view, Control.HINT.id(ref, hints.taken, taps)))
        text = lines(*given, taken_note(say, hints))
        picture = await puzzle.hint_picture(workers, taps, hints.given)
    art = numbered.art if numbered else None
    return Message(text, [buttons], picture, puzzle.alt(say), art=art)
