"""Playing a round on buttons, for phones. The taps so far travel in each button's id."""

from bot.chat.call import Call, handles
from bot.chat.controls import Control, button
from bot.chat.message import Message, heading, lines, small
from bot.chat.verdicts import outcome
from bot.errors import Busy
from bot.game import plays
from bot.replies.drawing import Picture
from bot.replies.keypads import Key, Keypad
from bot.replies.views import VIEWS
from bot.workers.pool import Lane


@handles(Control.TOUCH)
async def _begin(call: Call, round_id: str) -> None:
    await call.reply(_after(call, round_id, ""))


@handles(Control.TAP)
async def _tap(call: Call, owner: str, round_id: str, taps: str, _: str) -> None:
    mine = call.owns(owner)
    await call.update(_after(call, round_id, taps if mine else ""), allowed=mine)


async def _after(call: Call, round_id: str, taps: str) -> Message:
    say, verdict, attempt = call.say, "", None
    with call.answering():
        round = await call.round(round_id)
        view = VIEWS[round.kind]
        keypad = view.keypad(say, round.puzzle, taps)
        if keypad.answer:
            attempt = await plays.answer(
                call.database, call.workers, round, call.player, keypad.answer, call.now
            )
    if attempt:
        if attempt.verdict.correct or attempt.progress is None:
            message = await outcome(call, round, attempt)
            return message._replace(picture=await _drawn(call, keypad), alt=say("alt.touch"))
        verdict = view.verdict(say, attempt.verdict)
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
                Control.TAP.id(call.user_id, round.id, key.taps, f"{r}.{c}"),
                main=key.chosen,
                disabled=not key.enabled,
            )
            for c, key in enumerate(row)
        ]
        for r, row in enumerate(keys)
    ]
    content = lines(
        *keypad.progress,
        heading(keypad.prompt) if keypad.prompt else verdict,
        small(view.rule(say, round.puzzle)),
    )
    return Message(content, rows, await _drawn(call, keypad), say("alt.touch"))


async def _drawn(call: Call, keypad: Keypad) -> Picture | None:
    try:
        return await call.workers.run(Lane.STEADY, keypad.draw) if keypad.draw else None
    except Busy:
        if keypad.answer:  # it is stored, and its verdict can do without a picture
            return None
        raise
