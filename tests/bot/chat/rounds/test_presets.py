"""Every preset, through each door of Discord."""

import pytest

from bot.game.rounds.races import LOBBY_SECONDS
from bot.i18n.words import Words
from bot.puzzles.registry import PRESETS
from tests.bot.chat.conftest import puzzle_on, text_of
from tests.bot.clock import DAY

HANDS = [name for name, preset in PRESETS.items() if preset.puzzle.name == "make10"]


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_preset_is_scheduled_practised_raced_and_rated(world, preset):
    name, post = Words()(f"kind.{preset}"), await world.daily(preset)
    assert f"{name} #1 · Medium" in text_of(post)
    assert "Hint 1 of 3" in text_of(await world.alice.click(post, label="Hint (−25%)"))
    assert "+30 points · streak 1" in text_of(await world.answer(world.alice, post))
    game = await world.alice.slash(world.channel, "play", kind=preset)
    assert "Your rating is now" in text_of(await world.answer(world.alice, game.response))
    assert f"{name}: **10" in text_of(await world.alice.slash(world.channel, "stats"))
    await world.alice.slash(world.channel, "race", kind=preset)
    await world.wait(LOBBY_SECONDS)
    assert "You take this one!" in text_of(
        await world.answer(world.bob, world.channel.last_message)
    )
    await world.wait(DAY)
    assert any("found by 1" in text_of(message) for message in world.channel.history())


@pytest.mark.parametrize("preset", HANDS)
async def test_a_hand_is_solved_by_touch(world, preset):
    post = await world.daily(preset, difficulty="easy")
    pad = await world.alice.click(post, label="Play by touch")
    taps = await world.touch(world.alice, pad, puzzle_on(post))
    assert taps <= 6 or preset == "countdown"  # whose simplest answer may take more tiles
    assert "+20 points" in text_of(pad)


async def test_variety_posts_every_preset_in_turn(world):
    posted = [(await world.round_of(await world.daily("variety", difficulty="easy"))).kind]
    while len(posted) < 12:
        await world.wait(DAY)
        post = next(m for m in reversed(world.channel.history()) if "Closing time" in text_of(m))
        posted.append((await world.round_of(post)).kind)
    assert (set(posted), set(posted[::3])) == (set(PRESETS), {"matchstick"})
