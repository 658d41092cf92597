"""`/challenge` with no puzzle."""

from functools import partial
from itertools import islice

import pytest
from sqlalchemy import insert, text

from bot.game.challenges import pings
from bot.game.runs import runs
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play.ledgers import DatabaseLedger
from bot.play.view import puzzle_in
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS
from bot.store.models import Round, StoredRun
from solver import Level
from tests.bot.chat.conftest import buttons, puzzle_on, text_of, titled
from tests.bot.clock import DAY, HOUR


async def propose(world, **options):
    return await world.alice.slash(world.channel, "challenge", kind="make10", **options)


async def test_both_play_three_that_climb_the_quicker_wins_and_a_rematch_keeps_the_score(world):
    alice, bob = world.alice, world.bob
    card = await propose(world, opponent=bob)
    assert not card.ephemeral and f"<@{bob.id}>" in text_of(card)
    assert "between two others" in text_of(await world.press(world.admin, card, "Start"))
    hers, puzzles = await world.press(alice, card, "Start"), []
    await world.solve(alice, hers, 5, "1+1")
    for level in "Easy", "Medium", "Hard":
        if puzzles:
            await world.press(alice, hers, "Next puzzle", 500)  # while the clock waits
        assert f"Make 10 · {level}" in text_of(hers)
        puzzles.append(puzzle_on(hers.response))
        await world.solve(alice, hers, 7)
        assert "One like it" in buttons(hers) and hers.response.attachments
    await world.press(bob, card, "Result")
    assert "alice has played" in text_of(card) and "36" not in text_of(card).split("<t:")[0]
    assert "Decline all duels" in buttons(card) and ",duel," not in await world.export()
    his = await world.press(bob, card, "Start", 3_000)
    assert his.ephemeral and puzzle_on(his.response) == puzzles[0] and "Hint" not in buttons(his)
    await world.play_duel(bob, his, 11)
    (result,) = [m for m in titled(world.channel, "wins the duel") if not m.flags.ephemeral]
    assert "bob wins the duel\nalice · 3 solved · 36.0 s\nbob · 3 solved · 33.0 s" in result.content
    assert "alice **0–1** bob" in result.content and (await world.export()).count(",duel,") == 2
    for puzzle, field in zip(puzzles, result.embeds[0].fields, strict=True):
        assert puzzle.shown() in field.name
        assert field.value.count(puzzle.answer_text(Words(), puzzle.ideas()[0])) == 2
    assert (
        "🟡 alice · 22.0 s (with 10 s for 1 wrong answer)" in text_of(result) and result.attachments
    )

    assert "between two others" in text_of(await world.admin.click(result, label="Rematch"))
    second, same = [await player.click(result, label="Rematch") for player in (bob, alice)]
    assert (second.ephemeral, same.ephemeral) == (False, True)
    assert puzzle_on((await world.press(bob, second, "Start")).response) not in puzzles
    await world.play_duel(alice, await world.press(alice, same, "Start"), 195)
    await world.press(alice, second, "Result", 20)  # he walked away
    assert "alice wins the duel\nbob · 0 solved" in text_of(second) and "**1–1**" in text_of(second)
    assert (await world.export()).count(",duel,") == 4
    for player in alice, bob:
        await world.forget(player)
    assert await world.rows("SELECT id FROM bouts UNION SELECT id FROM runs") == []


@pytest.mark.parametrize(
    ("hers", "his", "outcome"),
    [
        ([100, 100, 100], [1, 1, -1], "alice wins"),
        ([10, 10, -500], [11, 11, -1], "alice wins"),  # to give up sooner is no gain
        ([-1, 10, 10], [10, 10, -1], "is a draw"),
        ([-1, -1, -1], [-9, -9, -9], "is a draw"),
    ],
)
async def test_more_solved_wins_and_then_less_time_on_those(world, hers, his, outcome):
    """Each is the seconds to a solve, or below 0, to giving up."""
    card = await propose(world, opponent=world.bob, difficulty="hard")
    for player, times in (world.alice, hers), (world.bob, his):
        shown = await world.press(player, card, "Start")
        for at, seconds in enumerate(times):
            if at:
                await world.press(player, shown, "Next puzzle")
            assert "Make 10 · Hard" in text_of(shown)
            world.clock.now += abs(seconds)
            await (world.solve(player, shown, 0) if seconds > 0 else world.give_up(player, shown))
    result = world.channel.last_message
    assert outcome in result.content and all("= 10" in f.value for f in result.embeds[0].fields)


