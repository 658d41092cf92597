"""Every entry of every menu of kinds and levels in Discord deals what it says."""

import discord
import pytest

from bot.chat.ui.controls import Control
from bot.game.rounds.races import LOBBY_SECONDS
from bot.puzzles.registry import KINDS, preset_of, presets_in
from bot.puzzles.worksheets import Worksheet
from solver import Level
from tests.bot.chat.conftest import puzzle_on
from tests.bot.clock import HOUR


def offered(world, name, option):
    command = world.bot.tree.get_command(name.split()[0])
    command = command.get_command(name.split()[1]) if " " in name else command
    return [choice.value for choice in command.get_parameter(option).choices]


async def practise(world, channel, **options):
    return puzzle_on((await world.alice.slash(channel, "play", **options)).response)


async def race(world, channel, **options):
    await world.alice.slash(channel, "race", **options)
    await world.wait(LOBBY_SECONDS)
    return puzzle_on(channel.last_message)


async def sprint(world, channel, **options):
    cover = await world.alice.slash(channel, "sprint", **options)
    return puzzle_on((await world.press(world.alice, cover, "Start")).response)


async def duel(world, channel, **options):
    invitation = await world.alice.slash(channel, "challenge", opponent=world.bob, **options)
    return puzzle_on((await world.press(world.bob, invitation, "Start")).response)


async def schedule(world, channel, **options):
    await world.admin.slash(channel, "schedule add", time="12:00", **{"kind": "24"} | options)
    return await first_post(world, channel)


async def first_post(world, channel):
    await world.schedule("post-now")
    await world.wait(1)
    puzzle = puzzle_on(channel.last_message)
    [(number,)] = await world.rows("SELECT max(number) FROM schedules")
    await world.schedule("remove", schedule=str(number))
    return puzzle


async def worksheet(world, channel, **options):
    await world.alice.slash(channel, "worksheet", count=1, seed=1, **{"kind": "24"} | options)
    return world.printed


DOORS = {"play": practise, "race": race, "challenge": duel, "schedule add": schedule}
DOORS |= {"worksheet": worksheet, "sprint": sprint}


@pytest.fixture(autouse=True)
def printing(world, monkeypatch):
    def pdf(sheet, dealt, language):
        world.printed = dealt[0][1]
        return b"%PDF"

    monkeypatch.setattr(Worksheet, "pdf", pdf, raising=True)
    pdf.__qualname__, pdf.__module__ = "Worksheet.pdf", Worksheet.__module__  # so that it pickles


async def dealt_by(world, command, **options):
    await world.wait(HOUR)
    return await DOORS[command](world, await world.new_channel("next"), **options)


@pytest.mark.parametrize("command", DOORS)
async def test_each_kind(world, command):
    assert offered(world, command, "kind") == ["today"] * (command == "schedule add") + list(KINDS)
    for kind in KINDS:
        assert preset_of(await dealt_by(world, command, kind=kind)) in presets_in(kind)


@pytest.mark.parametrize("command", [command for command in DOORS if command != "sprint"])
async def test_each_level(world, command):
    first = {"climbing": {*Level}, "adaptive": {Level.MEDIUM}}
    for level in offered(world, command, "difficulty"):
        puzzle = await dealt_by(world, command, kind="24", difficulty=level)
        assert puzzle.grade().level in first.get(level, {level})


async def test_each_kind_in_the_set_up_form(world):
    button = discord.ui.Button(label="Set up", custom_id=Control.SET_UP.id(1))
    view = discord.ui.View(timeout=None).add_item(button)
    view.stop()
    await world.bot.get_channel(world.channel.id).send("Hello", view=view)
    greeting = world.channel.last_message
    for kind in KINDS:
        await world.wait(HOUR)
        channel = await world.new_channel("next")
        form = await world.admin.click(greeting, label="Set up")
        values = {"channel": [channel], "kind": [kind], "time": "12:00", "zone": "UTC"}
        await world.admin.submit_modal(form, values)
        assert preset_of(await first_post(world, channel)) in presets_in(kind)
