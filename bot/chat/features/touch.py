"""Playing a round on buttons, for phones. The taps so far travel in each button's id."""

from bot.chat.announcements import hint_button
from bot.chat.call import Call, handles
from bot.chat.controls import Control, button
from bot.chat.message import Message, heading, lines, small
from bot.chat.verdicts import outcome
from bot.drawing.files import Picture
from bot.errors import Busy
from bot.play.service import puzzle_in
from bot.play.values import Tapped
from bot.puzzles.keypad import Key
from bot.puzzles.protocol import Puzzle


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
    picture = await _drawn(call, puzzle, taps, is_stored=bool(result))
    if result and (result.verdict.correct or not result.counted):
        return outcome(say, result)._replace(picture=picture, alt=say("alt.touch"))
    keypad = puzzle.keypad(say, taps)
    keys = [
        *keypad.keys,
        [
            Key(say("button.undo"), keypad.undone, bool(taps)),
            Key(say("button.reset"), "", bool(taps)),
        ],
    ]
    rows = [
        [
            button(
                key.label,
                Control.TAP.id(call.user_id, round.ref, key.taps, f"{r}.{c}"),
                main=key.chosen,
                disabled=not key.enabled,
            )
            for c, key in enumerate(row)
        ]
        for r, row in enumerate(keys)
    ]
    if (view := await call.play.view(round)).has_hints:
        taken = view.progress.hints
        rows[-1].append(hint_button(say, view, Control.KEYPAD_HINT.id(round.ref, taken, taps)))
    verdict = puzzle.verdict_text(say, result.verdict) if result else ""
    prompt = heading(keypad.prompt) if keypad.prompt else verdict
    content = lines(*keypad.progress, prompt, small(puzzle.task(say)))
    return Message(content, rows, picture, say("alt.touch"), art=puzzle.art)


async def _drawn(call: Call, puzzle: Puzzle, taps: str, *, is_stored: bool) -> Picture | None:
    try:
        return await puzzle.keypad_picture(call.workers, taps)
    except Busy:
        if is_stored:  # a verdict can do without a picture
            return None
        raise
