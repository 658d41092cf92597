"""`/challenge` with no puzzle."""

from functools import partial
from itertools import islice

from sqlalchemy import insert

from bot.game.challenges import pings
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS
from bot.store.models import Round
from solver import Level
from tests.bot.chat.conftest import buttons, puzzle_on, text_of, titled
from tests.bot.clock import DAY


async def propose(world, **options):
    return await world.alice.slash(world.channel, "challenge", kind="make10", **options)


async def test_both_play_one_puzzle_the_quicker_wins_and_a_rematch_keeps_the_score(world):
    alice, bob = world.alice, world.bob
    card = await propose(world, opponent=bob)
    assert not card.ephemeral and f"<@{bob.id}>" in text_of(card)
    assert "between two others" in text_of(await world.press(world.admin, card, "Start"))
    hers = await world.press(alice, card, "Start")
    puzzle = puzzle_on(hers.response)
    await world.solve(alice, hers, 5, "1+1")
    await world.solve(alice, hers, 7)
    await world.press(bob, card, "Result")
    assert "alice has played" in text_of(card) and "22" not in text_of(card).split("<t:")[0]
    assert "Decline all duels" in buttons(card) and ",duel," not in await world.export()
    his = await world.press(bob, card, "Start", 3_000)
    assert his.ephemeral and puzzle_on(his.response) == puzzle and "Hint" not in buttons(his)
    await world.solve(bob, his, 20)
    await world.press(alice, card, "Start")
    (result,) = [m for m in titled(world.channel, "wins the duel") if not m.flags.ephemeral]
    assert (
        "bob wins the duel\nalice · 22.0 s (with 10 s for 1 wrong answer)\nbob · 20.0 s"
        in result.content
    )
    assert "alice **0–1** bob" in result.content and (await world.export()).count(",duel,") == 2

    assert "between two others" in text_of(await world.admin.click(result, label="Rematch"))
    second, same = [await player.click(result, label="Rematch") for player in (bob, alice)]
    assert (second.ephemeral, same.ephemeral) == (False, True)
    his = await world.press(bob, second, "Start")
    assert puzzle_on(his.response) != puzzle
    await world.solve(alice, await world.press(alice, same, "Start"), 290)
    await world.press(alice, second, "Result", 10)  # he walked away
    assert "alice wins the duel\nbob · not solved" in text_of(second) and "**1–1**" in text_of(
        second
    )
    assert (await world.export()).count(",duel,") == 4
    for player in alice, bob:
        await world.forget(player)
    assert await world.rows("SELECT id FROM bouts UNION SELECT id FROM runs") == []


async def test_a_forgotten_duellist_leaves_the_other_their_answer_and_their_win(world):
    alice, bob, card = world.alice, world.bob, await propose(world, opponent=world.bob)
    his, hers = [await world.press(player, card, "Start") for player in (bob, alice)]
    await world.forget(bob)
    assert "Right!" in text_of(await world.solve(alice, hers))
    assert "Right" not in text_of(await world.solve(bob, his))
    assert "between two others" in text_of(await world.press(bob, card, "Start"))
    await world.press(alice, card, "Result", 300)
    assert "alice wins the duel\nalice · 10.0 s\nFormer player · not solved" in text_of(card)
    assert not buttons(card) and (await world.export()).count(",duel,") == 1
    stored = str(await world.rows("SELECT * FROM bouts, runs"))
    assert "bob" not in stored and str(bob.id) not in stored


async def test_a_duel_lapses_at_once_if_one_is_forgotten_before_they_start(world):
    hers = await world.press(world.alice, await propose(world, opponent=world.bob), "Start")
    await world.forget(world.bob)
    said = text_of(await world.solve(world.alice, hers))
    assert "Your result: 10.0 s" in said and "does not count" in said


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
    await world.solve(world.bob, await world.press(world.bob, card, "Start"))
    assert titled(world.channel, f"<@{world.alice.id}>\n### Duel: alice against bob")
    assert "between two others" in text_of(await world.press(world.admin, card, "Start"))
    assert "has closed" in text_of(await world.press(world.alice, card, "Start", DAY))
    await world.press(world.bob, card, "Result")
    assert "does not count" in text_of(card)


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