async def test_one_that_was_proposed_before_the_upgrade_keeps_its_one_puzzle(world):
    card = await propose(world, opponent=world.bob, difficulty="medium")
    async with world.database.write() as session:
        await session.execute(text("UPDATE bouts SET mode = 'bout'"))
    await world.solve(world.alice, hers := await world.press(world.alice, card, "Start"), 299)
    assert "Your result: 4:59" in text_of(hers)
    await world.solve(world.bob, await world.press(world.bob, card, "Start"), 301)
    result = world.channel.last_message
    assert "alice wins the duel\nalice · 4:59\nbob · not solved" in result.content
    assert "same 3 new puzzles" in text_of(await world.bob.click(result, label="Rematch"))


async def test_its_invitation_closes_by_itself_and_then_forgets_its_channel(world):
    card = await propose(world, opponent=world.bob)
    for player in world.alice, world.bob:
        await world.wait(1)
        assert "Start" in buttons(card)
        await world.play_duel(player, await world.press(player, card, "Start"))
    await world.restart()
    await world.wait(1)
    assert list(buttons(card)) == ["Rematch", "Result"] and "is a draw" in text_of(card)
    assert await world.rows("SELECT channel_id, message_id, look_at FROM bouts") == [(None,) * 3]
    assert "Against bob · " in (stats := text_of(await world.alice.slash(world.channel, "stats")))
    assert "a draw" in stats


async def test_a_pause_starts_no_clock_and_cannot_hold_up_the_result_for_long(world):
    card = await propose(world, opponent=world.bob)
    await world.play_duel(world.alice, await world.press(world.alice, card, "Start"))
    his = await world.press(world.bob, card, "Start")
    *_, (key, _, stale) = world.alarms
    await world.solve(world.bob, his, 20)
    assert world.alarms[-1][0] == key and 600 <= world.alarms[-1][1] < 603
    world.clock.now += 581
    await stale()
    assert "Next puzzle" in buttons(his) and "10 minutes away" in text_of(his)
    world.clock.now += 21
    await world.alarms[-1][2]()
    assert "bob · 1 solved" in text_of(his) and "alice wins" in world.channel.last_message.content


async def test_an_outage_does_not_use_up_a_pause(world):
    hers = await world.press(world.alice, await propose(world, opponent=world.bob), "Start")
    await world.solve(world.alice, hers)
    await world.scheduler.maintain()
    world.clock.now += HOUR
    await world.restart()
    await world.press(world.alice, hers, "Next puzzle", 0)
    assert "2 of 3" in text_of(hers)


async def test_practice_deals_none_of_the_puzzles_to_come(world):
    card = await propose(world, opponent=world.bob)
    await world.press(world.alice, card, "Start")
    (run,) = await runs.find(world.database, StoredRun.user_id == world.alice.id)
    now = world.clock()
    _, seen = await DatabaseLedger(world.database, Player(world.alice.id), None, now, 0).past()
    assert {puzzle_in(run.round(at)).gist for at in range(3)} <= seen.gists


async def test_a_result_that_was_opened_on_the_invitation_stays(world):
    card = await propose(world, opponent=world.bob)
    for player in world.alice, world.bob:
        await world.play_duel(player, await world.press(player, card, "Start"))
    await world.press(world.alice, card, "Result")
    await world.wait(DAY)
    assert len(card.response.embeds[0].fields) == 3


async def test_a_challenger_sees_that_their_duel_lapsed(world):
    named, unnamed = await propose(world, opponent=world.bob), await propose(world)
    await world.play_duel(world.alice, await world.press(world.alice, named, "Start"))
    await world.wait(DAY - HOUR)
    assert "Start" in buttons(named) and "Start" in buttons(unnamed)
    await world.wait(HOUR)
    assert "does not count" in text_of(named) and list(buttons(named)) == ["Rematch"]
    assert "Nobody took it up" in text_of(unnamed) and not buttons(unnamed)
    assert text_of(await world.alice.user.slash("stats")).count("lapsed") == 2


