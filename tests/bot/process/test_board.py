"""A round played on the page, through a link from Discord."""

import html
import re
from urllib.parse import quote

import aiohttp
import pytest
from discord import Permissions

from bot.chat.api.permissions import INVITE
from bot.puzzles import days
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from bot.puzzles.worksheets import Worksheet
from solver import Level
from tests.bot.clock import HOUR
from tests.bot.process.scenes import (
    give_up_duel,
    link_for,
    post_a_round,
    query,
    queued,
    restart_later,
    right_answer,
)
from tests.ports import free_port
from tests.standin.people import Person
from tests.standin.process import TENSTICK, until

WRONG_STEP = "0+1"  # 1 + 1, in 1 1 5 8


@pytest.fixture
def site(bot):
    port = free_port()
    bot.settings |= {"PUBLIC_URL": f"http://localhost:{port}/", "WEB_PORT": str(port)}
    return f"http://localhost:{port}"


async def enter(site, link):
    async with aiohttp.ClientSession() as browser:
        page = await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})
        return await page.text()


async def test_house_rules_are_stated_and_their_answer_is_typed(bot, discord, site):
    await bot.start()
    post, player = (
        await queued(discord, "4 4 4 4 = 19", allow="concat,neg,fact"),
        Person(discord, 2),
    )
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        token = (await link_for(player, post)).partition("#")[2]
        opened = await browser.post(f"{site}/board", data={"token": token})
        page = await opened.text()
        assert all("Also allowed: joined digits" in text for text in (page, str(post)))
        assert 'class="sign"' not in page
        steps = "4!=24", "4/4=1", "24-4-1"
        typed = [each for step in steps for each in (("taps", ""), ("answer", step), ("id", step))]
        assert "Right! 4! − 4 − 4 ÷ 4" in await (await browser.post(opened.url, data=typed)).text()
    assert query(bot, "SELECT tries FROM plays") == [(1,)]
    assert "Right" in (await player.answer(post, "4!-4-4/4")).text
    assert not discord.violations


async def test_a_link_ends_when_it_is_altered_unseen_old_or_forgotten(bot, discord, site):
    await bot.start()
    post = await queued(discord)
    leaver, link = Person(discord, 3), await link_for(Person(discord, 2), post)
    assert "Move 1 stick" in await enter(site, link)
    leavers = await link_for(leaver, post)
    for forged in link.replace("#2.", "#3."), link.replace("#2.1.", "#2.2."):
        assert "This link has ended" in await enter(site, forged)
    for length in range(link.index("#") + 1, len(link), 6):
        assert "This link is cut short" in await enter(site, link[:length])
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

        async def hints(taps, did=None, count=1):
            address = board.with_query(hints=count, hinted=f"{taps}|", taps=taps)
            page = await (browser.post(address, data={"did": did}) if did else browser.get(address))
            return re.findall('<p class="hint[^>]*>([^<]*)', await page.text())

        paid = await hints("", "hint")
        assert len(paid) == 1 and await hints(WRONG_STEP) == paid == await hints(WRONG_STEP, "hint")
        assert query(bot, "SELECT hints FROM plays") == [(1,)]
        again = await hints(WRONG_STEP, "hint", 2)
        assert "Undo" in again[0] and await hints(WRONG_STEP, "hint", 2) == again
        assert await hints("") == await hints("2+3") == again[1:] and again[1] == paid[0]
        assert query(bot, "SELECT hints FROM plays") == [(2,)]


