"""`/remind`: a direct message before a round closes unsolved."""

from bot.chat.call import Call, handles
from bot.chat.controls import Control, button
from bot.chat.message import Message
from bot.chat.slash import slash
from bot.game import reminders


@slash("remind")
async def remind(call: Call, on: bool = True) -> None:
    await call.reply(_choose, call.server_id, on)


@handles(Control.STOP_REMINDERS)
async def _stopped(call: Call, server_id: str, *_: str) -> None:
    await call.update(_choose, int(server_id), False, allowed=call.on_private_message)


async def _choose(call: Call, server_id: int, on: bool) -> Message:
    if not on:
        await reminders.stop(call.database, server_id, call.user_id)
        return Message(call.say("remind.off"))
    await reminders.start(
        call.database, server_id, call.player, call.interaction.locale.value, call.now
    )
    stop = button(call.say("button.stop-reminders"), Control.STOP_REMINDERS.id(server_id))
    return Message(call.say("remind.on"), [[stop]])
