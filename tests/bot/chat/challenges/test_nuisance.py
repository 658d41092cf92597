"""Nobody can make the bot a nuisance."""

import csv
import io
import itertools

import discord
import pytest

from tests.bot.chat.conftest import buttons, text_of, titled
from tests.bot.clock import HOUR, MINUTE

HANDS = (f"1 {n} = {n + 1}" for n in itertools.count(2))


async def challenge(world, author, opponent, channel=None):
    options = {"puzzle": next(HANDS), "opponent": opponent, "open_for": "1m"}
    reply = await author.slash(channel or world.channel, "challenge", **options)
    await world.wait(1)
    return text_of(reply)


async def test_one_person_pings_another_three_times_an_hour_in_all_servers(world):
    theirs, _ = await world.new_server()
    alice, bob = (theirs.guild.add_member(player.user) for player in (world.alice, world.bob))
    for _ in range(5):
        await challenge(world, world.alice, world.bob)
        await world.forget(world.alice)
        await world.wait(2 * MINUTE)
        await world.scheduler.maintain()
    assert "3 times an hour" in await challenge(world, alice, bob, theirs)
    assert len(titled(world.channel, f"<@{bob.id}>\n")) == 3
    assert "on its way" in await challenge(world, world.admin, world.bob)
    assert "on its way" in await challenge(world, world.bob, world.alice)
    await world.wait(HOUR)
    assert "on its way" in await challenge(world, world.alice, world.bob)
    await world.wait(HOUR)
    await world.scheduler.maintain()
    assert await world.rows("SELECT * FROM pings") == []


async def test_forgetting_frees_no_place_for_more_challenges(world):
    for _ in range(3):
        await world.challenge(world.alice, next(HANDS))
    await world.forget(world.alice)
    refused = await world.alice.slash(world.channel, "challenge", puzzle=next(HANDS))
    assert "3 challenges open" in text_of(refused)


async def test_duels_are_declined_until_the_person_allows_them_or_is_forgotten(world):
    await challenge(world, world.alice, world.bob)
    await world.wait(MINUTE)
    await world.wait(MINUTE)
    (closed,) = titled(world.channel, "has closed")
    assert (await world.bob.click(closed, label="Decline all duels")).ephemeral
    await world.forget(world.alice)
    for author in world.alice, world.admin:
        assert "declined duels" in await challenge(world, author, world.bob)
    stats = await world.bob.slash(world.channel, "stats")
    await world.bob.click(stats.response, label="Allow duels")
    assert "on its way" in await challenge(world, world.alice, world.bob)
    await world.bob.click(world.channel.last_message, label="Decline all duels")
    erased = await world.forget(world.bob)
    assert "challenge you by name again" in text_of(erased) and "Decline all duels" in buttons(
        erased
    )
    assert "on its way" in await challenge(world, world.alice, world.bob)
    assert "duels" not in text_of(await world.forget(world.bob))


@pytest.mark.parametrize("place", ["channel", "thread"])
async def test_the_bot_says_nothing_aloud_for_someone_who_cannot(world, place):
    post = await world.daily("make10")
    solved = await world.answer(world.alice, post)
    channel, here = world.bot.get_channel(world.channel.id), world.channel
    muted = {"send_messages" if place == "channel" else "send_messages_in_threads": False}
    await channel.set_permissions(await channel.guild.fetch_member(world.alice.id), **muted)
    if place == "thread":
        await channel.create_thread(name="talk", type=discord.ChannelType.public_thread)
        await world.env.settle()
        (here,) = world.channel.threads
        solved = await world.alice.slash(here, "daily")
    await world.env.settle()
    before = len(here.history(viewer=world.bob))
    for command, options in ("race", {}), ("challenge", {"puzzle": "6+4=4"}):
        assert "may send messages" in text_of(await world.alice.slash(here, command, **options))
    assert "🟩" in text_of(await world.alice.click(solved.response, label="Share"))
    assert "= 10" in text_of(await world.alice.slash(here, "make10", numbers="1158"))
    await world.alice.slash(here, "matchstick", equation="6+4=4")
    await world.alice.slash(here, "squares", board="2x2", remove=2, make=2)
    await world.alice.slash(here, "leaderboard")
    await world.wait(MINUTE)
    assert len(here.history(viewer=world.bob)) == before
    elsewhere = await world.alice.slash(await world.new_channel("lounge"), "daily")
    assert not (await world.alice.click(elsewhere.response, label="Share")).ephemeral


@pytest.mark.parametrize("nick", ["a;=1+1;", 'a;"=1+1', "a\t@SUM(1)", "a; -1", "a,+1", ";=1"])
async def test_no_name_is_a_formula_however_a_spreadsheet_splits_the_export(world, nick):
    sly = world.guild.add_member(world.env.create_user("sly"), nick=nick)
    await world.answer(sly, await world.daily("make10"))
    exported = await world.export()
    for delimiter in ",;\t":
        cells = [c for row in csv.reader(io.StringIO(exported), delimiter=delimiter) for c in row]
        assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []
    assert next(csv.DictReader(io.StringIO(exported)))["name"].replace("'", "") == nick
