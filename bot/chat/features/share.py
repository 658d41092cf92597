"""Share: a player's result, which spoils nothing."""

from bot.chat import language
from bot.chat.call import Call, handles
from bot.chat.controls import Control, button
from bot.chat.message import Message, lines, name_of, small
from bot.game import streaks, turns
from bot.i18n.words import Words
from bot.play.view import View, title
from solver import BadInput

_MAX_MISSES_SHOWN = 9


@handles(Control.SHARE)
async def _share(call: Call, ref: str) -> None:
    # Before the reply, which cannot be made private once it is begun.
    view = await call.play.view(await call.access.round(ref))
    if not view.progress.solved_at:
        raise BadInput("not-solved")
    if not call.may_speak:
        return await call.reply(_to_copy, view)
    if not await turns.mark_shared(call.database, view.round, call.user_id):
        raise BadInput("already-shared")
    return await call.reply(_posted, view, private=False)


async def _posted(call: Call, view: View) -> Message:
    say, round = call.say, view.round
    if not view.is_private:
        say = language.for_channel(await call.server(), round.locale, call.interaction.guild)
    again = Control.PRACTISE.id(round.kind) if view.is_private else Control.BEGIN.id(round.ref)
    return Message(await _result(call, say, view), [[button(say("button.play"), again, main=True)]])


async def _to_copy(call: Call, view: View) -> Message:
    return Message(lines(await _result(call, call.say, view), small(call.say("play.to-copy"))))


async def _result(call: Call, say: Words, view: View) -> str:
    round, progress = view.round, view.progress
    trail = "💡" * progress.hints + "⬛" * min(progress.tries - 1, _MAX_MISSES_SHOWN) + "🟩"
    if progress.took_ms:
        trail += f" · {say.duration(progress.took_ms)}"
    if round.schedule_id:
        streak = await streaks.streak(call.database, round.schedule_id, call.user_id, call.now)
        if streak.length > 1:
            trail += f" · {say('play.streak', count=streak.length)}"
    return lines(say("play.shared", name=name_of(call.player), round=title(say, round)), trail)
