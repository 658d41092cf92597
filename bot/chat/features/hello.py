"""The first minute: a hello on joining, and a form that sets up the daily."""

from typing import Any

import discord
from discord import ui

from bot.chat import permissions
from bot.chat.call import Call, handles
from bot.chat.controls import Control, button
from bot.chat.features import schedule
from bot.chat.message import Message, inert
from bot.chat.services import Services
from bot.game import invitations
from bot.game.dealing import Dealt
from bot.game.schedules.admin import Choices
from bot.puzzles.registry import KINDS, SHOWCASE, VARIETY, preset_of
from solver import BadInput, Level


async def greet(services: Services, guild: discord.Guild) -> None:
    """In the channel for welcomes, or else the first that everyone can read, if any."""
    public = (c for c in guild.text_channels if c.permissions_for(guild.default_role).view_channel)
    for channel in filter(None, [guild.system_channel, *public]):
        if (access := permissions.cached_access(guild, channel.id)) and not access.blocker:
            place = invitations.Place(guild.id, channel.id)
            dealt = Dealt(preset_of(SHOWCASE), SHOWCASE.code, Level.EASY, 0)
            await invitations.greet(services.database, place, dealt, services.clock())
            return


@handles(Control.SET_UP)
async def _open_form(call: Call, *_: str) -> None:
    call.require_admin()
    say = call.say
    channel_id: Any = str(call.interaction.channel_id)  # Discord's schema wants a string
    here = discord.SelectDefaultValue(id=channel_id, type=discord.SelectDefaultValueType.channel)
    kinds = [
        discord.SelectOption(label=say(f"kind.{k}"), value=k, default=k == VARIETY) for k in KINDS
    ]
    fields: dict[str, ui.Item[Any]] = {
        "channel": ui.ChannelSelect(
            custom_id="channel", channel_types=schedule.CHATS, default_values=[here], required=True
        ),
        "kind": ui.Select(custom_id="kind", options=kinds),
        "time": ui.TextInput(custom_id="time", default="9:00", max_length=50),
        "zone": ui.TextInput(custom_id="zone", placeholder=say("option.timezone"), max_length=50),
    }
    form = ui.Modal(title=say("button.set-up"), custom_id=Control.SET_UP_SUBMIT.id())
    for name, field in fields.items():
        form.add_item(ui.Label(text=say(f"hello.{name}"), component=field))
    await call.open_form(form)


@handles(Control.SET_UP_SUBMIT)
async def _submitted(call: Call, *_: str) -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        form = call.form
        if form.get("kind") not in KINDS or not form.get("channel", "").isdigit():
            raise BadInput("bad-option")
        given = Choices(
            channel_id=int(form["channel"]), kind=form["kind"], locale=call.interaction.locale.value
        )
        try:
            return await schedule.start(call, given, form["time"], form["zone"])
        except BadInput as refusal:
            again = button(call.say("button.again"), Control.SET_UP.id(0), main=True)
            return Message(inert(call.say.refusal(refusal)), [[again]])

    await call.reply(work)
