"""A player's day is their own: its zone, its clock, and what is left of it after midnight."""

from random import Random

import pytest

from bot.game.servers import calendars
from bot.puzzles import days
from tests.bot.chat.conftest import buttons, choices, puzzle_on, text_of
from tests.bot.clock import DAY, HOUR, MINUTE, instant

ZONES = (
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "Europe/London",
    "Asia/Kolkata",
    "Pacific/Auckland",
)


async def result(world, player, zone="UTC"):
    shown = await world.today(player, zone)
    assert "Tenstick #" not in text_of(shown), "there was no new puzzle"
    head, tail = (await world.play_day(player, shown)).response.content.splitlines()
    return int(head.split()[1][1:]), int(tail.partition("🔥 ")[2] or 0)


async def settings(world, player):
    return await world.press(player, await player.slash(world.channel, "stats"), "My settings")


async def move(world, player, zone):
    await player.select((await settings(world, player)).response, [zone])


async def test_los_angeles_has_three_days_in_a_row(world, short_days):
    played = []
    for moment in "04 15:00", "05 17:00", "06 09:00":
        world.clock.now = instant(f"2027-01-{moment}-08:00")
        played.append(await result(world, world.alice, "America/Los_Angeles"))
    assert played == [(35, 1), (36, 2), (37, 3)]


@pytest.mark.parametrize("seed", range(3))
async def test_once_on_each_own_day_keeps_a_streak_through_changes_of_zone(world, short_days, seed):
    random, number = Random(seed), 96  # the clocks change in America
    zone = random.choice(ZONES)
    for length in range(1, 13):
        start = max(calendars.ends_at(number - 1, zone), world.clock.now)
        world.clock.now = random.randrange(start, calendars.ends_at(number, zone) - MINUTE)
        assert await result(world, world.alice, zone) == (number, length)
        if random.random() < 0.5:
            await move(world, world.alice, zone := random.choice(ZONES))
        there = calendars.number_at(world.clock.now + MINUTE, zone)
        if there <= number:  # no day comes twice
            assert f"Tenstick #{number}" in text_of(await world.today(world.alice))
        number = max(number + 1, there)


async def test_a_date_that_is_skipped_is_excused_and_one_that_was_missed_is_not(world, short_days):
    world.clock.now = instant("2027-01-04 12:00-10:00")
    for player in world.alice, world.bob:
        await result(world, player, "Pacific/Honolulu")
    world.clock.now += 20 * HOUR  # Tuesday morning, which is Wednesday in Auckland
    await move(world, world.alice, "Pacific/Auckland")
    assert await result(world, world.alice) == (37, 2)
    world.clock.now += DAY
    await move(world, world.bob, "Pacific/Auckland")
    await move(world, world.bob, "Pacific/Honolulu")
    assert await result(world, world.bob) == (38, 1)


async def test_every_zone_in_the_menu_and_a_typed_town_can_be_chosen(world):
    await world.today(world.alice)
    shown = await settings(world, world.alice)
    *listed, other = choices(shown)
    assert listed[1]["label"] == "Sun 16:00 · Los Angeles"
    for option in listed:
        world.clock.now += 1
        await world.alice.select(shown.response, [option["value"]])
        assert f"midnight in {option['value']}." in text_of(shown).replace("\\", "")
    for typed, said in ("Atlantis7", "Atlantis7"), ("kathmandu", "midnight in Asia/Kathmandu"):
        form = await world.alice.select(shown.response, [other["value"]])
        await world.alice.submit_modal(form, {"zone": typed})
        assert said in text_of(shown)


async def test_a_newcomer_has_the_schedules_zone_and_an_old_hand_the_hosts(world):
    await world.today(world.alice)
    async with world.database.write() as session:  # as in the last release
        await (await session.connection()).exec_driver_sql("DELETE FROM calendars")
    world.bot.services.day_zone = "America/Denver"
    await world.schedule(kind="24", time="9:00", timezone="Tokyo")
    assert "midnight in Asia/Tokyo" in text_of(await world.bob.slash(world.channel, "today"))
    assert "midnight in America/Denver" in text_of(await settings(world, world.alice))


async def test_an_outage_ends_no_streak_but_a_blip_excuses_nothing(world, short_days):
    world.clock.now += 12 * HOUR
    await result(world, world.alice)
    await world.scheduler.maintain()
    world.clock.now += 3 * DAY
    await world.restart()
    await world.scheduler.maintain()
    assert "Today: **1**" in text_of(await world.alice.slash(world.channel, "stats"))
    assert await result(world, world.alice) == (38, 2)
    world.clock.now += DAY
    await world.database.set_note("alive 0", str(world.clock.now - 5 * MINUTE))
    await world.scheduler.maintain()
    world.clock.now += DAY
    assert await result(world, world.alice) == (40, 1)


async def test_after_midnight_today_offers_the_day_that_was_begun_and_then_its_result(world):
    world.clock.now += DAY - MINUTE
    await world.solve(world.alice, await world.today(world.alice))
    world.clock.now += 10 * MINUTE
    cover = await world.alice.slash(world.channel, "today")
    assert list(buttons(cover))[:2] == ["Start", "Finish #35"]
    await world.press(world.alice, cover, "Finish #35")
    await world.play_day(world.alice, cover)
    again = await world.alice.slash(world.channel, "today")
    await world.press(world.alice, again, "My result of #35")
    shared = await world.press(world.alice, again, "Share")
    assert "Tenstick #35 🟩🟩🟩\n⏱ 30.0 s · 🔥 1" in text_of(shared) and not shared.ephemeral
    assert await world.rows("SELECT number FROM runs") == [(35,)]


