"""The real process in a club: hello, forums, announcements, reminders, the winners' role."""

import pytest
from discord import Permissions

from bot.chat.api.permissions import INVITE
from tests.bot.clock import DAY, HOUR
from tests.bot.process.scenes import post_a_round, query, restart_later, right_answer, titles
from tests.bot.process.test_faults import KILLED, crash_then_recover, schedule_overdue
from tests.standin import payloads
from tests.standin.extras import WINNERS
from tests.standin.people import Person
from tests.standin.process import until
from tests.standin.server import CHANNEL, GUILD


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def add_chat(discord, kind):
    return int(discord.add_chat(payloads.channel(78, GUILD) | {"type": kind})["id"])


async def test_a_new_server_is_greeted_once_and_set_up_through_a_form(bot, discord):
    await bot.start()
    guild, channel = GUILD + 1, 88
    discord.guilds[guild] = [channel]
    for event, data in [("CREATE", discord.guild(guild)), ("DELETE", {"id": str(guild)})] * 2:
        await discord.gateway.dispatch(guild, f"GUILD_{event}", data)
        await until(lambda: discord.channels[channel])
        await Person(discord, 2).command("stats")  # by now it has seen the event
    await discord.gateway.dispatch(guild, "GUILD_CREATE", discord.guild(guild))
    hello, place = discord.channels[channel][0], {"guild": guild, "channel": channel}
    assert "</help:" in hello["embeds"][0]["description"]
    player, admin = Person(discord, 2, **place), Person(discord, 1, admin=True, **place)
    assert "6 + 4 = 4" in str((await player.click(hello, "Try it")).message)
    assert "Manage Server" in (await player.click(hello, "Set up")).text
    form = (await admin.click(hello, "Set up")).message
    fields = [
        {"type": 8, "custom_id": "channel", "values": [str(channel)]},
        {"type": 3, "custom_id": "kind", "values": ["roman"]},
        {"type": 4, "custom_id": "time", "value": "9pm"},
        {"type": 4, "custom_id": "zone", "value": "Tokyo"},
    ]
    parts = [{"type": 18, "id": 1, "component": field} for field in fields]
    added = await admin.interact(5, {"custom_id": form["custom_id"], "components": parts})
    assert "Roman numerals · every day at 21:00 Asia/Tokyo" in str(added.message)
    assert titles(discord, channel) == ["Hello, I'm Tenstick"]


async def test_a_forum_gets_one_post_for_a_round_though_the_bot_is_killed(bot, discord, database):
    forum = add_chat(discord, payloads.FORUM)
    await schedule_overdue(database, channel=forum)
    await crash_then_recover(bot, discord, database, "puzzle", "sent")
    discord.shift += DAY // 2
    await crash_then_recover(bot, discord, database, "reveal", "sent")
    (thread,) = discord.extras.threads_of(forum)[:1]
    assert titles(discord, int(thread["id"])) == ["Make 10 #1", "Answers: Make 10 #1"]
    assert "spoiler" in discord.channels[int(thread["id"])][0]["content"]
    assert sum("#1" in post["name"] for post in discord.extras.threads_of(forum)) == 1


async def test_an_announcement_is_published_once_though_the_bot_is_killed(bot, discord, database):
    news = add_chat(discord, payloads.NEWS)
    await schedule_overdue(database, channel=news)
    await bot.launch(CRASH="puzzle sent")
    assert await bot.ended() == KILLED
    discord.nonces.clear()
    discord.shift += 60
    await bot.start()
    await until(lambda: discord.extras.published)
    assert discord.extras.published == [post["id"] for post in discord.channels[news]]


async def test_a_thread_opens_with_a_line_about_spoilers(bot, discord):
    await bot.start()
    post = await post_a_round(discord, thread=True)
    (line,) = await until(lambda: discord.channels[int(post["id"])])
    assert "spoiler" in line["content"]


