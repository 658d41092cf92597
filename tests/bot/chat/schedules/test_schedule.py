import re

import discord
import pytest

from tests.bot.chat.conftest import text_of
from tests.bot.clock import DAY, HOUR, MONDAY


def puzzles(channel):
    return [message for message in channel.history() if "Closing time" in text_of(message)]


async def deny(world, **permissions):
    overwrite = discord.PermissionOverwrite(**permissions)
    await world.bot.get_channel(world.channel.id).set_permissions(
        world.guild.me, overwrite=overwrite
    )
    await world.env.settle()


async def test_the_confirmation_shows_the_next_post_in_the_readers_time(world):
    added = await world.schedule(kind="matchstick", time="09:00", timezone="Asia/Tokyo")
    assert added.ephemeral
    assert "every day at 09:00 Asia/Tokyo" in text_of(added)
    assert f"<t:{MONDAY + DAY}:f>" in text_of(added)


async def test_the_zone_is_the_servers_last_else_utc_and_is_said_aloud(world):
    assert "in **UTC**" in text_of(await world.schedule(kind="make10", time="9"))
    await world.schedule(kind="make10", time="9", timezone="new york")
    assert "in **America/New_York**" in text_of(await world.schedule(kind="make10", time="9"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"time": "25:00"}, "as a time"),
        ({"timezone": "IST"}, "Asia/Kolkata, Asia/Jerusalem, Europe/Dublin"),
        ({"timezone": "Tokyio"}, "Asia/Tokyo"),
        ({"days": "someday"}, "as days"),
        ({"open_for": "8 days"}, "7 days"),
    ],
)
async def test_bad_input_names_its_cause_and_saves_nothing(world, options, cause):
    assert cause in text_of(await world.schedule(**{"kind": "mixed", "time": "9", **options}))
    assert "no schedule yet" in text_of(await world.schedule("list"))


async def test_zones_and_schedules_are_suggested(world):
    zones = await world.admin.autocomplete(world.channel, "schedule add", "timezone", "jst")
    assert zones[0]["name"] == "Asia/Tokyo (09:00)"
    await world.schedule(kind="mixed", time="9pm", days="weekends")
    (choice,) = await world.admin.autocomplete(world.channel, "schedule pause", "schedule", "")
    assert (
        choice["name"] == "#1 Matchsticks and Make 10, in turn · Sat, Sun at 21:00 UTC · #puzzles"
    )


async def test_the_bot_checks_the_admins_right_itself(world):
    command = next(c for c in await world.bot.tree.fetch_commands() if c.name == "schedule")
    world.guild.set_command_permissions(command, {world.alice: True})
    refused = await world.alice.slash(world.channel, "schedule add", kind="mixed", time="9")
    assert "Manage Server" in text_of(refused)


async def test_one_server_cannot_touch_anothers_schedule(world):
    await world.schedule(kind="mixed", time="9")
    guild = world.env.create_guild()
    channel, stranger = guild.create_text_channel("theirs"), world.new_admin(guild)
    await world.env.settle()
    await stranger.slash(channel, "schedule add", kind="mixed", time="10")
    await world.schedule(kind="mixed", time="11")
    assert "no such schedule" in text_of(
        await stranger.slash(channel, "schedule remove", schedule="2")
    )
    removed = text_of(await stranger.slash(channel, "schedule remove", schedule="1"))
    assert "Removed #1 " in removed and "10:00" in removed
    assert re.findall(r"#\d ", text_of(await world.schedule("list"))) == ["#1 ", "#2 "]


async def test_a_server_has_ten_schedules_at_most_and_can_remove_one(world):
    for hour in range(10):
        await world.schedule(kind="mixed", time=str(hour), timezone="Buenos Aires", days="mon-sat")
    assert "can have 10" in text_of(await world.schedule(kind="mixed", time="11"))
    assert "several schedules" in text_of(await world.schedule("pause"))
    assert text_of(await world.schedule("check")).count("✅") == 10
    assert "Removed #3" in text_of(await world.schedule("remove", schedule="#3"))
    assert "has 9 schedules" in text_of(await world.schedule("list"))


async def test_a_lacking_permission_is_named_before_anything_is_saved(world):
    await deny(world, attach_files=False, create_public_threads=False)
    refused = await world.schedule(kind="mixed", time="9", thread=True)
    assert "Attach Files and Create Public Threads" in text_of(refused)
    assert "no schedule yet" in text_of(await world.schedule("list"))


async def test_check_warns_when_history_cannot_be_read(world):
    await world.schedule(kind="mixed", time="9")
    await deny(world, read_message_history=False)
    assert "post a round twice" in text_of(await world.schedule("check"))


