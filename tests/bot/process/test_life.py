import asyncio
import os
import sys
from datetime import datetime

import aiohttp
import pytest
from discord import Permissions

from bot.chat.api.permissions import INVITE
from bot.game.servers.zones import zone
from tests.bot.process.scenes import post_a_round, right_answer, titles
from tests.ports import free_port
from tests.standin.people import Person
from tests.standin.process import TENSTICK, Bot, until
from tests.standin.server import CHANNEL, GUILD, TOKEN

SYNC = "PUT", "/applications/{application_id}/commands"


@pytest.mark.long
async def test_the_bot_solves_posts_on_time_restarts_and_takes_an_answer_by_the_old_button(
    bot, discord
):
    bot.settings["LOG_LEVEL"] = "DEBUG"
    discord.shift += (35 - discord.now()) % 60  # so that the next minute is not long in coming
    await bot.start(sys.executable, "-m", "bot")  # from cold, and not forked
    assert f"permissions={INVITE.value}" in bot.log
    assert "tenstick.db" in bot.log
    player, admin = Person(discord, 2), Person(discord, 1, admin=True)
    assert "No solution" in (await player.command("make10", numbers="7 7 8 9")).text
    assert "8 ÷ (1 − 1 ÷ 5) = 10" in (await player.command("make10", numbers="1 1 5 8")).text
    soon = datetime.fromtimestamp(discord.now() + 65, zone("Asia/Tokyo"))
    await admin.command(
        "schedule add", kind="matchstick", time=f"{soon:%H:%M}", timezone="Asia/Tokyo"
    )
    (post,) = await until(lambda: discord.channels[CHANNEL], 100)
    assert discord.now() >= soon.replace(second=0, microsecond=0).timestamp()
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log

    await bot.start()
    verdict = await player.answer(post, right_answer(post))
    assert verdict.private
    assert "Right!" in verdict.text
    await until(lambda: "Solved by 1 player" in post["embeds"][0]["footer"]["text"])
    assert (discord.requests[SYNC], len(discord.channels[CHANNEL])) == (1, 1)


async def test_every_command_speaks_japanese_and_keeps_to_discords_schema(bot, discord):
    await bot.start()
    described = {command["name"]: command for command in discord.application.commands}
    assert described["make10"]["description_localizations"]["ja"].startswith("答えを調べる：10")
    assert {name for name, command in described.items() if 1 in command["integration_types"]} >= {
        "make10",
        "matchstick",
        "play",
    }
    post = await post_a_round(discord, thread=True)
    assert "Closing time" in post["embeds"][0]["description"]
    player = Person(discord, 2, admin=True, locale="ja")
    commands = {
        "make10": {"numbers": "12345"},
        "matchstick": {"equation": "1+1=3", "moves": 2},
        "answer": {"answer": right_answer(post)},
    }
    for name in [
        *commands,
        "daily",
        "play",
        "stats",
        "leaderboard",
        "help",
        "forget-me",
        "schedule check",
        "settings",
    ]:
        reply = await player.command(name, **commands.get(name, {}))
        assert any("\u3040" <= character <= "\u9fff" for character in str(reply.message)), name
    assert "どの数字" in (await player.click(post, "Play by touch")).text
    assert "レース" in (await player.command("race")).text
    assert "Incident" not in bot.log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": "wrong.token"}, "Discord refused the token"),
        ({"DISCORD_API_URL": "http://127.0.0.1:1/api/v10"}, "Cannot reach Discord"),
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must be"),
        ({"DISCORD_TOKEN": ""}, "cannot start without DISCORD_TOKEN"),
    ],
)
async def test_a_bad_start_is_one_sentence(bot, settings, cause):
    bot.settings |= settings
    await bot.launch(sys.executable, "-m", "bot")
    assert await bot.ended() == 2
    assert cause in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
    assert "wrong.token" not in bot.log


async def test_on_first_start_in_a_terminal_the_token_is_taken_unseen_and_saved(bot, tmp_path):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    env = (
        os.environ
        | bot.settings
        | {"DISCORD_TOKEN": "", "TENSTICK_ENV_FILE": str(tmp_path / ".env")}
    )
    process = await asyncio.create_subprocess_exec(
        *TENSTICK, stdin=theirs, stdout=theirs, stderr=theirs, env=env, start_new_session=True
    )
    screen = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))
    try:
        await until(lambda: b"Paste it here" in screen)
        os.write(ours, f"Bot {TOKEN}\n".encode())
        await until(lambda: b"Invite it" in screen)
    finally:
        process.terminate()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
    assert TOKEN.encode() not in screen
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_with_few_logins_left_the_bot_waits_before_it_spends_one(bot, discord):
    discord.logins_left = 3
    await bot.launch()
    await until(lambda: "log-ins are left" in bot.log)
    assert await bot.stop() == 0
    assert discord.gateway.identifies == 0


async def test_health_follows_the_gateway_which_comes_back_by_itself(bot, discord):
    bot.settings["HEALTH_PORT"] = str(port := free_port())
    await bot.start()

    async def health_becomes(status):
        async with asyncio.timeout(40), aiohttp.ClientSession() as session:
            while (
                response := await session.get(f"http://127.0.0.1:{port}/health")
            ).status != status:
                await asyncio.sleep(0.02)
            return await response.json()

    assert await health_becomes(200) == {
        "gateway": True,
        "database": True,
        "scheduler": True,
        "commands": True,
        "late_seconds": 0,
    }
    for resumes, cut in enumerate([discord.gateway.ask_to_reconnect, discord.gateway.drop], 1):
        await cut()
        await until(lambda resumes=resumes: discord.gateway.resumes == resumes)
    assert "= 10" in (await Person(discord, 2).command("make10", numbers="1158")).text
    discord.gateway.refusing = True
    await discord.gateway.drop()
    assert not (await health_becomes(503))["gateway"]
    assert "Traceback" not in bot.log


async def test_doctor_names_each_fix(bot, discord):
    await bot.start()
    await post_a_round(discord)
    await bot.stop()
    await bot.launch(*TENSTICK, "doctor")
    assert (await bot.ended(), "FIX" in bot.log) == (0, False), bot.log
    discord.permissions = INVITE & ~Permissions(embed_links=True)
    await bot.launch(*TENSTICK, "doctor")
    assert await bot.ended() == 2
    assert "lacks Embed Links" in bot.log


async def test_two_processes_share_postgres_and_split_the_shards(discord, postgres_url):
    discord.guilds[odd := GUILD + (1 << 22)] = [88]
    first, second = (Bot(discord, postgres_url, SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01")
    async with first, second:
        await asyncio.gather(first.start(), second.start())
        await post_a_round(discord)
        admin = Person(discord, 1, admin=True, guild=odd, channel=88)
        await first.stop()
        await admin.command("schedule add", kind="make10", time="9")
        await admin.command("schedule post-now")
        await until(lambda: discord.channels[88])
    assert (titles(discord), titles(discord, 88), discord.requests[SYNC]) == (
        ["Matchsticks #1"],
        ["Make 10 #1"],
        1,
    )