async def test_its_result_gives_away_no_open_daily(world):
    card = await propose(world, opponent=world.bob)
    puzzle = puzzle_on((hers := await world.press(world.alice, card, "Start")).response)
    await world.play_duel(world.alice, hers)
    await world.own_daily(puzzle.shown())
    await world.play_duel(world.bob, await world.press(world.bob, card, "Start"))
    first, *others = (field.value for field in world.channel.last_message.embeds[0].fields)
    assert "hidden" in first and "= 10" not in first and all("= 10" in value for value in others)


async def test_a_forgotten_duellist_leaves_the_other_their_answer_and_their_win(world):
    alice, bob, card = world.alice, world.bob, await propose(world, opponent=world.bob)
    his, hers = [await world.press(player, card, "Start") for player in (bob, alice)]
    await world.forget(bob)
    assert "Right!" in text_of(await world.play_duel(alice, hers))
    assert "Right" not in text_of(await world.solve(bob, his))
    assert "between two others" in text_of(await world.press(bob, card, "Start"))
    await world.press(alice, card, "Result", 600)
    assert "alice wins the duel\nalice · 3 solved · 30.0 s\nFormer player · 0" in text_of(card)
    assert not buttons(card) and (await world.export()).count(",duel,") == 1
    stored = str(await world.rows("SELECT * FROM bouts, runs"))
    assert "bob" not in stored and str(bob.id) not in stored


async def test_a_duel_lapses_at_once_if_one_is_forgotten_before_they_start(world):
    hers = await world.press(world.alice, await propose(world, opponent=world.bob), "Start")
    await world.forget(world.bob)
    said = text_of(await world.play_duel(world.alice, hers))
    assert "Your result: 3 solved · 30.0 s" in said and "does not count" in said


async def test_its_puzzle_is_not_solved_after_today_is_opened_nor_after_a_restart(world):
    hers = await world.press(world.alice, await propose(world, opponent=world.bob), "Start")
    await world.today(world.alice)
    await world.restart()
    ask = partial(world.alice.user.slash, "make10", numbers=puzzle_on(hers.response).shown())
    assert "against the clock" in text_of(await ask())
    await world.solve(world.alice, hers)
    assert "= 10" in text_of(await ask())


async def test_an_open_one_goes_to_the_first_taker_and_lapses_if_one_never_plays(world):
    card = await propose(world)
    assert "Nobody has taken" in text_of(await world.press(world.alice, card, "Start"))
    await world.play_duel(world.bob, await world.press(world.bob, card, "Start"))
    assert titled(world.channel, f"<@{world.alice.id}>\n### Duel: alice against bob")
    assert "between two others" in text_of(await world.press(world.admin, card, "Start"))
    await world.press(world.alice, card, "Start", DAY)
    assert "does not count" in text_of(card) and "Start" not in buttons(card)


async def test_neither_has_seen_its_puzzle(world):
    fresh, *seen = islice(PRESETS["24"].deal(Level.EASY, 0, Fields()), 1_000)
    same = {"mode": "practice", "kind": "24", "level": "easy", "score": 0, "opens_at": 0}
    rows = [
        same | {"puzzle": puzzle.code, "owner_id": (world.alice, world.bob)[at % 2].id}
        for at, puzzle in enumerate(seen)
    ]
    async with world.database.write() as session:
        await session.execute(insert(Round), rows)
    card = await world.alice.slash(world.channel, "challenge", kind="24", difficulty="easy")
    assert puzzle_on((await world.press(world.bob, card, "Start")).response) == fresh


async def test_declining_holds_and_rematches_outlast_the_hours_pings(world):
    card, pinged = await propose(world, opponent=world.bob, open_for="1m"), []
    for _ in range(4):
        await world.press(world.alice, card, "Result", 60)
        card = await world.press(world.alice, card, "Rematch")
        pinged.append(f"<@{world.bob.id}>" in text_of(card))
    assert pinged == [True, True, False, False]
    await world.press(world.alice, card, "Result", 60)
    await pings.decline(world.database, world.bob.id)
    refusals = (
        await world.press(world.alice, card, "Rematch"),
        await propose(world, opponent=world.bob),
    )
    assert all(refusal.ephemeral and not buttons(refusal) for refusal in refusals)


async def test_no_option_is_dropped_in_silence(world):
    assert "kind and difficulty are for" in text_of(await propose(world, puzzle="1158"))
    options = [option.name for option in world.bot.tree.get_command("challenge").parameters]
    assert options == ["puzzle", "opponent", "kind", "difficulty", "open_for"]
