from bot.chat.schedules.hello import greet
from bot.game.runs import today
from bot.i18n.words import Words
from bot.puzzles import days
from tests.bot.chat.conftest import buttons, puzzle_on, text_of
from tests.bot.clock import DAY, HOUR


async def test_a_day_is_played_shared_and_listed_and_earns_no_points(world):
    alice, codes = world.alice, [puzzle.code for _, puzzle in days.puzzles_of(35)]
    shown = await world.today(alice)
    assert shown.ephemeral and puzzle_on(shown.response).code == codes[0]
    await world.solve(alice, shown, 12)
    await world.press(alice, shown, "Next puzzle", HOUR)  # while the clock waits
    await world.solve(alice, shown, 5, "1 +")
    assert (await world.press(alice, shown, "Answer", 0)).modal["components"][0]["component"][
        "value"
    ] == "1 +"
    await world.press(alice, shown, "Hint", 5)
    await world.solve(alice, shown, 20)
    await world.press(alice, shown, "Next puzzle")
    last = puzzle_on(shown.response)
    for label in "Give up", "Keep trying", "Give up", "Give up":
        await world.press(alice, shown, label, 5)
    assert shown.response.content == "Tenstick #35 🟩🟡❌\n⏱ 1:02 · 🔥 1"
    assert last.answer_text(Words(), last.ideas()[0]) in text_of(shown)
    assert (await world.today(alice)).response.content == shown.response.content

    shared = await world.press(alice, shown, "Share")
    assert (
        not shared.ephemeral and shared.response.content == f"**alice**\n{shown.response.content}"
    )
    first = days.puzzles_of(35)[0][1]
    assert f"Can you solve it?\n**{first.shown()}**\n{first.task(Words())}" in text_of(shared)
    assert await shared.response.attachments[0].read() == first.picture().data
    assert first.answer_text(Words(), first.ideas()[0]) not in text_of(shared)
    assert "already shared" in text_of(await world.press(alice, shown, "Share"))
    cover = await world.press(world.bob, shared, "Play")
    assert "Three small puzzles a day" in text_of(cover) and not cover.response.attachments
    await world.bob.select(cover.response, ["Europe/London"])
    assert "midnight in Europe/London" in text_of(cover)
    await world.press(world.bob, cover, "Start", HOUR)
    assert "⏱ 1:30" in text_of(await world.play_day(world.bob, cover, 30))
    table = text_of(await world.press(alice, shown, "This server today"))
    assert "**1.** bob · 🟩🟩🟩\n**2.** alice · 🟩🟡❌ · 1 hint\n" in table
    week = text_of(await alice.slash(world.channel, "leaderboard"))
    assert "Today, this week\n**1.** bob · 3 solved · 1 day\n**2.** alice · 2 solved" in week
    assert "No points here" in text_of(
        await alice.slash(world.channel, "leaderboard", period="all")
    )
    elsewhere, stranger = await world.new_server()
    assert "Nobody here" in text_of(await stranger.slash(elsewhere, "leaderboard", period="today"))
    assert ",today,variety,35,,," in await world.export()


async def test_it_is_one_game_in_a_direct_message_and_a_server_and_outlasts_a_restart(world):
    direct = await world.alice.user.slash("today")
    await world.alice.user.select(direct.response, ["UTC"])
    await world.alice.user.click(direct.response, label="Start")
    first = puzzle_on(direct.response)
    world.clock.now += 30
    await world.restart()
    here, again = [await world.today(world.alice) for _ in range(2)]
    assert puzzle_on(here.response) == first
    await world.solve(world.alice, here, 5)
    await world.solve(world.alice, again, 60)  # on the older message
    assert "35.0 s" in text_of(here) and "35.0 s" in text_of(again)


async def test_a_stored_day_outlasts_an_upgrade_and_its_answers_come_the_next_day(
    world, monkeypatch
):
    first, deal = puzzle_on((await world.today(world.alice)).response), today.deal
    monkeypatch.setattr(today, "deal", upgraded := lambda number: deal(number + 8))
    upgraded.__qualname__, upgraded.__module__ = "deal", today.__name__
    assert puzzle_on((await world.today(world.bob)).response) == first
    world.clock.now += DAY + 2 * HOUR
    table = await world.bob.slash(world.channel, "leaderboard", period="today")
    answers = await world.press(world.bob, table, "Yesterday's answers")
    assert answers.ephemeral and first.answer_text(Words(), first.ideas()[0]) in text_of(answers)


async def test_the_day_turns_in_its_zone_and_what_was_begun_may_be_finished(world):
    world.clock.now += 15 * HOUR - 10
    begun, idle = [await world.today(player, "Asia/Tokyo") for player in (world.alice, world.bob)]
    assert "Tenstick #35 🟩🟩🟩" in text_of(await world.play_day(world.alice, begun))
    assert "Today #36" in text_of(await world.today(world.alice))
    table = await world.bob.slash(world.channel, "leaderboard", period="today")
    assert "still playing" in text_of(await world.press(world.bob, table, "Yesterday's answers"))
    await world.solve(world.bob, idle, HOUR)
    late = text_of(await world.play_day(world.bob, idle))
    assert late.startswith("Tenstick #35 🟩🟩🟩\nplayed later\n") and "does not count" in late


