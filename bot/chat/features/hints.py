"""Hints, from a post, a keypad or the hint before."""

from collections.abc import Callable
from functools import partial

from bot.chat.announcements import answer_button, hint_button
from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message, hidden, lines, small
from bot.drawing.files import still
from bot.drawing.scene import Scene
from bot.play.service import puzzle_in
from bot.puzzles.protocol import Puzzle
from bot.workers.pool import Lane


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
    puzzle, buttons = puzzle_in(round), [answer_button(say, round)]
    given = [puzzle.hint_text(say, hint) for hint in hints.given]
    if view.is_settled and rungs is None:
        text = lines(say("hint.ladder"), *map(hidden, given), small(say("hint.free")))
        return await _drawn(call, Message(text, [buttons]), puzzle, puzzle.numbered_scene)
    if count < hints.total:
        buttons.append(hint_button(say, view, Control.HINT.id(round.ref, count, taps)))
    note = say("hint.tally", count=count, total=hints.total)
    if view.charges_hints:
        note = say.sentences(note, say("hint.cost" if view.worth else "hint.rating-cost"))
    message = Message(lines(*given, small(note)), [buttons])
    return await _drawn(call, message, puzzle, partial(puzzle.hint_scene, hints.given))


async def _drawn(
    call: Call, message: Message, puzzle: Puzzle, scene: Callable[[], Scene]
) -> Message:
    """A figure's hints give numbers, which its post does not show. They are paid for, so urgent."""
    if not puzzle.is_drawn:
        return message
    picture = await call.workers.urgent().run(Lane.STEADY, still, scene)
    return message._replace(picture=picture, alt=puzzle.alt(call.say), art=puzzle.art)
