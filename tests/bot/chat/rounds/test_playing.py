import re
from string import ascii_uppercase

import pytest

from bot.errors import Busy
from bot.game.rounds.races import GAP_SECONDS, LOBBY_SECONDS
from bot.i18n.words import Words
from bot.puzzles.notation import pretty
from bot.workers.pool import Workers
from solver import sticks
from tests.bot.chat.conftest import buttons, puzzle_on, text_of
from tests.bot.clock import DAY


async def tap(world, pad, wanted):
    """Press the first button that can be pressed and whose label fits."""
    world.clock.now += 1
    keys = [key for row in pad.response.components for key in row["components"]]
    key = next(
        k
        for k in keys
        if re.fullmatch(wanted, k["label"]) and not k.get("disabled") and k["style"] != 1
    )
    await world.alice.click(pad.response, custom_id=key["custom_id"])


async def test_practice_is_private_rates_a_solve_and_offers_the_other_ideas(world):
    while (
        len(
            ideas := await world.ideas(
                (game := await world.alice.slash(world.channel, "play", kind="make10")).response
            )
        )
        < 2
    ):
        world.clock.now += 1
    assert game.ephemeral
    solved = await world.answer(world.alice, game.response)
    assert re.search(
        rf"Your rating is now 10\d\d\.\nYou have found 1 of the {len(ideas)} ways", text_of(solved)
    )
    more = await world.answer(world.alice, solved.response, ideas[1], label="Find another")
    assert re.search("You have found (2 of|all 2)", text_of(more))
    await world.alice.click(solved.response, label="Show all")
    assert text_of(solved).count("you found this") == 2
    stats = await world.alice.slash(world.channel, "stats")
    assert "solved 1 of 1" in text_of(stats)
    assert stats.response.attachments


async def test_in_a_direct_message_give_up_shows_the_answer_and_next_keeps_the_choices(world):
    alice = world.alice.user
    game = await alice.slash("play", kind="matchstick", difficulty="hard")
    first, ideas = await world.round_of(game.response), await world.ideas(game.response)
    hint = await alice.click(game.response, label="Hint")
    assert "Hint 1 of 3" in text_of(hint)
    await world.restart()
    await alice.click(game.response, label="Give up")
    assert pretty(ideas[0]) in text_of(game)
    assert "does not count" in text_of(await world.answer(alice, hint.response))
    await alice.click(game.response, label="Next")
    assert "Matchsticks practice · Hard" in text_of(game)
    assert (await world.round_of(game.response)).puzzle != first.puzzle
    assert "solved 0 of 1" in text_of(await alice.slash("stats"))


async def test_practice_rises_with_the_players_rating(world):
    levels = []
    while "medium" not in levels:
        world.clock.now += 60
        game = await world.alice.slash(world.channel, "play", kind="matchstick")
        levels.append((await world.round_of(game.response)).level)
        await world.answer(world.alice, game.response)
    assert set(levels[:-1]) == {"easy"}
    assert len(levels) < 6


@pytest.mark.parametrize(("puzzle", "moves"), [("4+5=19", 1), ("9*5=3-19", 2)])
async def test_a_daily_matchstick_is_solved_by_touch(world, puzzle, moves):
    post = await world.own_daily(puzzle, moves=moves)
    answer = sticks.solve(sticks.Puzzle.from_code((await world.round_of(post)).puzzle)).solutions[0]
    pad = await world.alice.click(post, label="Play by touch")
    assert pad.ephemeral
    start, picture = text_of(pad), await pad.response.attachments[0].read()
    await tap(world, pad, "A · .")
    assert await pad.response.attachments[0].read() != picture
    await world.restart()
    await tap(world, pad, "Undo")
    assert text_of(pad) == start
    for spot in (spot for move in answer.moves for spot in move):
        await tap(world, pad, f"{ascii_uppercase[spot.cell]} · .")
        await tap(world, pad, rf"\d · {Words()(f'slot.{spot.slot}')}")
    assert text_of(pad).startswith(f"### Right! {pretty(answer.equation)}\n+")


async def test_a_hand_is_solved_on_buttons_after_a_wrong_try(world):
    post = await world.own_daily("1158")
    pad = await world.alice.click(post, label="Play by touch")
    for label in "1", "×", "1", "×", "5", "×", "8":
        await tap(world, pad, label)
    assert "That makes 40" in text_of(pad)
    await tap(world, pad, "Reset")
    assert buttons(pad)["Undo"]["disabled"]
    assert await world.touch(world.alice, pad, puzzle_on(post)) == 6
    assert "+80 points" in text_of(pad)


