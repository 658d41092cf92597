"""A round played on the page, through a link from Discord."""

import asyncio
import re

import aiohttp
import pytest
from discord import Permissions
from playwright.sync_api import expect

from bot.chat.permissions import INVITE
from tests.bot.clock import HOUR
from tests.bot.process.scenes import post_a_round, query
from tests.bot.web.browser import drag, find_chromium, launched, point
from tests.ports import free_port
from tests.standin.people import Person
from tests.standin.process import TENSTICK, until
from tests.standin.server import CHANNEL

WRONG_STEP = "0+1"  # 1 + 1, in 1 1 5 8


@pytest.fixture
def site(bot):
    port = free_port()
    bot.settings |= {"PUBLIC_URL": f"http://localhost:{port}/", "WEB_PORT": str(port)}
    return f"http://localhost:{port}"


async def queued(discord, puzzle="6+4=4", **rules):
    admin = Person(discord, 1, admin=True)
    await admin.command("schedule add", kind="matchstick", time="9:00", open_for="12h")
    await admin.command("schedule queue", puzzle=puzzle, **rules)
    await admin.command("schedule post-now")
    return (await until(lambda: discord.channels[CHANNEL]))[0]


async def link_for(player, post):
    reply = await player.click(post, "Open the board")
    assert reply.private and ("whoever has it plays as you" in reply.text or player.locale == "ja")
    return reply.message["components"][0]["components"][0]["url"]


async def enter(site, link):
    async with aiohttp.ClientSession() as browser:
        page = await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})
        return await page.text()


async def test_a_hint_and_a_dragged_solve_count_as_in_discord(bot, discord, site):
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    await bot.start()
    player = Person(discord, 2)
    link = await link_for(player, await queued(discord))

    def play():
        with launched() as browser:
            page, asked = browser.new_page(), []
            page.on(
                "request", lambda sent: asked.append(sent.url + str(sent.headers.get("referer")))
            )
            page.goto(link)
            page.click("#hint")
            expect(page.locator(".hint")).to_have_count(1)
            page.reload()
            expect(page.locator(".hint")).to_have_count(1)
            drag(page, point(page, "the middle of the 6"), point(page, "the upper right of the 6"))
            expect(page.locator("#notes")).to_contain_text("+15 points · streak 1")
            assert page.locator("#reveal").count() == 0
            return [page.url, *asked]

    seen, token = await asyncio.to_thread(play), link.partition("#")[2]
    assert not any(token in text for text in [*seen, bot.log])
    assert "user2 · 15 points" in (await player.command("leaderboard")).text
    assert query(bot, "SELECT tries, hints FROM plays") == [(1, 1)]


async def test_a_solve_outlasts_a_lost_line_and_a_reload_in_the_players_language(
    bot, discord, site
):
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    await bot.start()
    link = await link_for(Person(discord, 2, locale="ja"), await queued(discord))

    def play():
        with launched() as browser:
            page = browser.new_page(viewport={"width": 640, "height": 360})
            page.goto(link)
            expect(page.locator("#hint")).to_have_text("ヒント（−25%）")
            assert page.evaluate("hint.scrollWidth <= hint.clientWidth")
            expect(page.locator("header nav a")).to_have_count(0)
            page.route("**/board/**", lambda route: route.abort(), times=1)
            page.locator("[data-spot=a6]").dispatch_event("click")
            page.locator("[data-spot=a1]").dispatch_event("click")
            expect(page.locator("#connection")).not_to_be_empty()
            for _ in range(2):
                page.reload()
                expect(page.locator("#notes")).to_contain_text("＋20点")
            expect(page.locator("#hint")).to_have_text("ヒント")
            for count in 1, 2:
                page.click("#hint")
                expect(page.locator(".hint")).to_have_count(count)

    await asyncio.to_thread(play)
    assert query(bot, "SELECT tries, hints FROM plays") == [(1, 0)]


async def test_house_rules_are_stated_and_their_answer_is_typed(bot, discord, site):
    await bot.start()
    post, player = (
        await queued(discord, "4 4 4 4 = 19", allow="concat,neg,fact"),
        Person(discord, 2),
    )
    page = await enter(site, await link_for(player, post))
    assert all("Also allowed: joined digits" in text for text in (page, str(post)))
    assert 'class="sign"' not in page
    assert "points" in (await player.answer(post, "4!-4-4/4")).text
    assert not discord.violations


async def test_a_link_ends_when_it_is_altered_unseen_old_or_forgotten(bot, discord, site):
    await bot.start()
    post = await queued(discord)
    leaver, link = Person(discord, 3), await link_for(Person(discord, 2), post)
    assert "Move 1 stick" in await enter(site, link)
    leavers = await link_for(leaver, post)
    for forged in link.replace("#2.", "#3."), link.replace("#2.1.", "#2.2."), link[:-1], f"{site}#":
        assert "This link has ended" in await enter(site, forged)
    await leaver.click((await leaver.command("forget-me")).message, "Erase")
    assert "This link has ended" in await enter(site, leavers)
    await discord.set_permissions(INVITE & ~Permissions(view_channel=True))
    await Person(discord, 2).command("stats")  # by now it has seen the change
    assert "a channel that you can" in await enter(site, link)
    await bot.stop()
    discord.shift += 2 * HOUR
    await bot.start()
    assert "This link has ended" in await enter(site, link)


async def test_without_the_setting_there_is_no_button(bot, discord):
    await bot.start()
    assert "Open the board" not in str(await post_a_round(discord))


async def test_doctor_follows_the_public_url(bot, site):
    await bot.launch(*TENSTICK, "doctor")
    await bot.ended()
    assert f"{site} leads to the page" in bot.log
    bot.settings["WEB_PORT"] = str(free_port())
    await bot.launch(*TENSTICK, "doctor")
    assert await bot.ended() == 2
    assert "PUBLIC_URL does not lead to the page" in bot.log


async def test_a_paid_hint_tests_no_other_move_for_free(bot, discord, site):
    await bot.start()
    link = await link_for(Person(discord, 2), await queued(discord, "1158"))
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        board = (await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})).url

        async def hints(taps, did=None):
            address = board.with_query(hints=1, hinted=taps)
            page = await (browser.post(address, data={"did": did}) if did else browser.get(address))
            return re.findall('<p class="hint"[^>]*>([^<]*)', await page.text())

        paid = await hints("", "hint")
        assert len(paid) == 1 and await hints(WRONG_STEP) == paid == await hints("", "hint")
        assert query(bot, "SELECT hints FROM plays") == [(1,)]
        again = await hints(WRONG_STEP, "hint")
        assert "Undo" in again[0] and await hints(WRONG_STEP, "hint") == again == await hints("")
        assert query(bot, "SELECT hints FROM plays") == [(2,)]


async def test_another_shards_process_admits_a_link_only_if_its_channel_can_be_seen(
    bot, discord, site
):
    await bot.start()
    link = await link_for(Person(discord, 2), await queued(discord))
    bot.settings |= {"SHARD_COUNT": "2", "SHARD_IDS": "1"}
    for sees, wanted in (True, "Move 1 stick"), (False, "a channel that you can"):
        await bot.stop()
        discord.permissions = INVITE & ~Permissions(view_channel=not sees)
        await bot.start()
        assert wanted in await enter(site, link)
