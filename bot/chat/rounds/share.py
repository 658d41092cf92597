"""Share: a player's result, which spoils nothing."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.chat.calls.call import Call, Work, handles
from bot.chat.calls.sending import undoing
from bot.chat.ui import language
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import Message, lines, name_of, small
from bot.game.rounds import turns
from bot.game.scores import streaks
from bot.i18n.words import Words
from bot.play.run_text import MISSED, SOLVED
from bot.play.view import View, puzzle_in, title
from solver import BadInput

_MAX_MISSES_SHOWN = 9

Shared = TypeVar("Shared")


@handles(Control.SHARE)
async def _share(call: Call, ref: str) -> None:
    # Before the reply, which cannot be made private once it is begun.
    view = await call.play.view(await call.access.round(ref))
    if not view.progress.solved_at:
        raise BadInput("not-solved")
    await once(
        call, partial(turns.set_shared, call.database, view.round, call.user_id), _shared, view
    )


async def once(
    call: Call, set_shared: Callable[[bool], Awaitable[bool]], work: Work[Shared], shared: Shared
) -> None:
    """It is used up only if others see it. Where none could, the result is given to copy."""
    if not call.has_audience:
        return await call.reply(work, shared)
    if not await set_shared(True):
        raise BadInput("already-shared")
    async with undoing(set_shared, False):
        return await call.reply(work, shared, private=False)


def to_copy(say: Words, result: str) -> Message:
    return Message(lines(result, small(say("play.to-copy"))))


async def _shared(call: Call, view: View) -> Message:
    say, round = call.say, view.round
    if call.is_private:
        return to_copy(say, await _result(call, say, view))
    if not view.is_private:
        say = language.for_channel(await call.server(), round.locale, call.interaction.guild)
    again = Control.PRACTISE.id(round.kind) if view.is_private else Control.BEGIN.id(round.ref)
    task = "" if view.is_covered else puzzle_in(round).task(say)
    text = lines(await _result(call, say, view), small(task))
    return Message(text, [[button(say("button.play"), again, main=True)]])


async def _result(call: Call, say: Words, view: View) -> str:
    round, progress = view.round, view.progress
    trail = "💡" * progress.hints + MISSED * min(progress.tries - 1, _MAX_MISSES_SHOWN) + SOLVED
    if progress.took_ms:
        trail += f" · {say.duration(progress.took_ms)}"
    if round.schedule_id:
        streak = await streaks.streak(call.database, round.schedule_id, call.user_id, call.now)
        if streak.length > 1:
            trail += f" · {say('play.streak', count=streak.length)}"
    return lines(say("play.shared", name=name_of(call.player), round=title(say, round)), trail)
