"""A daily in a real browser, on a line that is slow or drops. Each test has its own players."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from bot.i18n.words import Words
from bot.puzzles import days
from bot.puzzles.registry import puzzle_of
from tests.bot.process.scenes import link_for, query, queued, right_answer
from tests.bot.web.browser import PHONE, SIDEWAYS, Line, drag, point, tap
from tests.bot.web.test_pages import TOO_SMALL
from tests.ports import free_port
from tests.standin.forked import ForkedBot
from tests.standin.people import Person
from tests.standin.process import until
from tests.standin.server import CHANNEL, Discord

RIGHT = "the middle of the 6", "the upper right of the 6"
WRONG = "the lower left of the 6", "the upper right of the 6"


class Daily:
    """The real bot with 6+4=4 posted. It runs in a thread, beside the browser."""

    def __init__(self, run, stack, folder):
        self.run, self.ids, port = run, count(2), free_port()
        self.site = f"http://127.0.0.1:{port}"
        self.discord = run(stack.enter_async_context(Discord()))
        bot = ForkedBot(
            self.discord, f"sqlite:///{folder}/t.db", PUBLIC_URL=self.site, WEB_PORT=str(port)
        )
        self.bot = run(stack.enter_async_context(bot))
        run(bot.start())
        self.post = run(queued(self.discord))

    def player(self, **options):
        return Person(self.discord, next(self.ids), **options)

    def link(self, player):
        return self.run(link_for(player, self.post))

    def stored(self, player):
        """Their tries, hints and points."""
        return query(
            self.bot, f"SELECT tries, hints, points FROM plays WHERE user_id = {player.id}"
        )


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    with ThreadPoolExecutor() as thread:
        thread.submit(loop.run_forever)
        try:
            yield Daily(run, stack, tmp_path_factory.mktemp("daily"))
        finally:
            run(stack.aclose())
            loop.call_soon_threadsafe(loop.stop)
    loop.close()


@pytest.fixture
def address(daily):
    return daily.site


def opened(page):
    expect(page.locator(".stick").first).to_be_visible()
    page.wait_for_load_state()
    return page


def new_tab(page, link):
    tab = page.context.new_page()
    tab.goto(link)
    return opened(tab)


def test_a_hint_and_a_dragged_solve_count_as_in_discord(visit, daily):
    player, page, asked = daily.player(), visit("/", **PHONE), []
    page.on("request", lambda sent: asked.append(sent.url + str(sent.headers.get("referer"))))
    page.goto(link := daily.link(player))
    opened(page).dblclick("#hint", delay=100)
    expect(page.locator(".hint")).to_have_count(1)
    page.reload()
    expect(page.locator(".hint")).to_have_count(1)
    drag(page, *(point(page, label) for label in RIGHT))
    expect(page.locator("#notes")).to_contain_text("+15 points · streak 1")
    expect(page.locator("#reveal, header a:not(#language)")).to_have_count(0)
    assert not any(link.partition("#")[2] in text for text in [page.url, *asked, daily.bot.log])
    assert daily.stored(player) == [(1, 1, 15)]
    assert f"user{player.id} · 15 points" in daily.run(player.command("leaderboard")).text


def test_each_tab_keeps_its_player_and_names_them(visit, daily):
    first, second = daily.player(), daily.player()
    page = opened(visit(daily.link(first)))
    other = new_tab(page, daily.link(second))
    page.click("#hint")
    expect(page.locator(".hint")).to_have_count(1)
    tap(page, *RIGHT)
    expect(page.locator("#notes")).to_contain_text("+15 points")
    for tab, player in (page, first), (other, second):
        tab.reload()
        expect(tab.locator("#player")).to_have_text(f"Playing as user{player.id}")
    assert (daily.stored(first), daily.stored(second)) == ([(1, 1, 15)], [])


def test_answers_made_offline_are_judged_in_order_and_cost_no_unseen_hint(visit, daily):
    page = opened(visit(daily.link(player := daily.player()), **PHONE))
    page.context.set_offline(True)
    page.click("#hint")
    tap(page, *WRONG)
    page.click("#undo")
    tap(page, *RIGHT)
    page.wait_for_timeout(1_000)
    for control in "#hint", "#reset":
        page.click(control)
    expect(page.locator("#connection")).to_contain_text("Your answer is saved")
    page.context.set_offline(False)
    expect(page.locator(".solved #verdict")).to_have_text("Right! 0 + 4 = 4")
    assert daily.stored(player) == [(2, 0, 20)]


def test_an_answer_whose_reply_is_lost_is_one_try_and_a_hint_is_bought_once(visit, daily):
    page = opened(visit(daily.link(player := daily.player())))
    line = Line(page)
    for _ in range(2):
        tap(page, *WRONG)
        page.click("#undo")
        page.wait_for_timeout(400)
    tap(page, "the top of the 6", "the upper right of the 6")
    page.click("#hint")
    page.click("#undo")
    line.lose_replies()
    page.click("#reset", force=True)
    line.mend()
    expect(page.locator(".hint")).to_have_count(1)
    assert daily.stored(player) == [(1, 1, 0)]


@pytest.mark.parametrize("is_offline", [True, False], ids=["offline", "slow"])
def test_an_answer_outlasts_its_tab(visit, daily, is_offline):
    page = opened(visit(daily.link(player := daily.player())))
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    if is_offline:
        page.evaluate("() => { navigator.sendBeacon = () => false; }")
    tap(page, *RIGHT)
    page.close(run_before_unload=True)
    if not is_offline:
        daily.run(until(lambda: daily.stored(player)))
    assert daily.stored(player) == ([] if is_offline else [(1, 0, 20)])
    expect(new_tab(page, daily.link(player)).locator(".solved")).to_contain_text("+20")
    assert daily.stored(player) == [(1, 0, 20)]


def test_a_solved_daily_shows_the_answer_by_any_link_and_in_any_language(visit, daily):
    player = daily.player(locale="ja")
    daily.run(player.answer(daily.post, "8-4=4"))
    page = opened(visit(daily.link(player), **SIDEWAYS))
    for step in page.reload, page.locator("#language").click, page.reload:
        expect(page.locator(".solved #reads")).to_have_text("8 − 4 = 4")
        step()
    expect(page.locator("#notes")).to_contain_text("+20 points")
    page.click("#reset")
    expect(page.locator("#moved")).to_have_text("Moved 0 of 1")
    for number in 1, 2:
        page.click("#hint")
        expect(page.locator(".hint")).to_have_count(number)
        page.wait_for_timeout(1_000 * (number == 1))
    tap(page, *RIGHT)
    expect(page.locator("#notes")).to_contain_text("You have found both ways")
    assert daily.stored(player) == [(1, 0, 20)]


def test_a_fresh_link_opens_on_the_paid_hint_and_the_move_that_it_is_about(visit, daily):
    page = opened(visit(daily.link(player := daily.player(locale="ja")), **SIDEWAYS))
    expect(page.locator("#hint")).to_have_text("ヒント（−25%）")
    assert page.evaluate("hint.scrollWidth <= hint.clientWidth")
    for spot in ".stick[data-spot=a4]", ".slot[data-spot=a1]":
        page.locator(spot).dispatch_event("click")
    page.click("#hint")
    expect(page.locator(".hint")).to_have_count(2)
    paid, again = page.locator(".hint").all_text_contents(), opened(visit(daily.link(player)))
    expect(again.locator(".hint")).to_have_text(paid)
    expect(again.locator("#reads")).to_have_text("9 + 4 = 4")


def test_a_damaged_link_says_how_to_get_another_which_then_opens_in_that_tab(visit, daily):
    link = daily.link(daily.player())
    page = opened(visit(link))
    board = page.url
    for damaged in (
        f"{board}&moves=zzzz",
        f"{board}x",
        board.replace("/board/", "/board/x"),
        link.replace("#", "%23"),
        link[:-5],
    ):
        page.goto(damaged)
        expect(page.get_by_role("alert")).to_contain_text("Press Open the board in Discord")
        expect(page.locator("a:not(#language)")).to_have_count(0)
    page.goto(link)
    opened(page)


def solve_leg(page, puzzle):
    """A hand is typed. Sticks are laid all at once, since other tests drag them."""
    answer = puzzle.ideas()[0]
    if page.locator("#answer").count():
        page.fill("#answer", answer)
        page.press("#answer", "Enter")
    else:
        laying = "async (taps) => (await import('/static/live.js')).play(taps, {isAnswer: true})"
        page.evaluate(laying, puzzle.taps_for(answer))


def test_today_is_played_with_no_account_through_a_dropped_line_to_a_result(visit):
    page = visit("/today", **PHONE, permissions=["clipboard-read", "clipboard-write"])
    first, second, _ = (puzzle for _, puzzle in days.puzzles_of(37))
    page.click("text=Start")
    expect(page.locator("#clock")).to_have_text(re.compile("0:0[1-9]"))
    solve_leg(page, first)
    page.click("#next")
    expect(page.locator("#answer")).to_be_visible()
    page.context.set_offline(True)
    solve_leg(page, second)
    expect(page.locator("#connection")).to_contain_text("saved")
    page.context.set_offline(False)
    page.click("#next")
    expect(page.locator(".pickers")).to_contain_text("3 of 3")
    page.dblclick("#skip")
    expect(page.locator("#skip")).to_have_text("Press again")
    page.click("#skip")
    page.click("text=See the result")
    page.click("#copy")
    expect(page.locator("#connection")).to_contain_text("copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"Tenstick #37 🟩🟩❌\n⏱ .+ · 🔥 1\nhttp://\S+/today", copied)
    page.reload()
    expect(page.locator(".missed:visible")).to_have_count(1)
    assert page.evaluate(TOO_SMALL) == []


def test_a_visitor_gets_the_day_of_their_browsers_zone_from_their_first_visit(visit):
    page = visit("/today", **PHONE, timezone_id="Pacific/Auckland")
    expect(page.locator(".card")).to_contain_text("Today #38")
    expect(page.locator(".card")).to_contain_text("midnight in Pacific/Auckland")
    page.click("text=Past days")
    page.click("text=#31")
    page.click("text=Start")
    expect(page.locator(".pickers")).to_contain_text("Today #31 · 1 of 3")


def test_a_sprint_by_a_personal_link_counts_for_the_server_and_ends_by_itself(visit, daily):
    player = daily.player()
    cover = daily.run(player.command("sprint")).message
    link = daily.run(player.click(cover, "Open the board")).message["components"][0]["components"][
        0
    ]
    page = visit(link["url"], **PHONE)
    for score in 1, 2:  # the second is begun on the page
        page.click("button[value=start]")
        for at in range(score):
            expect(page.locator(".pickers")).to_contain_text(f"{at} solved")
            ((legs,),) = query(daily.bot, "SELECT legs FROM runs ORDER BY id DESC LIMIT 1")
            solve_leg(page, puzzle_of(*json.loads(legs)[at][0][:2]))
        expect(page.locator(".pickers")).to_contain_text(f"{score} solved")
        query(daily.bot, "UPDATE runs SET closes_at = 0")
        page.evaluate("document.getElementById('clock').dataset.ms = 0")
        expect(page.locator(".figure")).to_have_text(f"Time's up: {score} solved")
    assert (
        f"user{player.id} · 2 solved"
        in daily.run(player.command("leaderboard", period="sprints")).text
    )


def test_a_timed_dailys_board_shows_the_clock_that_start_began(visit, daily):
    admin, player = daily.player(admin=True), daily.player()
    daily.run(admin.command("schedule add", kind="make10", time="10:00", clock=True))
    daily.run(admin.command("schedule post-now", schedule="2"))
    (post,) = daily.run(
        until(lambda: [m for m in daily.discord.channels[CHANNEL] if "t1:begin" in str(m)])
    )
    shown = daily.run(player.click(post, "Start")).message
    page = visit(daily.run(link_for(player, shown)), **PHONE)
    expect(page.locator("#clock")).to_have_text(re.compile("0:[0-9]+"))
    page.fill("#answer", right_answer(shown))
    page.press("#answer", "Enter")
    expect(page.locator("#notes")).to_contain_text(re.compile(r"points · [\d.]+ s"))
    expect(page.locator("#clock")).to_have_count(0)


def test_a_puzzle_that_was_solved_in_discord_shows_its_answer_and_not_the_pages_sticks(
    visit, daily
):
    player, (_, first) = daily.player(), days.puzzles_of(37)[0]
    cover = daily.run(player.command("today")).message
    shown = daily.run(player.click(cover, "Start")).message
    page = opened(visit(daily.run(link_for(player, shown)), **PHONE))
    for part in ".stick", ".slot.shown":
        page.locator(part).first.dispatch_event("click")
    expect(page).to_have_url(re.compile("moves="))
    page.wait_for_load_state("networkidle")
    daily.run(player.command("answer", answer=first.ideas()[0]))
    page.reload()
    expect(page.locator(".solved .answer")).to_contain_text(
        first.answer_text(Words(), first.ideas()[0])
    )
    expect(page.locator("#reads, #verdict")).to_have_count(0)


def test_a_wrong_answer_keeps_its_explanation_at_a_reload_and_is_one_try(visit, daily):
    page = opened(visit(daily.link(player := daily.player()), **PHONE))
    tap(page, *WRONG)
    expect(page.locator("#verdict")).to_contain_text("13")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("13")
    page.goto(page.url.replace("moves=a4a1", "moves=a6a1"))
    expect(page.locator("#reads")).to_have_text("0 + 4 = 4")
    expect(page.locator("#verdict")).to_have_count(0)
    assert daily.stored(player) == [(1, 0, 0)]
