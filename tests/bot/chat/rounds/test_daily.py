import asyncio
import re

import pytest

from bot.game.rounds import turns
from bot.i18n.words import Words
from tests.bot.chat.conftest import buttons, puzzle_on, text_of
from tests.bot.clock import DAY, HOUR, MONDAY


@pytest.mark.parametrize("kind", ["matchstick", "make10"])
async def test_a_round_is_posted_answered_counted_and_revealed(world, kind):
    post = await world.daily(kind)
    ideas = await world.ideas(post)
    assert f"<t:{MONDAY + HOUR + DAY}:R>" in text_of(post)
    assert post.attachments[0].description
    await world.restart()
    verdict = await world.answer(world.alice, post)
    assert verdict.ephemeral
    assert re.match(
        r"### Right! .*\n\+40 points · streak 1\n(You have found|That is the only)",
        text_of(verdict),
    )
    await world.answer(world.bob, post, ideas[-1])
    await world.wait(5)
    assert "Solved by 2 players" in text_of(world.channel.last_message)
    await world.wait(DAY)
    _, reveal, following = world.channel.history()
    assert "First in: alice, bob" in text_of(reveal)
    assert text_of(reveal).count("found by") == len({ideas[0], ideas[-1]})
    assert text_of(reveal).count("**") == 2 * (len(ideas) + 1 + ("With a trick" in text_of(reveal)))
    assert reveal.attachments[0].filename.endswith(".gif" if kind == "matchstick" else ".png")
    assert "#2" in text_of(following)
    assert "practice" in text_of(await world.bob.click(reveal, label="Practise"))


async def test_a_wrong_answer_is_told_what_is_wrong_and_may_try_again(world):
    post = await world.daily()
    wrong = await world.answer(world.alice, post, "1+1=3")
    assert wrong.ephemeral
    assert "the left side is 2 and the right is 3" in text_of(wrong)
    assert "such as 5+3=8" in text_of(await world.answer(world.alice, post, "move the plus"))
    right = await world.answer(world.alice, wrong.response, label="Try again")
    shared = await world.alice.click(right.response, label="Share")
    assert not shared.ephemeral
    task = puzzle_on(post).task(Words())
    assert text_of(shared) == f"alice solved **Matchsticks #1 · Medium**\n❌🟩\n-# {task}"


async def test_the_same_answer_again_earns_nothing(world):
    post = await world.daily()
    await world.answer(world.alice, post)
    again = text_of(await world.answer(world.alice, post))
    assert "much the same" in again
    assert "points" not in again


async def test_a_late_answer_gets_its_verdict_but_no_points(world):
    post = await world.daily(open_for="2h")
    form = await world.alice.click(post, label="Answer")
    await world.wait(2 * HOUR)
    assert "Nobody solved" in text_of(world.channel.last_message)
    by_command = await world.bob.slash(world.channel, "answer", answer=(await world.ideas(post))[0])
    by_form = await world.alice.submit_modal(form, {"answer": (await world.ideas(post))[0]})
    for late in by_form, by_command:
        assert text_of(late).startswith("Right!")
        assert "has closed" in text_of(late)
    assert "No points here" in text_of(await world.alice.slash(world.channel, "leaderboard"))


async def test_each_hint_costs_a_quarter_and_a_double_click_costs_once(world):
    post = await world.daily("make10")
    await world.alice.click(post, label="Hint (−25%)")
    hint = await world.alice.click(post, label="Hint (−25%)")
    assert hint.ephemeral
    assert "Hint 1 of 3" in text_of(hint)
    await world.alice.click(hint.response, label="Hint (−25%)")
    assert "The last step is" in text_of(hint)
    assert "+20 points" in text_of(await world.answer(world.alice, post))
    assert "20 points" in text_of(await world.alice.slash(world.channel, "leaderboard"))


async def test_answer_and_daily_mean_this_channel_then_the_only_round_then_ask(world):
    lounge, other = (world.guild.create_text_channel(name) for name in ("lounge", "other"))
    assert "/schedule add" in text_of(await world.alice.slash(lounge, "daily"))
    post = await world.daily()
    shown = await world.alice.slash(lounge, "daily")
    assert shown.ephemeral
    assert "Matchsticks #1" in text_of(shown)
    await world.schedule(kind="make10", time="2:00", channel=other)
    await world.wait(HOUR)
    assert "Make 10 #1" in text_of(await world.bob.slash(other, "daily"))
    asked = await world.alice.slash(lounge, "answer", answer=(await world.ideas(post))[0])
    assert "Which do you mean?" in text_of(asked)
    await world.alice.select(asked.response, [(await world.round_of(post)).ref])
    assert "Right!" in text_of(asked)


