"""A player's choices for Today: their time zone, their clock, and where they are named."""

from typing import Any

import discord
from discord import ui

from bot.chat.calls.call import Call, handles
from bot.chat.runs.today import door
from bot.chat.servers.zone_menu import OTHER, zone_menu
from bot.chat.ui.buttons import today_button
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import COLOUR, Message, inert, lines, moment
from bot.game.runs import today
from bot.game.servers import calendars, zones
from bot.game.servers.zone_reading import read_zone
from bot.workers.pool import Lane
from solver import BadInput


@handles(Control.OWN_DAY)
async def _chose(call: Call, choice: str) -> None:
    async def work(call: Call) -> Message:
        if choice == "leave":
            await today.withdraw(call.database, call.server_id, call.user_id)
            return await _choices(call, call.say("today.withdrawn"))
        if choice != "show":
            calendar, hides = await call.calendar(), choice == "hide-clock"
            await today.hide_clock(call.database, call.user_id, calendar, hides)
        return await _choices(call)

    await call.update(work, allowed=choice != "show" and call.on_private_message)


@handles(Control.ZONE)
async def _picked_zone(call: Call) -> None:
    if call.chosen != OTHER:
        return await call.update(_move, call.chosen or "", allowed=call.on_private_message)
    say = call.say
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="zone", placeholder=say("option.timezone"), max_length=50
    )
    form = ui.Modal(title=say("hello.zone"), custom_id=Control.ZONE_SUBMIT.id())
    form.add_item(ui.Label(text=say("today.where"), component=field))
    return await call.open_form(form)


@handles(Control.ZONE_SUBMIT)
async def _typed_zone(call: Call, *_: str) -> None:
    await call.update(_move, call.form.get("zone", ""), allowed=call.on_private_message)


async def _move(call: Call, typed: str) -> Message:
    say = call.say
    try:
        zone_name = await call.workers.run(Lane.DEALING, read_zone, typed)
    except BadInput as refusal:
        return Message(inert(say.refusal(refusal)), [[zone_menu(say, call.now, "today.pick-zone")]])
    calendar = await call.calendar()
    await today.move(call.database, call.user_id, calendar, zone_name, call.now)
    return await (door(call) if calendar.is_guess else _choices(call, say("today.moved")))


async def _choices(call: Call, said: str = "") -> Message:
    say, calendar = call.say, await call.calendar()
    if calendar.is_guess:
        return await door(call)
    next_at = calendars.ends_at(calendar.day_at(call.now), calendar.zone)
    clock = "show-clock" if calendar.hides_clock else "hide-clock"
    buttons = [today_button(say), button(say(f"button.{clock}"), Control.OWN_DAY.id(clock))]
    text = [
        say("today.zone", zone=inert(zones.shown(calendar.zone))),
        say("today.next", when=moment(next_at)),
        say("today.clock-hidden" if calendar.hides_clock else "today.clock-shown"),
    ]
    if call.is_with_the_bot and await today.has_joined(call.database, call.server_id, call.user_id):
        text.append(say("today.named-here"))
        buttons.append(button(say("button.leave"), Control.OWN_DAY.id("leave")))
    embed = discord.Embed(title=say("button.own-day"), description=lines(*text), colour=COLOUR)
    return Message(said, [[zone_menu(say, call.now, "today.change-zone")], buttons], embed=embed)