async def test_an_edit_does_not_post_a_day_twice_and_moves_the_rounds_end(world):
    post = await world.daily()
    await world.schedule("edit", time="5:00")
    await world.wait(5 * HOUR)
    assert len(puzzles(world.channel)) == 1
    assert f"<t:{MONDAY + DAY + 5 * HOUR}:R>" in text_of(world.channel.last_message)
    await world.wait(21 * HOUR)
    assert "+40 points" in text_of(await world.answer(world.alice, post))


async def test_a_pause_posts_nothing_and_keeps_a_streak(world):
    await world.answer(world.alice, await world.daily())
    await world.schedule("pause")
    await world.wait(5 * DAY)
    assert "Paused" in text_of(await world.schedule("list"))
    assert "Answers:" in text_of(world.channel.last_message)
    await world.schedule("resume")
    await world.wait(DAY)
    assert "streak 2" in text_of(await world.answer(world.alice, world.channel.last_message))


async def test_post_now_posts_the_next_occurrence_early_and_once(world):
    await world.schedule(kind="make10", time="9")
    await world.schedule("post-now")
    assert "already been posted" in text_of(await world.schedule("post-now"))
    await world.wait(0)
    assert len(puzzles(world.channel)) == 1
    await world.wait(10 * HOUR)
    assert len(puzzles(world.channel)) == 1
    await world.schedule("post-now")
    await world.wait(0)
    assert [text_of(message)[:7] for message in world.channel.history()] == [
        "Make 10",
        "Answers",
        "Make 10",
    ]


async def test_a_passing_fault_is_retried_and_shown_meanwhile(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    assert await world.daily() is None
    await world.wait(2)
    assert "keeps trying" in text_of(await world.schedule("check"))
    await world.wait(4)
    assert len(puzzles(world.channel)) == 1


async def test_a_lost_permission_pauses_tells_the_admin_and_resumes_with_the_held_round(world):
    await world.schedule(kind="mixed", time="1:00")
    await deny(world, embed_links=False, attach_files=False)
    await world.wait(HOUR)
    assert "lacks Attach Files" in world.admin.user.dm_channel.last_message.content
    tries = len(world.env.http_requests)
    await world.wait(HOUR)
    assert len(world.env.http_requests) == tries
    for command in "list", "check":
        assert "resumes by itself" in text_of(await world.schedule(command))
    assert "I lack" in text_of(await world.schedule("resume"))
    await deny(world)
    await world.schedule("resume")
    await world.wait(0)
    assert len(puzzles(world.channel)) == 1


async def test_a_lost_channel_is_told_in_another_when_the_admin_takes_no_messages(world):
    doomed = world.guild.create_text_channel("doomed")
    await world.schedule(kind="mixed", time="1:00", channel=doomed)
    await world.bot.get_channel(doomed.id).delete()
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await world.wait(HOUR)
    assert "The channel is gone" in world.channel.last_message.content
    await world.schedule("edit", channel=world.channel)
    await world.schedule("resume")
    await world.wait(0)
    assert len(puzzles(world.channel)) == 1


async def test_schedules_stop_when_the_bot_is_removed(world):
    await world.schedule(kind="mixed", time="1:00")
    await world.bot.get_guild(world.guild.id).leave()
    await world.env.settle()
    requests = len(world.env.http_requests)
    await world.wait(2 * DAY)
    assert len(world.env.http_requests) == requests


async def test_a_proxys_refusal_is_not_taken_for_a_lost_permission(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=0)
    assert await world.daily() is None
    await world.wait(2)
    assert len(puzzles(world.channel)) == 1


async def test_a_round_that_never_got_posted_shows_in_check(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.daily(open_for="5m")
    await world.wait(HOUR)
    assert "last round closed before Discord would take its post" in text_of(
        await world.schedule("check")
    )


async def test_check_says_that_a_repaired_schedule_has_resumed(world):
    await world.schedule(kind="mixed", time="1:00")
    await deny(world, embed_links=False)
    await world.wait(HOUR)
    assert "because I can't post there" in text_of(await world.alice.slash(world.channel, "daily"))
    await deny(world)
    checked = text_of(await world.schedule("check"))
    assert ("has resumed" in checked, "✅" in checked, "⚠️" in checked) == (True, True, False)
    await world.wait(0)
    assert len(puzzles(world.channel)) == 1


async def test_the_list_shows_where_an_adaptive_level_stands(world):
    await world.daily("mixed", difficulty="adaptive")
    assert "It starts at Medium" in text_of(await world.schedule("list"))
    for _ in range(6):
        for player in world.alice, world.bob:
            await world.answer(player, world.channel.last_message)
        await world.wait(DAY)
    listed = text_of(await world.schedule("list"))
    assert "Matchsticks: **Hard**" in listed and "Make 10: **Hard**" in listed
    assert "Success in the last 6 rounds: 100%" in listed
    assert "· Hard" in text_of(await world.schedule("preview"))
