"""A server's own puzzles, challenges, and races' lobbies."""

import pytest

from bot.game.rounds.races import GAP_SECONDS
from bot.puzzles.fields import Fields
from bot.puzzles.reader import read_any
from bot.puzzles.registry import preset_of
from tests.bot.chat.conftest import buttons, choices, text_of
from tests.bot.clock import DAY, HOUR


@pytest.mark.parametrize(
    ("typed", "fields", "preset", "code"),
    [
        ("1158", {}, "make10", "1,1,5,8=10;"),
        ("3 3 8 8 = 24", {}, "24", "3,3,8,8=24;"),
        ("10-10-4-4=24", {}, "24", "10,10,4,4=24;"),
        ("3243", {"keep_order": "True"}, "ticket", "3,2,4,3=10;o"),
        ("25 4 3 2 1 1 = 103", {"countdown": "True"}, "countdown", "25,4,3,2,1,1=103;d"),
        ("6 + 4 = 4", {}, "matchstick", "6+4=4;m1c4"),
        ("vi=vii+i", {}, "roman", "VI=VII+I;m1c4"),
        ("508 move 2", {}, "largest", "508;m2c4"),
        ("508", {"moves": "2"}, "largest", "508;m2c4"),
        ("2x2 remove 2 make 2", {}, "squares", "2x2.fff;r2k2"),
        ("##/##", {"remove": "2", "make": "2"}, "squares", "2x2.fff;r2k2"),
    ],
)
def test_one_string_is_read_as_whichever_puzzle_it_is(typed, fields, preset, code):
    puzzle = read_any(typed, Fields(fields))
    assert (preset_of(puzzle), puzzle.code) == (preset, code)


async def test_a_queued_puzzle_goes_first_and_its_author_sits_it_out(world):
    await world.answer(world.bob, await world.daily("matchstick"))
    refused = text_of(await world.schedule("queue", puzzle="7789"))
    assert "No solution" in refused and "With joined digits" in refused
    assert "graded Expert" in text_of(
        await world.schedule("queue", puzzle="1158", author=world.bob)
    )
    await world.schedule("queue", puzzle="2x2 remove 2 make 2")
    listing = await world.schedule("queue")
    assert "**1.** 1 1 5 8 → 10 · Expert · bob" in text_of(listing)
    await world.admin.select(listing.response, [choices(listing)[1]["value"]])
    assert "2×2" not in text_of(listing)
    await world.wait(DAY)
    post = world.channel.last_message
    assert "1 1 5 8" in text_of(post) and "Set by bob" in text_of(post)
    assert "your own puzzle" in text_of(await world.answer(world.bob, post))
    assert "+80 points" in text_of(await world.answer(world.alice, post))
    await world.wait(DAY)
    assert "streak 2" in text_of(await world.answer(world.bob, world.channel.last_message))


async def test_the_preview_is_what_gets_posted(world):
    await world.schedule(kind="make10", time="1:00")
    preview = await world.schedule("preview")
    first = text_of(preview)
    await world.admin.click(preview.response, label="Deal another")
    assert preview.ephemeral and text_of(preview) != first
    await world.wait(HOUR)
    assert text_of(preview).splitlines()[1] in text_of(world.channel.last_message)


async def test_a_challenge_is_answered_privately_and_revealed_for_no_points(world):
    await world.alice.slash(
        world.channel, "challenge", puzzle="9 4 with square roots and factorials", open_for="1h"
    )
    await world.wait(0)
    post = world.channel.last_message
    assert "Set by alice" in text_of(post) and post.attachments
    verdict = await world.answer(world.bob, post, "√9!+4")
    assert verdict.ephemeral and "Right!" in text_of(verdict) and "points" not in text_of(verdict)
    await world.wait(HOUR)
    assert "Solved by bob" in text_of(world.channel.last_message)
    assert "No points" in text_of(await world.bob.slash(world.channel, "leaderboard", period="all"))


async def test_a_challenge_to_a_friend_is_theirs_alone_and_ends_with_their_solve(world):
    await world.alice.slash(world.channel, "challenge", puzzle="6+4=4", opponent=world.bob)
    await world.wait(0)
    post = world.channel.last_message
    assert "someone else" in text_of(await world.admin.click(post, label="Answer"))
    await world.answer(world.bob, post)
    await world.wait(1)
    assert "Solved by bob" in text_of(world.channel.last_message)


async def test_a_challenge_cannot_reveal_the_open_daily(world):
    hand = (await world.round_of(await world.daily("make10"))).puzzle.removesuffix(";")
    assert "won't spoil" in text_of(
        await world.alice.slash(world.channel, "challenge", puzzle=hand)
    )


async def test_only_a_private_reply_offers_its_puzzle_as_a_challenge(world):
    label = "Challenge the channel"
    assert label not in buttons(await world.alice.slash(world.channel, "make10", numbers="1158"))
    private = await world.alice.slash(world.channel, "matchstick", equation="6+4=4", private=True)
    await world.alice.click(private.response, label=label)
    await world.wait(0)
    assert "Matchsticks Challenge" in text_of(world.channel.last_message)


async def test_a_race_has_a_lobby_a_running_score_and_a_stop(world):
    lobby = await world.alice.slash(world.channel, "race")
    await world.bob.click(lobby.response, label="Join")
    assert "Players (2): alice, bob" in text_of(lobby)
    assert "starter or an admin" in text_of(
        await world.bob.click(lobby.response, label="Start now")
    )
    await world.alice.click(lobby.response, label="Start now")
    await world.wait(GAP_SECONDS)
    await world.answer(world.bob, world.channel.last_message)
    await world.wait(GAP_SECONDS)
    assert "Score: bob 1" in text_of(second := world.channel.last_message)
    assert "stopped the race" in text_of(await world.admin.click(second, label="Stop the race"))
    await world.wait(1)
    assert "🥇 bob: 1 puzzle" in text_of(podium := world.channel.last_message)
    await world.wait(DAY)
    assert world.channel.last_message.id == podium.id
