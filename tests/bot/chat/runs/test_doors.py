"""`/today`, `/daily` and `/answer` lead to the puzzle that the player means."""

from bot.puzzles import days
from tests.bot.chat.conftest import buttons, choices, puzzle_on, text_of
from tests.bot.clock import DAY, HOUR

FIRST = days.puzzles_of(35)[0][1]


async def answer(world, typed, player=None):
    world.clock.now += 5
    return await (player or world.alice).slash(world.channel, "answer", answer=typed)


async def test_answer_is_for_the_puzzle_last_shown(world):
    post = await world.daily("make10")
    await world.today(world.alice)
    assert "🟩 Matchsticks · 5.0 s" in text_of(await answer(world, FIRST.ideas()[0]))
    again = await answer(world, FIRST.ideas()[0])  # sent twice
    assert "Is it this one?" in text_of(again)
    assert await world.rows("SELECT * FROM plays") == []
    practice = await world.alice.slash(world.channel, "play", kind="24")
    assert "Your rating" in text_of(await answer(world, puzzle_on(practice.response).ideas()[0]))
    await world.alice.slash(world.channel, "daily")
    assert "+40 points" in text_of(await answer(world, (await world.ideas(post))[0]))


async def test_answer_asks_after_a_restart_or_a_newer_post(world):
    for player in world.alice, world.bob:
        await world.today(player)
    await world.daily("make10")
    for player in world.alice, world.bob:
        asked = await answer(world, FIRST.ideas()[0], player)
        daily, day = choices(asked)
        assert daily["label"].startswith("Make 10 #1") and day["label"] == "Today #35 · 8 − 5 = 11"
        await player.select(asked.response, [day["value"]])
        assert "🟩 Matchsticks" in text_of(asked)
        await world.restart()


async def test_answer_takes_the_puzzle_on_the_post_but_not_on_another_days(world):
    await world.daily("today")
    asked = await answer(world, FIRST.ideas()[0])
    await world.alice.select(asked.response, [choices(asked)[0]["value"]])
    assert "🟩 Matchsticks\n" in text_of(asked) and "You have joined" in text_of(asked)
    assert await world.rows("SELECT points FROM members WHERE points > 0") == [(20,)]
    world.clock.now += DAY - HOUR
    assert "I have not judged that" in text_of(await answer(world, FIRST.ideas()[0], world.bob))


async def test_daily_opens_today_which_shows_what_else_is_open(world):
    club = await world.new_channel("club")
    await world.schedule(kind="24", time="1:00", channel=club)
    await world.daily("today")
    cover = await world.alice.slash(world.channel, "daily")
    assert "Today #35" in text_of(cover) and "Also open here: Make 24 #1" in text_of(cover)
    assert "Today #35" not in text_of(await world.alice.slash(club, "daily"))
    shown = await world.press(world.alice, cover, "Make 24 #1 · Medium")
    await world.solve(world.alice, shown)
    assert list(buttons(await world.alice.slash(world.channel, "today"))) == [
        "Start",
        "My settings",
    ]


async def test_answer_keeps_to_old_practice_and_follows_a_hint_to_its_round(world):
    post = await world.daily("make10")
    practice = await world.alice.slash(world.channel, "play", kind="24")
    world.clock.now += 5 * HOUR
    assert "Your rating" in text_of(await answer(world, puzzle_on(practice.response).ideas()[0]))
    await world.today(world.alice)
    await world.hint(world.alice, post)
    assert "+30 points" in text_of(await answer(world, (await world.ideas(post))[0]))


async def test_answer_asks_when_another_days_post_has_come_since(world):
    world.clock.now += 20 * HOUR
    await world.today(world.alice, "America/Los_Angeles")
    await world.schedule(time="9:00", timezone="Tokyo")
    await world.wait(4 * HOUR)
    assert "Is it this one?" in text_of(await answer(world, "3+4=7"))


async def test_answer_takes_no_post_of_another_kind_for_todays(world):
    await world.daily("make10", open_for="1h")
    await world.wait(2 * HOUR)
    await world.schedule("edit", kind="today")
    assert "I have not judged that" in text_of(await answer(world, "1+2+3+4"))
