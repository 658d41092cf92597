"""Discord's own habits, which simulators hide."""

import ssl

import aiohttp
import pytest
from aiohttp import web
from discord import Permissions

from bot.chat.api.permissions import INVITE
from tests.bot.clock import DAY
from tests.bot.process.scenes import post_a_round, query, right_answer, titles
from tests.certificates import self_signed
from tests.ports import free_port
from tests.standin import payloads
from tests.standin.people import Person
from tests.standin.process import TENSTICK, until
from tests.standin.replies import refusal
from tests.standin.server import CHANNEL, GUILD


async def doctor(bot):
    await bot.launch(*TENSTICK, "doctor")
    return await bot.ended(), [line for line in bot.log.splitlines() if line.startswith("FIX")]


def installs(discord):
    return {c["name"]: c.get("integration_types") for c in discord.application.commands}


async def test_a_new_application_is_set_up_and_an_activitys_command_is_kept(bot, discord):
    discord.application.enable_activities()
    await bot.start()
    added = discord.application.installs["0"]["oauth2_install_params"]
    assert (added["scopes"], added["permissions"]) == (
        ["applications.commands", "bot"],
        INVITE.value,
    )
    assert (installs(discord)["make10"], "launch" in installs(discord)) == ([0, 1], True)
    await bot.stop()
    assert await doctor(bot) == (0, [])


async def test_user_install_is_turned_on_once_and_then_left_to_the_host(bot, discord):
    discord.application.switches = {"bot_public": False}
    await bot.start()
    assert "1" in discord.application.installs and "Turned on User Install" in bot.log
    await bot.stop()
    del discord.application.installs["1"]
    await bot.start()
    assert "1" not in discord.application.installs and "User Install" not in bot.log
    assert installs(discord)["make10"] == [0]
    await bot.stop()
    assert await doctor(bot) == (0, [])


async def test_doctor_names_a_code_grant_and_a_hidden_channel(bot, discord):
    discord.application.switches = {"bot_require_code_grant": True}
    status, (grant,) = await doctor(bot)
    assert (status, "Requires OAuth2 Code Grant" in grant) == (2, True)
    await bot.start()
    added = await Person(discord, 1, admin=True).command("schedule add", kind="make10", time="9")
    assert "I will tell you by direct message" in added.text
    await bot.stop()
    discord.hidden.add(CHANNEL)
    _, (_, hidden) = await doctor(bot)
    assert "can't see the channel: allow it View Channel" in hidden


@pytest.mark.parametrize("lacking", [["attach_files"], ["embed_links", "attach_files"]], ids=len)
async def test_without_files_or_embeds_each_reply_is_text_that_says_so(bot, discord, lacking):
    def words_of(reply):
        return reply.text + str(reply.message.get("embeds") or "")

    await bot.start()
    await post_a_round(discord, kind="squares")
    admin = Person(discord, 1, admin=True)
    await discord.set_permissions(INVITE & ~Permissions(**dict.fromkeys(lacking, True)))
    game = await admin.command("play", kind="squares")
    assert "squares" in words_of(game) and "┃1" in game.text
    numbered = await admin.click(game.message, "Answer")
    assert "┃" not in str((await admin.click(numbered.message, "Type the numbers")).message)
    for reply, wanted in [
        (game, "I lack " + ("Embed Links and " if len(lacking) == 2 else "") + "Attach Files"),
        (numbered, "┃1"),
        (await admin.click(game.message, "Play by touch"), "┃1"),
        (await admin.click(game.message, "Give up"), "Answer: "),
        (await admin.command("daily"), "Closing time"),
        (await admin.command("schedule preview"), "┃1"),
        (await admin.command("squares", board="2x2", make=2, remove=2), "───"),
        (await admin.command("matchstick", equation="6+4=4"), "8 − 4 = 4"),
        (await admin.command("help"), "Matchstick tricks"),
        (await admin.command("export"), "can't send the file"),
    ]:
        assert wanted in words_of(reply) and "Attach Files" in reply.text


async def test_a_challenge_is_posted_and_kept_up_as_text_without_files_or_embeds(bot, discord):
    discord.permissions = INVITE & ~Permissions(attach_files=True, embed_links=True)
    await bot.start()
    await Person(discord, 2).command("challenge", puzzle="2x2 remove 2 make 2")
    (post,) = await until(lambda: discord.channels[CHANNEL])
    assert "Right" in (await Person(discord, 3).answer(post, right_answer(post))).text
    await until(lambda: "Solved by 1" in post["content"])
    assert "┃3" in post["content"] and "I lack Embed Links and Attach Files" in post["content"]


