"""The first minute: a hello on joining, and a form that sets up the daily."""

from typing import Any

import discord
from discord import ui

from bot.chat.api import permissions
from bot.chat.calls.call import Call, handles
from bot.chat.calls.services import Services
from bot.chat.rounds.messages import marker
from bot.chat.schedules import schedule
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import COLOUR, Message, inert, lines
from bot.game.rounds.dealing import Dealt
from bot.game.schedules import hello
from bot.game.schedules.admin import Choices
from bot.i18n.words import Words
from bot.play.view import puzzle_in
from bot.puzzles.registry import SHOWCASE, preset_of
from bot.store.models import TODAY, Purpose, Round
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level


async def greet(services: Services, guild: discord.Guild) -> None:
    """In the channel for welcomes, or else the first that everyone can read, if any."""
    public = (c for c in guild.text_channels if c.permissions_for(guild.default_role).view_channel)
    for channel in filter(None, [guild.system_channel, *public]):
        if (there := permissions.cached(guild, channel.id)) and not there.blocker:
            dealt = Dealt(preset_of(SHOWCASE), SHOWCASE.code, Level.EASY, 0)
            await hello.greet(services.database, guild.id, channel.id, dealt, services.clock())
            return


async def post(workers: Workers, say: Words, round: Round) -> Message:
    puzzle = puzzle_in(round)
    text = lines(say("hello.about"), f"\n**{puzzle.title(say)}**", puzzle.task(say))
    buttons = [
        button(say("button.try-it"), Control.REPLAY.id(round.ref), main=True),
        button(say("button.today"), Control.TODAY.id()),
        button(say("button.set-up"), marker(round, Purpose.HELLO)),
    ]
    embed = discord.Embed(title=say("hello.title"), description=text, colour=COLOUR)
    return Message(
        "", [buttons], await workers.run(Lane.STEADY, puzzle.picture), puzzle.alt(say), embed
    )


@handles(Control.SET_UP)
async def _open_form(call: Call, *_: str) -> None:
    call.require_admin()
    say = call.say
    channel_id: Any = str(call.interaction.channel_id)  # Discord's schema wants a string
    here = discord.SelectDefaultValue(id=channel_id, type=discord.SelectDefaultValueType.channel)
    kinds = [
        discord.SelectOption(label=say(f"kind.{k}"), value=k, default=k == TODAY)
        for k in schedule.SCHEDULED_KINDS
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
        if (
            form.get("kind") not in schedule.SCHEDULED_KINDS
            or not form.get("channel", "").isdigit()
        ):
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