async def test_a_race_goes_to_the_first_right_answers_and_ends_with_a_podium(world):
    assert not (await world.alice.slash(world.channel, "race", puzzles=3)).ephemeral
    assert "already running" in text_of(await world.bob.slash(world.channel, "race"))
    await world.wait(LOBBY_SECONDS - GAP_SECONDS)
    for winner, loser in (
        (world.alice, world.bob),
        (world.bob, world.alice),
        (world.bob, world.alice),
    ):
        await world.wait(GAP_SECONDS)
        post = world.channel.last_message
        assert "You take this one!" in text_of(await world.answer(winner, post))
        assert "already over" in text_of(await world.answer(loser, post))
        await world.restart()
        await world.wait(0)
        assert f"{winner.name} takes it!" in text_of(world.channel.last_message)
    await world.wait(GAP_SECONDS)
    podium = world.channel.last_message
    assert "🥇 bob: 2 puzzles · 0.0 s\n🥈 alice: 1 puzzle" in text_of(podium)
    assert "40 points" in text_of(await world.alice.click(podium, label="Race table"))
    await world.wait(1)
    assert "started a race" in text_of(await world.bob.slash(world.channel, "race"))


async def test_a_race_that_an_outage_swallows_still_ends(world):
    await world.alice.slash(world.channel, "race")
    await world.wait(LOBBY_SECONDS)
    await world.answer(world.alice, world.channel.last_message)
    await world.restart()
    await world.wait(DAY)
    await world.wait(5)
    titles = [message.embeds[0].title for message in world.channel.history()[1:]]
    assert [title.split(" ")[0] for title in titles] == ["Race,", "Answers:", "The"]


async def test_help_opens_with_what_to_try_and_teaches_each_puzzle(world):
    shown = await world.alice.slash(world.channel, "help")
    assert text_of(shown).startswith("### Three commands") and "points" not in text_of(shown)
    assert "6 + 4 = 4" in text_of(shown) and shown.response.attachments
    assert re.findall("/[a-z10 ]+", shown.response.content) == [
        "/today",
        "/make10",
        "/schedule add",
    ]
    offered = await world.alice.click(shown.response, label="Today's puzzles")
    assert "Three small puzzles" in text_of(offered)
    await world.alice.select(shown.response, ["commands"])
    slashes = [command for command in world.bot.tree.get_commands() if " " not in command.name]
    assert [c.name for c in slashes if f"/{c.name}" not in text_of(shown)] == ["help"]
    for verb in "Play", "Solve":
        listed = re.findall(r"/(\w+)", re.search(rf"\*\*{verb}:.*", text_of(shown))[0])
        assert {c.name for c in slashes if c.description.startswith(verb)} == set(listed)
    await world.alice.select(shown.response, ["scoring"])
    assert "20, 40, 60 or 80 points" in text_of(shown)
    await world.alice.select(shown.response, ["make10"])
    assert "1 1 5 8" in text_of(shown)
    assert not shown.response.attachments
    assert "Make 10 practice" in text_of(
        await world.alice.click(shown.response, label="Try: Make 10")
    )


async def test_the_runner_ups_answer_is_not_charged_to_the_daily(world):
    await world.daily()
    await world.alice.slash(world.channel, "race")
    await world.wait(LOBBY_SECONDS)
    answer = (await world.ideas(world.channel.last_message))[0]
    verdicts = [
        await player.slash(world.channel, "answer", answer=answer)
        for player in (world.alice, world.bob)
    ]
    assert ["already over" in text_of(verdict) for verdict in verdicts] == [False, True]


async def test_a_winning_tap_is_stored_though_no_picture_can_be_drawn(world, monkeypatch):
    post = await world.own_daily("4+5=19")
    answer = sticks.solve(sticks.Puzzle.from_code((await world.round_of(post)).puzzle)).solutions[0]
    pad, run = await world.alice.click(post, label="Play by touch"), Workers.run

    async def crowded(workers, lane, *job):
        if not workers._queue.room:
            raise Busy("busy")
        return await run(workers, lane, *job)

    for spot in answer.moves[0]:
        await tap(world, pad, f"{ascii_uppercase[spot.cell]} · .")
        if spot == answer.moves[0].destination:
            monkeypatch.setattr(Workers, "run", crowded)
        await tap(world, pad, rf"\d · {Words()(f'slot.{spot.slot}')}")
    assert "+20 points" in text_of(pad)