async def test_a_list_that_is_too_long_for_text_goes_on_in_another_message(bot, discord):
    await bot.start()
    for id in range(10, 20):
        await Person(discord, id, admin=True).command("schedule add", kind="variety", time="9")
    await discord.set_permissions(INVITE & ~Permissions(embed_links=True))
    admin = Person(discord, 1, admin=True)
    admin.awaited = 2
    text = "".join(m["content"] for m in (await admin.command("schedule check")).messages)
    assert all(f"#{number} " in text for number in range(1, 11))


async def test_no_solution_comes_first_and_its_advice_follows(bot, discord):
    await bot.start()
    asker = Person(discord, 2)
    asker.awaited = 2
    first, second = (await asker.command("make10", numbers="65 99 59 62 85 50 = 952")).messages
    assert "No solution" in first["content"] and "Nearest" not in first["content"]
    assert "No solution" in second["content"] and "Nearest" in second["content"]


async def test_an_application_that_cannot_be_edited_gets_its_commands_for_servers(bot, discord):
    discord.application.is_editable = False
    await bot.start()
    assert installs(discord)["make10"] == [0]
    await bot.stop()
    status, (users, add_app) = await doctor(bot)
    assert (status, "tick User Install" in users, "bot scope" in add_app) == (2, True, True)


async def test_commands_that_were_taken_for_servers_only_are_reported(bot, discord):
    refusals = [refusal(400, 50035)]
    discord.fault = lambda request: refusals.pop() if refusals and request.method == "PUT" else None
    await bot.start()
    await bot.stop()
    status, (problem,) = await doctor(bot)
    assert (installs(discord)["make10"], status, "for servers only" in problem) == ([0], 2, True)


async def test_a_refused_sync_shows_in_health_and_doctor_and_is_tried_again(bot, discord):
    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, (await response.json())["commands"]

    bot.settings["HEALTH_PORT"] = str(port := free_port())
    discord.fault = lambda request: refusal(400, 30034) if request.method == "PUT" else None
    await bot.start()
    assert await health() == (503, False)
    await bot.stop()
    status, (problem,) = await doctor(bot)
    assert (status, "did not take the commands" in problem, "30034" in problem) == (2, True, True)
    await bot.start()
    discord.fault = None
    await until(lambda: "Synced" in bot.log)
    await until(lambda: query(bot, "SELECT 1 FROM notes WHERE name LIKE 'refusal%' AND value = ''"))
    assert await health() == (200, True)


async def test_labels_names_languages_and_a_server_without_the_bot(bot, discord):
    await bot.start()
    for locale in "en-US", "ja":
        person = Person(discord, len(locale), locale=locale)
        for choice in await person.suggestions("make10", "allow", "concat,fact"):
            by_label, by_value = [
                await person.command("make10", numbers="3 7", allow=choice[part])
                for part in ("name", "value")
            ]
            assert by_label.text == by_value.text

    admin = Person(discord, 1, admin=True, locale="ja")
    zone = (await admin.suggestions("schedule add", "timezone", "tokyo"))[0]["name"]
    await admin.command("schedule add", kind="matchstick", time="9", timezone=zone)
    (schedule,) = await admin.suggestions("schedule post-now", "schedule")
    assert "Asia/Tokyo" in schedule["name"]
    await admin.command("schedule post-now", schedule=schedule["name"])
    (post,) = await until(lambda: discord.channels[CHANNEL])
    assert "マッチ棒を" in post["embeds"][0]["description"]

    await Person(discord, 9, nick="Old *name*").command("answer", answer=right_answer(post))
    assert r"Old \*name\*" in (await admin.command("leaderboard")).text
    await Person(discord, 9, nick="New").command("leaderboard")
    assert "New" in (await admin.command("leaderboard", period="all")).text

    refused = await Person(discord, 2, guild=GUILD + 1).command("daily")
    assert "the bot itself isn't in this server" in refused.text
    assert f"permissions={INVITE.value}" in refused.message["components"][0]["components"][0]["url"]