async def test_a_deleted_post_leaves_its_round_playable(world):
    post = await world.daily()
    await post.delete()
    shown = await world.alice.slash(world.channel, "daily")
    assert "Right!" in text_of(await world.answer(world.alice, shown.response))
    await world.wait(5)
    await world.wait(DAY)
    assert [text_of(message).split("\n")[0] for message in world.channel.history()] == [
        "Answers: Matchsticks #1 · Medium",
        "Matchsticks #2 · Medium",
    ]


async def test_a_mixed_and_climbing_schedule_alternates_and_grows_harder(world):
    titles = [(await world.daily("mixed", difficulty="climbing")).embeds[0].title]
    for _ in range(6):
        await world.wait(DAY)
        titles.append(world.channel.last_message.embeds[0].title)
    assert [title.split(" · ")[1] for title in titles] == ["Easy"] * 2 + ["Medium"] * 2 + [
        "Hard"
    ] * 2 + ["Expert"]
    assert [title[:4] for title in titles[:3]] == ["Matc", "Make", "Matc"]


async def test_a_post_pings_its_role_and_opens_its_thread(world):
    role = world.guild.create_role("puzzlers", mentionable=True)
    post = await world.daily(role=role, thread=True)
    await world.wait(2)
    assert post.raw_role_mentions == [role.id]
    assert [thread.name for thread in world.channel.threads] == ["Matchsticks #1 · Medium"]


async def test_the_leaderboard_is_paged_and_shows_the_askers_own_place(world):
    post = await world.daily()
    await world.alice.click(post, label="Hint (−25%)")
    for player in [
        *(world.guild.add_member(world.env.create_user(f"@everyone{n}")) for n in range(11)),
        world.alice,
    ]:
        await world.answer(player, post)
    board = await world.alice.slash(world.channel, "leaderboard")
    assert text_of(board).count("**1.**") == 10
    assert "⋯\n**12.** alice · 30 points · 1 solved" in text_of(board)
    assert (await world.bob.click(board.response, label="1/2 ▶")).ephemeral
    await world.alice.click(board.response, label="1/2 ▶")
    assert text_of(board).count("**1.**") == 1
    world.clock.now += 7 * DAY
    assert "No points here" in text_of(await world.alice.slash(world.channel, "leaderboard"))
    await world.alice.click(board.response, label="This month")
    assert "30 points" in text_of(board)
    assert buttons(board)["This month"]["disabled"]


async def test_forget_me_asks_first_and_then_erases_only_that_player(world):
    post = await world.daily()
    for player in world.alice, world.bob:
        await world.answer(player, post)
    await world.alice.click(
        (await world.alice.slash(world.channel, "forget-me")).response, label="Keep it"
    )
    assert "40 points · 0 rounds missed" in text_of(await world.alice.slash(world.channel, "stats"))
    asked = await world.alice.slash(world.channel, "forget-me")
    await world.alice.click(asked.response, label="Erase my data")
    assert "not finished a puzzle" in text_of(await world.alice.slash(world.channel, "stats"))
    board = text_of(await world.bob.slash(world.channel, "leaderboard"))
    assert ("alice" in board, "bob" in board) == (False, True)


async def test_a_reveal_waits_for_the_answers_that_came_in_time(world, monkeypatch):
    post, take, arrived, release = await world.daily(), turns.take, asyncio.Event(), asyncio.Event()

    async def slow(*arguments):
        arrived.set()
        await release.wait()
        return await take(*arguments)

    monkeypatch.setattr(turns, "take", slow)
    answering = asyncio.create_task(world.answer(world.alice, post))
    await arrived.wait()
    world.clock.now += DAY
    revealing = asyncio.create_task(world.scheduler.settle())
    await asyncio.wait([revealing], timeout=2)
    release.set()
    await asyncio.gather(answering, revealing)
    assert "Solved by alice." in text_of(world.channel.history()[1])


async def test_daily_says_when_the_schedule_is_paused(world):
    await world.daily()
    await world.schedule("pause")
    paused = f"The daily in <#{world.channel.id}> is paused until an admin resumes it."
    for shown in "Matchsticks #1", "No round is open.":
        reply = text_of(await world.alice.slash(world.channel, "daily"))
        assert (paused in reply, shown in reply, "/schedule add" in reply) == (True, True, False)
        await world.wait(DAY)
