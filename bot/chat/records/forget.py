"""`/forget-me`: erase a player's data, after a confirmation."""

from contextlib import suppress

from bot.chat.api.connecting import FAILURES
from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.ui.buttons import decline_button
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import Message, lines
from bot.game.records import forget
from solver import BadInput


@slash("forget-me", anywhere=True)
async def command(call: Call) -> None:
    await call.reply(_ask)


async def _ask(call: Call) -> Message:
    erase = button(call.say("forget.yes"), Control.FORGET.id(call.user_id, "yes"), danger=True)
    keep = button(call.say("forget.no"), Control.FORGET.id(call.user_id, "no"))
    return Message(call.say("forget.ask"), [[erase, keep]])


@handles(Control.FORGET)
async def _decided(call: Call, owner: str, decision: str) -> None:
    if not call.owns(owner):
        raise BadInput("not-yours")

    async def work(call: Call) -> Message:
        if decision != "yes":
            return Message(call.say("forget.kept"))
        roles, had_declined = await forget.forget(call.database, call.user_id, call.now)
        for server_id, role_id in roles.items():  # nothing is left to take it back later
            with suppress(*FAILURES):
                await call.interaction.client.http.remove_role(server_id, call.user_id, role_id)
        if had_declined:
            text = lines(call.say("forget.done"), call.say("forget.duels"))
            return Message(text, [[decline_button(call.say, decline=True)]])
        return Message(call.say("forget.done"))

    await call.update(work, allowed=True)