async def test_a_browser_with_a_seat_has_its_round_solved_nowhere_on_the_site(bot, discord, site):
    seed, hand = 5, next(PRESETS["make10"].deal(Level.MEDIUM, 5, Fields())).shown()
    await bot.start()
    link = await link_for(player := Person(discord, 2), await queued(discord, hand))
    code, mine = (
        quote(puzzle_of("make10", hand.replace(" ", ",") + "=10;").code),
        days.puzzles_of(37)[1][1],
    )
    ((_, keyed),) = Worksheet("make10", "medium", 1, seed).deal()
    await Person(discord, 1, admin=True).command("challenge", puzzle=keyed.shown())
    await player.click((await player.command("today")).message, "Start")
    await restart_later(bot, discord, 10)
    paths = [
        f"/make10?numbers={hand}",
        f"/make10?numbers={hand}=1..20",
        f"/make10?numbers={mine.shown()}",
        f"/api/solve/make10?numbers={hand}",
        f"/api/check/make10?puzzle={hand}&answer=1",
        f"/api/deal/make10?seed={seed}",
        f"/play/make10?puzzle={code}&reveal=1",
        f"/worksheet?kind=make10&count=1&seed={seed}",
        "/today",
    ]
    async with aiohttp.ClientSession(site, cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:

        async def refused():
            pages = [await (await browser.get(path)).text() for path in paths]
            return [bool(re.search("would (give away|answer)", page)) for page in pages]

        assert not any(await refused())
        await browser.post("/board", data={"token": link.partition("#")[2]})
        assert await refused() == [True] * len(paths)
        assert "= 10" in await (await browser.get("/make10?numbers=1158")).text()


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


async def test_a_receipt_hides_no_other_try_and_outlasts_a_restart(bot, discord, site):
    await bot.start()
    link = await link_for(Person(discord, 2), await queued(discord))
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        board = (await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})).url

        async def send(*moves):
            fields = [(("taps", taps), ("answer", ""), ("id", "same")) for taps in moves]
            await browser.post(board, data=[field for each in fields for field in each])
            return query(bot, "SELECT tries, points FROM plays")

        assert await send("a4a1", "a4a1") == [(1, 0)]
        await bot.kill()
        await bot.start()
        assert await send("a4a1", "zzzz", "b1c0", "b1a1", "a4a1") == [(3, 20)]


async def test_a_duel_in_a_group_chat_speaks_only_through_replies(bot, discord, site):
    await bot.start()
    ann, ben = Person(discord, 2, locale="ja"), Person(discord, 3)
    ann.group = ben.group = 555
    card = (invitation := await ben.command("challenge", kind="24")).message
    discord.exchanges[invitation.token] = invitation  # to hear of its later edits
    hers = await ann.click(card, "Start")
    link = (await ann.click(hers.message, "盤を開く")).message["components"][0]["components"][0][
        "url"
    ]
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        opened = await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})
        address = html.unescape(re.search('data-address="(.*?)"', await opened.text())[1])
        sent = {"taps": "", "answer": right_answer(hers.message), "id": "1"}
        page = await (await browser.post(f"{site}{opened.url.path}{address}", data=sent)).text()
        assert "Solved in" in page and "One like it" in page
    ann.locale = "en-US"
    await give_up_duel(ann, (await ann.click(card, "Start")).message)
    private, public = (
        await give_up_duel(ben, (await ben.click(card, "Start")).message, 2)
    ).messages
    assert "user2 wins the duel" in public["content"] and not public.get("flags", 0) & 64
    assert "One like it" in str(private) and len(public["embeds"][0]["fields"]) == 3
    await until(lambda: "wins the duel" in invitation.text)  # through its own token
    assert "Start" not in str(invitation.message["components"])
    assert not any(discord.channels.values()) and not discord.violations
    assert query(bot, "SELECT count(*) FROM members") == [(0,)]


async def test_one_like_it_opens_from_the_board_of_a_daily_that_is_still_open(bot, discord, site):
    await bot.start()
    link = await link_for(Person(discord, 2), await queued(discord, "1 1 5 8"))
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        board = await browser.post(f"{site}/board", data={"token": link.partition("#")[2]})
        solved = await browser.post(board.url, data={"taps": "", "answer": "8/(1-1/5)", "id": "1"})
        like = html.unescape(re.search('id="like".* href="([^"]+)"', await solved.text())[1])
        opened = await browser.get(site + like)
    assert opened.status == 200
    assert puzzle_of("make10", opened.url.query["puzzle"]).theme().name == "fraction"
