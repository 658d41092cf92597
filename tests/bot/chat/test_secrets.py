"""What a hidden channel, a private thread or an open round must not give away."""

import discord
import pytest

from tests.bot.chat.conftest import buttons, text_of
from tests.bot.clock import DAY, HOUR


async def hidden_channel(world, *roles):
    """Only the bot and these roles can see it."""
    guild, sees = world.guild, discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys([guild.roles[guild.me.top_role.name], *roles], sees)
    overwrites[guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    channel = guild.create_text_channel("staff", overwrites=overwrites)
    await world.env.settle()
    return channel


async def thread_in(world, channel, kind):
    thread = await world.bot.get_channel(channel.id).create_thread(name="thread", type=kind)
    await world.env.settle()
    return thread, channel.threads[0]


async def test_the_archive_pages_past_hidden_rounds(world):
    staff = await hidden_channel(world, world.guild.roles["admins"])
    await world.schedule(kind="24", time="1:00", difficulty="easy", channel=staff)
    await world.daily("make10", difficulty="easy")
    for _ in range(14):
        await world.wait(DAY)
    for player, listed, others in (world.alice, 14, []), (world.admin, 25, ["Earlier"]):
        listing = await player.slash(world.channel, "archive")
        assert len(listing.response.components[0]["components"][0]["options"]) == listed
        assert list(buttons(listing)) == others


async def test_a_private_threads_round_is_for_its_members_wherever_they_are(world):
    thread, handle = await thread_in(world, world.channel, discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(world.admin.id))
    await world.schedule(kind="make10", time="1:00", channel=handle)
    await world.alice.slash(world.channel, "remind")
    await world.wait(HOUR)
    await world.answer(world.admin, handle.last_message)
    assert "Here is 1 result" in text_of(await world.admin.slash(world.channel, "export"))
    await world.wait(22 * HOUR + 5)
    assert world.alice.user.dm_channel.history() == []


async def test_the_export_leaves_out_a_hidden_thread_though_it_is_archived(world):
    board = world.guild.create_role("board")
    author, solver = (world.guild.add_member(world.env.create_user(n), roles=[board]) for n in "ab")
    channel = await hidden_channel(world, board)
    thread, handle = await thread_in(world, channel, discord.ChannelType.public_thread)
    await author.slash(handle, "challenge", puzzle="1158")
    await world.wait(1)
    assert "Right!" in text_of(await world.answer(solver, handle.last_message))
    await thread.edit(archived=True)
    await world.env.settle()
    assert "Nobody played" in text_of(await world.admin.slash(world.channel, "export"))


async def test_a_challenge_is_not_revealed_while_its_puzzle_is_the_daily(world):
    await world.alice.slash(world.channel, "challenge", puzzle="8 5 1 1", open_for="2h")
    await world.schedule(kind="make10", time="1:00")
    await world.schedule("queue", puzzle="1158")
    for seconds, is_revealed in (HOUR, False), (2 * HOUR, False), (DAY, True):
        await world.wait(seconds)
        said = "".join(map(text_of, world.channel.history()))
        assert ("Answers: Challenge" in said) == is_revealed


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("answer", {"answer": "8/(3-8/3)"}, "Right!"),
        ("make10", {"numbers": "3 3 8 8 = 24"}, "an open challenge"),
    ],
)
async def test_a_challenge_here_comes_before_a_daily_elsewhere(world, command, options, said):
    await world.daily()
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    await world.alice.slash(other, "challenge", puzzle="3 3 8 8 = 24")
    await world.wait(1)
    assert said in text_of(await world.bob.slash(other, command, **options))


async def test_a_challenge_closes_when_its_opponent_is_forgotten(world):
    await world.alice.slash(world.channel, "challenge", puzzle="6+4=4", opponent=world.bob)
    await world.wait(1)
    asked = await world.bob.slash(world.channel, "forget-me")
    await world.bob.click(asked.response, label="Erase my data")
    await world.wait(1)
    assert "Answers: Challenge" in text_of(world.channel.last_message)
