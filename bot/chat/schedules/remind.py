"""`/remind`: a direct message before a round or a day ends unsolved."""

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.rounds.messages import marker
from bot.chat.ui.buttons import today_button
from bot.chat.ui.controls import Control, button, link
from bot.chat.ui.message import Message, from_now, inert, lines, small
from bot.game.schedules import reminders
from bot.game.servers import calendars
from bot.i18n.words import Words
from bot.play.view import title
from bot.store.models import Purpose, Round


@slash("remind")
async def command(call: Call, on: bool = True) -> None:
    await call.reply(_choose, call.server_id, on)


@handles(Control.REMIND)
async def _asked(call: Call) -> None:
    await call.reply(_choose, call.server_id, True)


@handles(Control.STOP_REMINDERS)
async def _stopped(call: Call, server_id: str, *_: str) -> None:
    await call.update(_choose, int(server_id), False, allowed=call.on_private_message)


async def _choose(call: Call, server_id: int, on: bool) -> Message:
    if not on:
        await reminders.stop(call.database, server_id, call.user_id)
        return Message(call.say("remind.off"))
    if not (calendar := await call.calendar()).is_guess:
        await calendars.keep(call.database, call.user_id, calendar)
    await reminders.start(
        call.database, server_id, call.player, call.interaction.locale.value, call.now
    )
    stop = button(call.say("button.stop-reminders"), Control.STOP_REMINDERS.id(server_id))
    return Message(call.say("remind.on"), [[stop]])


def reminder(say: Words, round: Round, server_name: str, post_url: str) -> Message:
    when = from_now(round.closes_at or 0)
    text = say("remind.due", round=title(say, round), server=inert(server_name), when=when)
    stop = button(say("button.stop-reminders"), marker(round, Purpose.REMINDER))
    return Message(text, [[link(say("button.go-to-round"), post_url), stop]])


def todays_reminder(say: Words, round: Round, server_name: str) -> Message:
    text = say("remind.today", round=title(say, round), when=from_now(round.closes_at or 0))
    stop = button(say("button.stop-reminders"), marker(round, Purpose.REMINDER))
    source = small(say("remind.asked-in", server=inert(server_name)))
    return Message(lines(text, source), [[today_button(say, "button.play"), stop]])
