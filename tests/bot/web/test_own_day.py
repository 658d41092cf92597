"""A visitor's days are their own, and their browser keeps them."""

import re
from random import Random

import pytest

from bot.game.servers import calendars
from bot.puzzles import days
from bot.web import cookies, today
from tests.bot.chat.runs.test_own_day import ZONES
from tests.bot.clock import DAY, HOUR, MINUTE, instant


async def result(visitor):
    assert "Start" in await visitor.ask("/today"), "there was no new puzzle"
    await visitor.do("start")
    await visitor.do(answer=days.puzzles_of(1)[0][1].ideas()[0])
    found = re.search(r"Tenstick #(\d+) .*\n.*🔥 (\d+)", await visitor.do("next"))
    return tuple(map(int, found.groups()))


async def finish(visitor, number, start):
    for _, puzzle in days.puzzles_of(number)[start:]:
        await visitor.do(answer=puzzle.ideas()[0], after=10)
        await visitor.do("next")
    return await visitor.ask(visitor.address)  # as the script does, at the end of a run


@pytest.mark.parametrize("seed", range(5))
async def test_once_on_each_own_day_keeps_a_streak_through_changes_of_zone(
    visitor, short_days, seed
):
    random, number, clock = Random(seed), 96, visitor.clock
    visitor.move_to(zone := random.choice(ZONES))
    for length in range(1, 7):  # before a freeze could hide a fault
        start = max(calendars.ends_at(number - 1, zone), clock.now)
        clock.now = random.randrange(start, calendars.ends_at(number, zone) - MINUTE)
        assert await result(visitor) == (number, length)
        visitor.move_to(zone := random.choice(ZONES))
        if (there := calendars.number_at(clock.now, zone)) <= number:  # no day comes twice
            assert f"Tenstick #{number}" in await visitor.ask("/today")
        number = max(number + 1, there)


async def test_a_date_that_a_flight_skips_is_excused(visitor, short_days):
    for zone, moment, played in (
        ("America/Los_Angeles", "04 15:00-08:00", (35, 1)),
        ("Australia/Sydney", "06 21:00+11:00", (37, 2)),
        ("Australia/Sydney", "08 21:00+11:00", (39, 1)),
    ):
        visitor.move_to(zone)
        visitor.clock.now = instant(f"2027-01-{moment}")
        assert await result(visitor) == played


@pytest.mark.parametrize(
    "zone", ["../../etc/passwd", "Mars/Olympus", "America", "UTC+23", "__init__"]
)
async def test_a_zone_that_is_not_known_is_the_hosts(visitor, zone):
    visitor.move_to(zone)
    assert "midnight in UTC" in await visitor.ask("/today")


async def test_a_cookie_of_the_last_release_keeps_its_streak_in_the_browsers_zone(
    visitor, short_days
):
    code, now = days.puzzles_of(1)[0][1].code, visitor.clock.now
    held = [35, [4, 0, 4, 0, False, 4], [[code, "", 1, 0, now, 0, now * 1000, 9000]]]
    visitor.client.session.cookie_jar.update_cookies({"today": cookies.encoded(held)})
    visitor.move_to("America/Los_Angeles")
    assert "Tenstick #35 🟩\n⏱ 9.0 s · 🔥 5" in await visitor.ask("/today")
    assert "Your streak is 5" in await visitor.ask("/today", after=2 * DAY)


async def test_days_for_which_the_page_was_down_end_no_streak(visitor, short_days):
    await result(visitor)
    visitor.clock.now += 3 * DAY
    visitor.client.app._state[today.STARTED_AT] = visitor.clock.now
    assert await result(visitor) == (38, 2)


async def test_a_day_begun_before_midnight_is_carried_on_and_its_result_seen(visitor):
    await visitor.ask("/today", "start", after=DAY - MINUTE)
    await visitor.do(answer=days.puzzles_of(35)[0][1].ideas()[0], after=10)
    action = re.search(
        '<form class="buttons" method="post" action="(.*?)"', await visitor.ask("/today")
    )
    assert "Today #35 · 2 of 3" in await visitor.ask(action[1], "start", after=5 * MINUTE)
    assert "Tenstick #35 🟩🟩🟩\n⏱ 30.0 s · 🔥 1" in await finish(visitor, 35, 1)
    assert 'href="/today/35">My result of #35' in await visitor.ask("/today")
    await visitor.do("start")
    assert "Tenstick #35 🟩🟩🟩\n⏱ 30.0 s · 🔥 1" in await visitor.ask("/today?run=0.35")


async def test_a_day_finished_late_or_begun_late_earns_no_streak(visitor):
    await visitor.ask("/today", "start")
    assert "Finish #35" in await visitor.ask("/today", after=DAY + 2 * HOUR)
    for number in 35, 31:
        await visitor.ask(f"/today/{number}")
        await visitor.do("start")
        assert f"#{number} 🟩🟩🟩\n⏱ 30.0 s · played later" in await finish(visitor, number, 0)
    assert "Your streak is" not in await visitor.ask("/today")
    assert "Tenstick #31" in await visitor.ask("/today/31")
    for number in 0, 37:
        assert "The latest is 36" in await visitor.ask(f"/today/{number}")


async def test_time_away_is_not_counted_and_the_clock_can_be_hidden(visitor):
    first = days.puzzles_of(35)[0][1]
    await visitor.ask("/today", "start")
    await visitor.do("play", after=70)
    assert 'data-ms="70000"' in await visitor.ask("/today", after=4 * HOUR)
    assert 'data-ms="70000"' in await visitor.do("return", after=5 * MINUTE)
    assert 'id="clock"' not in await visitor.ask("/today?clock=hide")
    assert "Solved." in await visitor.do(answer=first.ideas()[0], after=2)
    assert "Matchsticks · 1:12" in await visitor.ask("/today?clock=show")


async def test_a_link_carries_a_streak_to_another_browser_once_it_is_agreed(visitor, short_days):
    for _ in range(3):
        visitor.clock.now += DAY
        await result(visitor)
    link = re.search(r'href="(/today\?carry=.*?)"', visitor.page)[1]
    visitor.client.session.cookie_jar.clear()
    assert "cut short" in await visitor.ask(link[:-9])
    assert "This link has a streak of 3" in await visitor.ask(link, after=DAY)
    assert "Your streak is" not in await visitor.ask("/today")
    await visitor.ask(link, "carry")
    assert await result(visitor) == (39, 4)
    assert "replace this browser's streak of 4" in await visitor.ask(link)


async def test_a_day_that_was_missed_since_the_last_can_be_played(visitor):
    await visitor.ask("/today", "start")
    await visitor.ask("/today/36", "start", after=2 * DAY)
    assert "Tenstick #36 🟩🟩🟩" in await finish(visitor, 36, 0)


async def test_a_day_counts_in_its_last_hour_even_once_the_next_is_begun(visitor):
    await visitor.ask("/today", "start", after=DAY - 5 * MINUTE)
    await visitor.ask("/today", "start", after=10 * MINUTE)
    await visitor.ask("/today/35")
    assert "🔥 1" in await finish(visitor, 35, 0)
    await visitor.ask("/today")
    assert "🔥 2" in await finish(visitor, 36, 0)
