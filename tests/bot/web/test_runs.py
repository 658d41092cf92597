"""Today and a sprint for a visitor with no account, over HTTP."""

import asyncio
import json
import re
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

import pytest

from bot.i18n.words import Words
from bot.puzzles import days
from bot.web import sprint
from tests.bot.clock import DAY, HOUR


async def test_a_day_is_timed_by_the_server_and_kept_by_the_browser(visitor):
    first, second, third = (puzzle for _, puzzle in days.puzzles_of(35))
    assert first.task(Words()) not in await visitor.ask("/today")
    await visitor.do("start", after=500)
    stale = visitor.address
    assert 'data-ms="7000"' in await visitor.ask("/today", after=7)  # a reload
    assert "Solved in 12.0 s" in await visitor.do(answer=first.ideas()[0], after=5)
    await visitor.ask(stale.replace("leg=0", "leg=1"), answer=second.ideas()[0])  # it was not shown
    assert "Carry on" in await visitor.ask("/today", after=900)
    await visitor.do("start")
    await visitor.ask(stale, "skip")  # from an older tab
    await visitor.do(answer="1+1", after=3)
    await visitor.do(answer=second.ideas()[0], after=5)
    await visitor.do("next")
    assert third.answer_text(Words(), third.ideas()[0]) in await visitor.do("skip", after=10)
    assert "Tenstick #35 🟩🟡❌\n⏱ 30.0 s · 🔥 1" in await visitor.do("next")
    assert "Tenstick #35 🟩🟡❌" in await visitor.ask("/today", "start")
    assert "Only yesterday" in await visitor.ask("/today?answers=35")
    assert second.answer_text(Words(), second.ideas()[0]) in await visitor.ask(
        "/today?answers=35", after=DAY
    )
    assert "Your streak is 1" in await visitor.ask("/today")
    assert "Your streak is 0, and your best 1" in await visitor.ask("/today", after=DAY)


async def test_a_visitors_wrong_answer_counts_once_and_a_non_answer_not_at_all(visitor):
    first, *_ = (puzzle for _, puzzle in days.puzzles_of(35))
    await visitor.ask("/today", "start")
    assert "does not count as a try" in await visitor.do(answer="8-5≠11")
    for answer in "8-5=3", "8-5=3", "8 − 5 = 3", "6+5=12":
        await visitor.do(answer=answer)
    await visitor.do(answer=first.ideas()[0])
    assert "2 wrong" in await visitor.ask("/today")


async def test_a_visitors_day_carries_on_from_the_cookie_of_the_last_release(visitor):
    codes = [puzzle.code for _, puzzle in days.puzzles_of(35)]
    now = visitor.clock.now
    legs = [
        [codes[0], "", 1, 0, now, 0, now * 1000, 9000],
        [codes[1], "0+1", 1, 2, 0, 0, now * 1000, 0],
    ]
    held = json.dumps([35, [4, 4], [*legs, [codes[2], "", *[0] * 6]]])
    visitor.client.session.cookie_jar.update_cookies(
        {"today": urlsafe_b64encode(held.encode()).decode().rstrip("=")}
    )
    page = await visitor.ask("/today")
    assert "2 of 3" in page and "The last step is" in page and 'data-given="2"' in page


async def test_a_visitors_streak_has_freezes_too(visitor, monkeypatch):
    easy = days.puzzles_of(1)[1:2]
    monkeypatch.setattr(days, "puzzles_of", lambda _: easy)
    for gap in *[1] * 7, 2:
        await visitor.ask("/today", "start", after=gap * DAY)
        await visitor.do(answer=easy[0][1].ideas()[0])
    assert "🔥 8" in await visitor.do("next") and "kept your streak alive" in visitor.page


@pytest.mark.parametrize(
    "held",
    ["", "[]", "7", '{"a":[]}', "[35,[1e999],[]]", "[35,[],[[1]]]", "[35,[1,1,1,1,1,1,1],[]]"],
)
async def test_a_damaged_cookie_is_a_fresh_start(visitor, held):
    text = urlsafe_b64encode(held.encode()).decode().rstrip("=")
    for page in "today", "sprint":
        response = await visitor.client.get(f"/{page}", cookies={page: text})
        assert response.status == 200 and "Start" in await response.text()