async def test_its_streak_earns_and_spends_a_freeze(world, monkeypatch):
    easy = days.puzzles_of(1)[:1]
    monkeypatch.setattr(days, "puzzles_of", lambda _: easy)
    ends = []
    for plays in "11111110101":
        if int(plays):
            ends.append(text_of(await world.play_day(world.alice, await world.today(world.alice))))
        world.clock.now += DAY
    assert [end.split("🔥 ")[1][0] for end in ends] == list("123456781")
    assert "earns a freeze" in ends[6] and "kept your streak alive" in ends[7]
    stats = await world.alice.slash(world.channel, "stats")
    assert "Today: **1** · best 8" in text_of(stats) and "no hint: **10.0 s**" in text_of(stats)
    assert stats.response.attachments[0].description.endswith("solve: 9")
    await world.forget(world.alice)
    assert "not finished a puzzle" in text_of(await world.alice.slash(world.channel, "stats"))


async def test_it_gives_away_no_open_daily_of_the_server(world):
    hand = days.puzzles_of(35)[1][1]
    await world.own_daily(hand.bare(Words()))
    shown = await world.today(world.alice)
    await world.solve(world.alice, shown)
    await world.press(world.alice, shown, "Next puzzle")
    assert "won't spoil it" in text_of(await world.press(world.alice, shown, "Hint"))
    for _ in range(2):
        await world.press(world.alice, shown, "Give up")
    assert "hidden while this server plays" in text_of(shown)
    assert list(buttons(shown)) == ["Next puzzle"] and not shown.response.attachments


async def test_daily_and_the_hello_offer_it(world):
    await greet(world.bot.services, world.bot.get_guild(world.guild.id))
    await world.wait(1)
    hello, daily = world.channel.last_message, await world.alice.slash(world.channel, "daily")
    for message in hello, daily.response:
        assert "Three small puzzles" in text_of(
            await world.alice.click(message, label="Today's puzzles")
        )


async def test_its_answers_are_private_and_one_who_is_playing_must_give_up_for_them(world):
    board, hand, _ = (puzzle for _, puzzle in days.puzzles_of(35))
    asks = [
        ("matchstick", {"equation": board.shown()}, board.answer_text(Words(), board.ideas()[0])),
        ("make10", {"numbers": hand.shown()}, "= 10"),
        ("make10", {"numbers": f"{hand.shown()} = 1..20"}, "10 = "),
    ]
    shown = await world.today(world.alice)
    for command, options, answer in asks:
        his, hers = [
            await p.slash(world.channel, command, **options) for p in (world.bob, world.alice)
        ]
        assert his.ephemeral and answer in text_of(his) and "Only you see this" in text_of(his)
        assert "give it up" in text_of(hers) and answer not in text_of(hers)
    for posed in hand.shown(), f"{hand.shown()} 97 = 107":
        assert "would spoil" in text_of(
            await world.bob.slash(world.channel, "challenge", puzzle=posed)
        )
    for _ in range(2):
        await world.press(world.alice, shown, "Give up")
    command, options, answer = asks[0]
    assert answer in text_of(await world.alice.slash(world.channel, command, **options))
    for hours, is_private in (36, True), (1, False):  # until it has ended everywhere
        world.clock.now += hours * HOUR
        assert (await world.bob.slash(world.channel, command, **options)).ephemeral == is_private


async def test_hint_is_greyed_out_after_the_last(world):
    shown = await world.today(world.alice)
    for _ in range(3):
        assert not buttons(shown)["Hint"].get("disabled")
        await world.press(world.alice, shown, "Hint", 5)
    assert buttons(shown)["Hint"]["disabled"] and text_of(shown).count("💡") == 3


async def test_forget_me_gives_no_second_go_and_its_note_goes_with_the_day(world):
    shown = await world.today(world.alice)
    for label in ["Give up", "Give up", "Next puzzle"] * 2:
        await world.press(world.alice, shown, label)
    await world.press(world.alice, shown, "Hint")
    await world.forget(world.alice)
    assert await world.rows("SELECT id FROM runs WHERE user_id > 0 OR server_id") == []
    last = days.puzzles_of(35)[2][1].as_text(Words())
    assert "give it up" in text_of(
        await world.alice.slash(world.channel, "matchstick", equation=last)
    )
    again = await world.play_day(world.alice, await world.today(world.alice))
    assert "Tenstick #35 ❌❌🟡" in text_of(again)
    await world.forget(world.alice)
    for hours, kept in (36, 1), (1, 0):
        world.clock.now += hours * HOUR
        await world.scheduler.maintain()
        assert len(await world.rows("SELECT id FROM runs")) == kept