async def test_time_away_is_not_counted_and_a_long_think_is(world):
    shown = await world.today(world.alice)
    await world.press(world.alice, shown, "Hint", 20)
    world.clock.now += 4 * HOUR
    shown = await world.today(world.alice)
    await world.solve(world.alice, shown, 12)
    await world.press(world.alice, shown, "Next puzzle")
    await world.solve(world.alice, shown, 12 * MINUTE)
    await world.press(world.alice, shown, "Next puzzle")
    await world.solve(world.alice, shown, 4 * HOUR)  # on the old message, with no sign of a return
    assert shown.response.content == "Tenstick #35 🟡🟩🟩\n🔥 1"
    assert "Matchsticks · 32.0 s · 1 hint\n🟩 Make 10 · 12:00\n🟩 Largest number\n" in text_of(
        shown
    )


async def test_the_clock_can_be_hidden_and_shown_again(world):
    await world.today(world.alice)
    await world.press(world.alice, chosen := await settings(world, world.alice), "Hide the clock")
    for _ in range(2):
        shown = await world.today(world.alice)
        assert "⏱" not in text_of(shown)
        ended = text_of(await world.play_day(world.alice, shown))
        assert "⏱" not in ended and "10.0" not in ended
        world.clock.now += DAY + 2 * HOUR
    await world.press(world.alice, chosen, "Show the clock")
    assert "⏱" in text_of(await world.today(world.alice))


async def test_a_past_day_is_played_for_no_points_no_streak_and_no_rating(world):
    await world.schedule(time="9:00")
    await world.today(world.alice)
    listing = await world.alice.slash(world.channel, "archive")
    first = [option["value"] for option in choices(listing)]
    await world.press(world.alice, listing, "Earlier days")
    assert first + [option["value"] for option in choices(listing)] == list(
        map(str, range(34, 0, -1))
    )
    shown = await world.alice.slash(world.channel, "archive", number=34)  # it ended a moment ago
    assert puzzle_on(shown.response) == days.puzzles_of(34)[0][1]
    await world.play_day(world.alice, shown)
    assert shown.response.content == "Tenstick #34 🟩🟩🟩\n⏱ 30.0 s · played later"
    assert "#34 · Sun, Jan 3 · 🟩🟩🟩" in str(
        choices(await world.press(world.alice, shown, "Past days"))
    )
    stats = text_of(await world.alice.slash(world.channel, "stats"))
    assert not [word for word in ("Today: ", "points", "Strongest") if word in stats]
    for number in 35, 36:
        refused = await world.alice.slash(world.channel, "archive", number=number)
        assert "No past day" in text_of(refused)


async def test_the_archive_offers_each_round_of_a_number(world):
    await world.daily("variety", difficulty="easy")
    for _ in range(3):
        await world.wait(DAY)
    asked = await world.alice.slash(world.channel, "archive", number=1)
    assert "More than one is called #1" in text_of(asked)
    assert len(choices(asked)) == 3 and not buttons(asked)
    await world.schedule(time="9:00")
    asked = await world.alice.slash(world.channel, "archive", number=1)
    await world.press(world.alice, asked, "Today #1")
    assert puzzle_on(asked.response) == days.puzzles_of(1)[0][1]


async def test_today_moves_the_ratings_that_practice_goes_by(world):
    shown = await world.today(world.alice)
    await world.solve(world.alice, shown)
    for label in "Next puzzle", "Give up", "Give up":
        await world.press(world.alice, shown, label)
    stats = text_of(await world.alice.slash(world.channel, "stats"))
    assert "Matchsticks: **1024** · solved 1 of 1\nMake 10: **972** · solved 0 of 1" in stats
    practice = await world.alice.slash(world.channel, "play", kind="matchstick", difficulty="easy")
    rating = text_of(await world.solve(world.alice, practice)).split("rating is now ")[1][:4]
    assert 1024 < int(rating) < 1048


async def test_a_newcomer_who_begins_with_a_past_day_still_gets_a_zone_of_their_own(world):
    assert "What time is it" in text_of(await world.alice.slash(world.channel, "archive", number=3))
    await world.schedule(time="9:00", timezone="Tokyo")
    world.clock.now += 22 * HOUR
    await world.bob.slash(world.channel, "archive", number=35)
    assert "Today #36 · 1 of 3" in text_of(await world.today(world.bob))


async def test_a_double_tap_on_start_or_an_answer_counts_once(world):
    await world.schedule(time="9:00")
    covers = [await world.alice.slash(world.channel, "today") for _ in range(2)]
    for cover in covers:
        await world.press(world.alice, cover, "Start")
    for cover in covers:
        await world.solve(world.alice, cover)
    assert await world.rows("SELECT points, solved, wrong FROM day_scores") == [(20, 1, 0)]
    assert await world.rows("SELECT points FROM members WHERE points > 0") == [(20,)]