async def test_private_archived_and_voice_chats_each_get_their_own_fix(bot, discord):
    private = discord.add_chat(payloads.thread(81, CHANNEL, GUILD, private=True))
    archived = discord.add_chat(payloads.thread(82, CHANNEL, GUILD, archived=True))
    locked = discord.add_chat(payloads.thread(83, CHANNEL, GUILD, archived=True, locked=True))
    voice = discord.add_chat(payloads.voice(84, GUILD))
    await bot.start()
    admin = Person(discord, 1, admin=True)

    async def add(chat, **options):
        added = await admin.command(
            "schedule add", kind="make10", time="9", channel=chat, **options
        )
        return added.text

    assert "mention me there" in await add(private)
    assert "Unlock it" in await add(locked)
    assert "I lack Connect" in await add(voice)
    discord.joined.add(81)
    await discord.set_permissions(INVITE | Permissions(connect=True))
    assert "can't have threads" in await add(voice, thread=True)
    for number, chat in enumerate([private, archived, voice], 1):
        assert "Scheduled" in await add(chat)
        await admin.command("schedule post-now", schedule=str(number))
    await until(lambda: all(discord.channels[channel] for channel in (81, 82, 84)))

    archived["thread_metadata"]["archived"] = True
    asked = await Person(discord, 2, channel=99).command("daily")
    offered = asked.message["components"][0]["components"][0]["options"]
    assert [option["value"].partition(".")[0] for option in offered] == ["3", "2"]
    discord.joined.clear()
    assert "mention the bot there" in str((await admin.command("schedule check")).message)
    await bot.stop()
    status, (problem,) = await doctor(bot)
    assert (status, "mention the bot there" in problem) == (2, True)


async def test_a_repaired_permission_brings_the_held_round_with_no_command(bot, discord):
    await bot.start()
    await Person(discord, 1, admin=True).command("schedule add", kind="make10", time="9")
    await bot.stop()
    discord.permissions, discord.shift = INVITE & ~Permissions(attach_files=True), DAY
    await bot.start()
    (warning,) = await until(lambda: discord.channels[1])
    assert "lacks Attach Files" in warning["content"]
    await discord.set_permissions(INVITE)
    await until(lambda: titles(discord) == ["Make 10 #1"])


async def test_a_server_that_left_while_one_shard_reconnected_is_noticed(bot, discord):
    discord.shards, discord.guilds[GUILD + (1 << 22)] = 2, [88]
    await bot.start()
    await post_a_round(discord)
    del discord.guilds[GUILD]
    await discord.gateway.invalidate()
    await until(lambda: query(bot, "SELECT fault FROM schedules") == [("removed",)])


async def test_the_log_in_guard_counts_shards(bot, discord):
    discord.shards, discord.logins_left = 160, 150
    await bot.launch()
    await until(lambda: "waiting 86400 s" in bot.log)
    assert (await bot.stop(), discord.gateway.identifies) == (0, 0)


@pytest.mark.parametrize("failing", ["/api/", "/interactions/"])
async def test_an_api_that_fails_while_the_gateway_stays_up_ends_no_streak(bot, discord, failing):
    await bot.start()
    post, player = await post_a_round(discord, open_for="2m"), Person(discord, 2)
    discord.fault = lambda request: refusal(503, 0) if failing in request.path else None
    player.patience = 21
    with pytest.raises(TimeoutError):
        await player.click(post, "Answer")
    discord.fault = None
    await player.click(post, "Answer")
    await until(lambda: query(bot, "SELECT excused FROM rounds") == [(True,)])


async def test_a_start_with_the_clock_a_month_ahead_is_named_and_then_undone(bot, discord):
    await bot.start()
    await post_a_round(discord)
    await bot.stop()
    await bot.start(ahead=30 * DAY)
    await until(lambda: len(titles(discord)) == 3)
    assert "ahead of Discord's: set it right" in bot.log
    await bot.stop()
    await bot.start()
    await until(lambda: "planning schedule 1 again" in bot.log)
    await Person(discord, 2).command("daily")
    await bot.stop()
    discord.shift = 3 * DAY
    await bot.start()
    await until(lambda: "Matchsticks #3" in titles(discord))


async def test_an_untrusted_certificate_is_not_blamed_on_the_network(bot, tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*self_signed(tmp_path))
    await (runner := web.AppRunner(web.Application())).setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    bot.settings["DISCORD_API_URL"] = f"https://127.0.0.1:{runner.addresses[0][1]}/api/v10"
    await bot.launch()
    assert await bot.ended() == 2
    await runner.cleanup()
    assert ("does not trust the certificate" in bot.log, "network" in bot.log) == (True, False)