async def test_reminders_go_to_the_unsolved_and_stop_at_a_button_or_a_closed_inbox(bot, discord):
    await bot.start()
    post = await post_a_round(discord, open_for="4h")
    idle, solver, shut = (Person(discord, user_id) for user_id in (2, 3, 4))
    discord.extras.closed_inboxes.add(shut.id)
    for player in idle, solver, shut:
        await player.command("remind")
    await solver.answer(post, right_answer(post))
    await restart_later(bot, discord, 3 * HOUR + 60)
    await until(lambda: not query(bot, "SELECT 1 FROM posts WHERE purpose = 'reminder'"))
    (reminder,) = discord.channels[idle.id]
    assert "you haven't solved it" in reminder["content"] and not discord.channels[solver.id]
    await idle.click(reminder, "Stop")
    assert query(bot, "SELECT user_id FROM members WHERE reminded_in IS NOT NULL") == [(solver.id,)]


async def test_the_role_passes_to_each_weeks_winner_and_its_lack_is_named(bot, discord):
    discord.shift = -12 * HOUR  # a Wednesday, at midnight
    await bot.start()
    owner, role = Person(discord, 1, admin=True), {"id": str(WINNERS), "role": True}
    assert "I lack Manage Roles" in (await owner.command("settings", winner_role=role)).text
    await discord.set_permissions(INVITE | Permissions(manage_roles=True))
    assert "goes to the week's winners" in (await owner.command("settings", winner_role=role)).text
    post = await post_a_round(discord, days="wed", open_for="1h")
    for week, winner in enumerate([2, 3], 1):
        await Person(discord, winner).answer(post, right_answer(post))
        await restart_later(bot, discord, 7 * DAY + 9 * HOUR * (week == 1))
        await until(lambda winner=winner: discord.extras.holders == {winner})
        await until(lambda week=week: f"Matchsticks #{week + 1}" in titles(discord))
        post = discord.channels[CHANNEL][titles(discord).index(f"Matchsticks #{week + 1}")]
    await until(lambda: titles(discord).count("The week's results") == 2)


async def test_where_two_factor_authentication_stops_the_role_the_server_is_told(bot, discord):
    discord.permissions, discord.needs_two_factor = INVITE | Permissions(manage_roles=True), True
    await bot.start()
    role = {"id": str(WINNERS), "role": True}
    chosen = await Person(discord, 1, admin=True).command("settings", winner_role=role)
    assert "two-factor authentication" in chosen.text
    post = await post_a_round(discord, days="wed", open_for="1h")
    await Person(discord, 2).answer(post, right_answer(post))
    await restart_later(bot, discord, 6 * DAY)
    (told,) = await until(lambda: [m for m in discord.channels[CHANNEL] if not m["embeds"]])
    assert "can't pass on the winners' role" in told["content"] and "two-factor" in told["content"]
    await until(lambda: "two-factor" in bot.log)


async def test_a_teachers_replies_keep_to_discords_schema_and_limits(bot, discord):
    await bot.start()
    post = await post_a_round(discord, difficulty="adaptive")
    await Person(discord, 2).answer(post, right_answer(post))
    teacher = Person(discord, 1, admin=True)
    form = await teacher.click((await teacher.command("schedule queue")).message, "Paste a list")
    pasted = {"type": 4, "id": 2, "custom_id": "puzzles", "value": "1158\n6+4=4\n" + "7789\n" * 40}
    fields = [{"type": 18, "id": 1, "component": pasted}]
    report = await teacher.interact(
        5, {"custom_id": form.message["custom_id"], "components": fields}
    )
    assert "Queued 2 puzzles" in report.text and report.message["attachments"]
    assert "1 1 5 8" in str((await teacher.click(report.message, "See the queue")).message)
    listed = (await teacher.command("schedule list")).message
    assert "None of those" in str((await teacher.click(listed, "Who has missed")).message)
    sheet = await teacher.command("worksheet", kind="variety")
    assert sheet.message["attachments"][0]["filename"] == "tenstick.pdf"
    assert "of the 100" in (await teacher.command("make10", numbers="4 4 4 4 = 1..100")).text
