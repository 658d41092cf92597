"""Discord's rate limits, resends and slow uploads, and a host's limit on open files."""

import asyncio

import pytest
from discord import Permissions

from bot.chat.api.permissions import INVITE
from bot.game.schedules import reminders
from bot.game.servers.members import Player
from bot.store.schema import opened
from tests.bot import history
from tests.bot.clock import DAY, HOUR
from tests.bot.process.scenes import post_a_round, query, restart_later, right_answer
from tests.standin import payloads
from tests.standin.people import Person
from tests.standin.process import TENSTICK, until
from tests.standin.replies import refusal
from tests.standin.server import CHANNEL, GUILD, SLOW

OPEN_INBOX = "POST", "/users/@me/channels"


def add_forum(discord, **traits):
    return discord.add_chat(payloads.channel(78, GUILD) | {"type": payloads.FORUM} | traits)


async def post_in(discord, chat):
    admin = Person(discord, 1, admin=True)
    await admin.command("schedule add", kind="make10", time="9", channel=chat, open_for="2h")
    await admin.command("schedule post-now")


async def test_reminders_open_inboxes_slowly_outlast_a_block_and_use_them_again(
    bot, discord, sqlite_url
):
    players = range(100, 110)
    await bot.start()
    await post_a_round(discord, open_for="4h")
    async with opened(sqlite_url) as database:
        for id in players:
            await reminders.start(database, GUILD, Player(id), "en", int(discord.now()))
    discord.rates.inboxes_blocked_until = discord.now() + 4 * HOUR
    await restart_later(bot, discord, 3 * HOUR + 60)
    await until(lambda: discord.requests["40003"])
    discord.rates.inboxes_blocked_until, refused = 0, discord.requests["40003"]
    await until(lambda: all(discord.channels[id] for id in players), 90)
    assert discord.requests["40003"] <= refused + 1 <= 3
    opened_once = discord.requests[OPEN_INBOX]
    await restart_later(bot, discord, 45 * HOUR)  # the next round's last hour
    await until(lambda: all(len(discord.channels[id]) == 2 for id in players))
    assert discord.requests[OPEN_INBOX] == opened_once


async def test_an_admins_warning_outlasts_a_short_block_on_new_inboxes(bot, discord):
    await bot.start()
    await Person(discord, 1, admin=True).command("schedule add", kind="make10", time="9")
    discord.permissions = INVITE & ~Permissions(embed_links=True)
    discord.rates.inboxes_blocked_until = discord.now() + 2 * DAY
    await restart_later(bot, discord, DAY)
    await until(lambda: discord.requests["40003"])
    discord.rates.inboxes_blocked_until = 0
    await until(lambda: discord.channels[1])
    assert not discord.channels[CHANNEL]


async def test_a_forum_post_that_was_made_before_an_error_is_not_made_again(bot, discord):
    forum, lies = add_forum(discord), [refusal(502, 0)]
    discord.late_fault = lambda r: lies.pop() if lies and r.path.endswith("/threads") else None
    await bot.start()
    await post_in(discord, forum)
    await until(lambda: query(bot, "SELECT 1 FROM posts WHERE message_id"))
    assert (lies, len(discord.extras.threads_of(78))) == ([], 1)


async def test_a_long_window_with_requests_left_puts_off_no_forum_post(bot, discord):
    forum, admin = add_forum(discord), Person(discord, 1, admin=True)
    await bot.start()
    for number in 1, 2, 3:
        await admin.command("schedule add", kind="make10", time="9", channel=forum)
        await admin.command("schedule post-now", schedule=str(number))
        await until(lambda number=number: len(discord.extras.threads_of(78)) == number)
    assert "failed" not in bot.log


async def test_a_forum_with_only_moderated_tags_is_named_until_the_bot_may_use_one(bot, discord):
    tag = {"id": "5", "name": "daily", "moderated": True, "emoji_id": None, "emoji_name": None}
    forum = add_forum(discord, flags=payloads.REQUIRE_TAG, available_tags=[tag])
    admin, managing = Person(discord, 1, admin=True), INVITE | Permissions(manage_threads=True)
    await bot.start()
    refused = await admin.command("schedule add", kind="make10", time="9", channel=forum)
    assert "only moderators may use its tags" in refused.text
    await discord.set_permissions(managing)
    await admin.command("schedule add", kind="make10", time="9", channel=forum)
    await discord.set_permissions(INVITE)
    assert "only moderators" in str((await admin.command("schedule check")).message)
    await restart_later(bot, discord, DAY)
    (warning,) = await until(lambda: discord.channels[admin.id])
    assert "only moderators" in warning["content"] and "AutoMod" not in warning["content"]
    await discord.set_permissions(managing)
    await until(lambda: discord.extras.threads_of(78))


async def test_a_published_post_is_edited_seldom_enough_to_close_on_time(bot, discord):
    news = discord.add_chat(payloads.channel(78, GUILD) | {"type": payloads.NEWS})
    await bot.start()
    await post_in(discord, news)
    await until(lambda: discord.extras.published)
    (post,), edits = discord.channels[78], "SELECT due_at FROM posts WHERE purpose = 'count'"
    for id, minutes in enumerate([70, 24, 12], 2):
        await restart_later(bot, discord, 60 * minutes)
        await Person(discord, id, channel=78).answer(post, right_answer(post))
        await until(lambda: not 0 < (query(bot, edits)[0][0] or 0) < discord.now() + 60)
    await restart_later(bot, discord, 60 * 15)
    await until(lambda: "This round has closed" in post["embeds"][0]["description"])
    assert "Solved by 3" in post["embeds"][0]["footer"]["text"] and not discord.requests["429"]


async def test_a_large_export_is_deferred_though_it_is_quick_to_make(bot, discord, sqlite_url):
    async with opened(sqlite_url, "1") as database:
        await history.add_schedules(
            database, [(GUILD, CHANNEL, "make10", "easy")], int(discord.now()) + HOUR
        )
        await history.age(database, 20, players=range(100, 400))
    await bot.start()
    for _ in "starting a worker", "with it ready":
        export = await Person(discord, 1, admin=True).command("export")
    assert export.was_deferred and export.message["attachments"]


@pytest.mark.parametrize("limit", ["-Sn", "-n"], ids=["soft", "hard"])
async def test_a_crowd_is_answered_with_only_256_open_files(bot, discord, limit):
    discord.latency, discord.first_reply_seconds = SLOW, 30  # this is no test of speed
    await bot.start("sh", "-c", f'ulimit {limit} 256 && exec "$@" bot', "sh", *TENSTICK)
    await Person(discord, 2).command("make10", numbers="1158")
    discord.responding.clear()  # so that every reply needs a connection at once
    asyncio.get_running_loop().call_later(1, discord.responding.set)
    crowd = (Person(discord, id).command("make10", numbers="1158") for id in range(100, 450))
    assert all("= 10" in reply.text for reply in await asyncio.gather(*crowd))