async def test_a_sprints_best_outlasts_the_servers_memory(visitor):
    await visitor.ask("/sprint?kind=24")
    assert 'data-ms="180000"' in await visitor.do("start", after=50)
    first, right = visitor.address, visitor.sprint_answer()
    for _ in range(2):  # its reply was lost, or Check was tapped twice
        assert "That costs 5 seconds" in await visitor.ask(first, answer="1+1", after=1)
    assert "That costs" not in await visitor.ask(first, answer="2^3")
    assert 'data-ms="173000"' in visitor.page
    for _ in range(2):
        await visitor.ask(first, answer=right, after=1)
    assert "Make 24 · 1 solved" in visitor.page
    assert 'data-ms="161000"' in await visitor.do("skip")
    assert "Time's up: 1 solved" in await visitor.do(answer=visitor.sprint_answer(), after=161)
    missed, solved = visitor.page.split("What you solved")
    assert [part.count('class="missed"') for part in (missed, solved)] == [2, 1]
    assert [part.count("Try again") for part in (missed, solved)] == [2, 0]
    await visitor.do("start")
    for _ in range(2):
        await visitor.do(answer=visitor.sprint_answer())
    visitor.client.app[sprint.SPRINTERS]._histories.clear()  # as a restart does
    assert "Your best is 2" in await visitor.do("skip") and "cut short" in visitor.page
    assert "cut short" in await visitor.do()  # the script loads the cover afresh
    await visitor.do("start")
    assert "cut short" not in await visitor.do("time", after=180)


async def test_an_answer_arrives_when_the_last_of_it_does(visitor):
    async def slowly():
        yield b"did=play&taps=&id=1&"
        await asyncio.sleep(0.1)
        visitor.clock.now += 15
        yield urlencode({"answer": days.puzzles_of(35)[0][1].ideas()[0]}).encode()

    await visitor.ask("/today", "start")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    response = await visitor.client.post(visitor.address, data=slowly(), headers=form)
    assert "Solved in 15.0 s" in await response.text()


async def test_a_visitors_sprints_in_a_row_repeat_no_puzzle(visitor):
    await visitor.ask("/sprint?kind=24")
    codes = []
    for _ in range(12):
        await visitor.do("start")
        for seconds in 1, 1, 1, 180:
            await visitor.do("skip", after=seconds)
        codes += re.findall(r'href="/play/24\?puzzle=([^"]+)"', visitor.page)
    assert len(set(codes)) == 48


async def test_a_visitors_day_keeps_their_answers_and_leads_to_one_like_each(visitor):
    await visitor.ask("/today", "start")
    for _, puzzle in days.puzzles_of(35):
        await visitor.do(answer=puzzle.ideas()[-1])
        assert puzzle.theme_text(Words(), puzzle.theme()) in visitor.page
        like = re.search('id="like".* href="([^"]+)"', visitor.page)[1]
        await visitor.do("next")
    page = await visitor.ask("/today")
    assert page.count("Your answer: ") == 3 and page.count("<svg") >= 3
    reply = await visitor.client.get(like)
    other = type(puzzle).from_code(reply.url.query["puzzle"])
    assert other != puzzle and other.theme().name == puzzle.theme().name


@pytest.mark.parametrize("answer", ["<b>", "1+1=3", 7, None])
async def test_an_answer_that_was_put_in_a_cookie_is_not_shown(visitor, answer):
    now = visitor.clock.now
    legs = [[puzzle.code, "", 1, 0, now, 0, now * 1000, 9000] for _, puzzle in days.puzzles_of(35)]
    held = json.dumps([35, [4, 4], legs, "UTC", now + 9, 0, *[answer] * 5])
    text = urlsafe_b64encode(held.encode()).decode().rstrip("=")
    page = await (await visitor.client.get("/today", cookies={"today": text})).text()
    assert page.count("Answer: ") == 3 and "Your answer: " not in page


@pytest.mark.parametrize("query", ["theme=x", "theme=sum&level=x", "theme=sum&after=x"])
async def test_one_like_it_refuses_what_it_does_not_know(visitor, query):
    assert (await visitor.client.get(f"/play/make10?{query}")).status == 400


