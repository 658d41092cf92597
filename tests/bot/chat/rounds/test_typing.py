"""What people really type, through Discord."""

import json

from tests.bot.chat.conftest import buttons, text_of
from tests.bot.chat.rounds.test_playing import tap


async def test_an_unreadable_answer_can_be_tried_again_with_its_text_kept(world):
    post = await world.daily("make10")
    typed = "9-4=5\n5 ≠ @everyone **2**"
    refused = await world.answer(world.alice, post, typed)
    assert "I can't read “≠”" in text_of(refused)
    form = json.dumps((await world.alice.click(refused.response, label="Try again")).modal)
    assert json.dumps(typed) in form and '"style": 2' in form


async def test_a_post_carries_its_puzzle_as_text(world):
    post = await world.daily("make10")
    hand = (await world.round_of(post)).puzzle.partition("=")[0]
    assert hand.replace(",", " ") in text_of(post)


async def test_each_hint_from_a_keypad_is_charged(world):
    post = await world.daily("make10")
    pad = await world.alice.click(post, label="Play by touch")
    for count in 1, 2:
        hint = await world.alice.click(pad.response, label="Hint (−25%)")
        assert f"Hint {count} of 3" in text_of(hint) and "Undo" in buttons(pad)
        await tap(world, pad, r"\d+")
    assert "+20 points" in text_of(await world.answer(world.alice, post))


async def test_a_zone_after_the_time_is_used_unless_the_option_differs(world):
    added = await world.schedule(kind="make10", time="9am GMT+5:30")
    assert "09:00 UTC+5:30" in text_of(added) and "no time zone" not in text_of(added)
    clash = await world.schedule("edit", time="9am EST", timezone="Seattle")
    assert "America/New\\_York, but the timezone option says America/Los" in text_of(clash)


async def test_a_cut_list_is_never_called_all_and_a_house_rule_shows(world):
    cut = await world.alice.slash(
        world.channel, "make10", numbers="123456789=100", keep_order=True, allow="concat"
    )
    assert text_of(cut).startswith("### 123 − 45 − 67 + 89 = 100") and "at least" in text_of(cut)
    assert not any(label.startswith("All") for label in buttons(cut))
    ruled = await world.alice.slash(world.channel, "make10", numbers="1 2 3 4 5", allow="fact")
    assert "With factorials: " in text_of(ruled)


async def test_some_of_an_open_countdown_games_tiles_are_not_solved(world):
    round = await world.round_of(await world.daily("countdown"))
    fewer = round.puzzle.partition(",")[2].removesuffix(";d")
    assert "won't spoil" in text_of(await world.alice.slash(world.channel, "make10", numbers=fewer))