async def test_a_theme_that_the_kind_never_has_is_said_to_be_lacking(visitor):
    assert "I found no new puzzle" in await visitor.ask("/play/24?theme=overlap")


@pytest.mark.parametrize("is_right", [True, False])
async def test_an_answer_that_comes_too_late_is_said_to_be_late(visitor, is_right):
    await visitor.ask("/sprint?kind=24")
    await visitor.do("start")
    await visitor.do(answer=visitor.sprint_answer() if is_right else "99+1", after=181)
    page = await visitor.do()
    assert "arrived after the time was up" in page and ("was right" in page) == is_right
    await visitor.do("start")
    assert "arrived after" not in await visitor.do(answer="99+1", after=178)  # its cost ends it
    assert "Time's up" in visitor.page


@pytest.mark.parametrize("did", ["nothing", "left", "finished"])
@pytest.mark.parametrize("wait", [2 * HOUR, 3 * DAY])
async def test_an_old_sprint_gives_way_to_a_new_cover(visitor, did, wait):
    await visitor.ask("/sprint")
    if did != "nothing":
        await visitor.do("start")
        await visitor.do(answer=visitor.sprint_answer())
    if did == "finished":
        await visitor.do("time", after=180)
        assert "Time's up: 1 solved" in await visitor.do(after=600)
    page = await visitor.do(after=wait)
    assert "Solve as many" in page and "Time's up" not in page and "cut short" not in page
    assert ("Your best is 1" in page) == (did != "nothing")


@pytest.mark.parametrize("legs", [1, 3])
async def test_a_tab_that_is_reloaded_the_next_morning_shows_the_new_day(visitor, legs):
    await visitor.ask("/today", "start")
    for at, (_, puzzle) in enumerate(days.puzzles_of(35)[:legs]):
        await visitor.do("next" if at else None)
        await visitor.do(answer=puzzle.ideas()[0])
    old_tab = visitor.address
    page = await visitor.do(after=DAY + 7 * HOUR)
    assert "Today #36" in page and 'value="start"' in page and "Your streak is 1" in page
    assert ("Finish #35" in page) == (legs == 1)
    await visitor.ask(old_tab, "next")  # pressed, and not reloaded
    assert "#35" in await visitor.do() and "Today #36" not in visitor.page


async def test_a_reload_shows_a_typed_answer_and_not_the_sticks_in_the_address(visitor):
    (_, first), (_, second), _ = days.puzzles_of(35)
    await visitor.ask("/today", "start")
    await visitor.do(answer=first.ideas()[0])
    page = await visitor.ask(f"{visitor.address}&moves=a6a1")
    assert f"Your answer: {first.answer_text(Words(), first.ideas()[0])}" in page
    assert "data-sticks" not in page and "data-from" in page
    await visitor.do("next")
    await visitor.do(answer=second.ideas()[-1])
    assert f"Your answer: {second.answer_text(Words(), second.ideas()[-1])}" in await visitor.do()


async def test_a_reload_explains_a_wrong_answer_again_and_judges_no_other(visitor):
    (_, first), *_ = days.puzzles_of(35)
    await visitor.ask("/today", "start")
    told = re.search('id="verdict".*</p>', await visitor.do(answer="6+5=12"))[0]
    assert told in await visitor.ask(f"{visitor.address}&{urlencode({'answer': '6+5=12'})}")
    for untried in first.ideas()[0], "8-5=3":
        assert 'id="verdict"' not in await visitor.ask(
            f"{visitor.address}&{urlencode({'answer': untried})}"
        )
    await visitor.do(answer=first.ideas()[0])
    assert "1 wrong" in await visitor.ask("/today")


async def test_a_restart_is_told_to_the_tab_that_was_playing_and_not_for_ever(visitor):
    await visitor.ask("/sprint", "start")
    playing = visitor.address
    visitor.client.app[sprint.SPRINTERS]._histories.clear()
    assert "cut short" not in await visitor.ask("/sprint")
    assert "cut short" in await visitor.ask(playing, "skip")
    assert "cut short" not in await visitor.do(after=DAY)
