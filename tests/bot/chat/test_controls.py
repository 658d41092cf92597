"""A button or a command touches only what it is for."""

import pytest
from sqlalchemy import text

from bot.chat.calls.call import HANDLERS
from bot.chat.runs.results import RESULTS
from bot.chat.ui.controls import Control
from bot.game.challenges import challenges
from bot.game.modes import MODES
from bot.game.rounds.dealing import Dealt
from tests.bot.chat.conftest import buttons, choices, rows_of, text_of, titled
from tests.bot.clock import DAY, HOUR

ROUNDS = "SELECT id, closes_at, solvers FROM rounds"


def without_stamps(monkeypatch):
    """As every round was stored before format 4, and named in its buttons."""
    monkeypatch.setattr("secrets.token_urlsafe", lambda _: None)


def test_every_control_has_a_handler_once_the_client_is_imported():
    assert set(HANDLERS) == set(Control)


def test_every_mode_of_run_has_a_result():
    assert set(RESULTS) == {mode.called for mode in MODES.values() if mode.run_rules}


@pytest.mark.parametrize("is_stamped", [True, False])
async def test_an_old_lobby_cannot_stop_the_dailies_that_follow_a_restore(
    world, monkeypatch, is_stamped
):
    if not is_stamped:
        without_stamps(monkeypatch)
    theirs, stranger = await world.new_server()
    await world.schedule(kind="make10", time="1:00")
    await stranger.slash(theirs, "schedule add", kind="24", time="1:30")
    saved = await world.back_up()
    lobby = (await world.admin.slash(world.channel, "race")).response
    await world.restore(saved)
    await world.wait(HOUR)
    await world.wait(HOUR)
    before = await world.rows(ROUNDS)
    for label in "Join", "Start now", "Stop the race":
        assert "race is over" in text_of(await world.admin.click(lobby, label=label))
    await world.wait(5)
    assert await world.rows(ROUNDS) == before and len(before) == 2
    assert not titled(theirs, "Answers") and not titled(world.channel, "Answers")


async def test_after_a_restore_no_button_of_a_lost_round_reaches_the_one_with_its_id(world):
    await world.schedule(kind="make10", time="1:00")
    saved = await world.back_up()
    lost = (await world.alice.slash(world.channel, "play", kind="make10")).response
    form = await world.alice.click(lost, label="Answer")
    await world.restore(saved)
    await world.wait(HOUR)
    idea = (await world.ideas(world.channel.last_message))[0]
    replies = [await world.alice.submit_modal(form, {"answer": idea})]
    for row in rows_of(lost):
        replies += [await world.alice.click(lost, label=b["label"]) for b in row["components"]]
    assert ["no longer here" in text_of(reply) for reply in replies] == [True] * 6
    assert await world.rows("SELECT * FROM plays") == []


async def test_an_unstamped_button_still_checks_its_rounds_mode_and_puzzle(world, monkeypatch):
    without_stamps(monkeypatch)
    await world.schedule(kind="make10", time="1:00")
    saved = await world.back_up()
    lost = (await world.alice.slash(world.channel, "play", kind="matchstick")).response
    await world.restore(saved)
    await world.wait(HOUR)
    for label in "Answer", "Give up", "Next":
        assert "no longer here" in text_of(await world.alice.click(lost, label=label))


async def test_an_old_queue_menu_does_not_remove_the_puzzle_that_took_its_place(world):
    await world.schedule(kind="make10", time="1:00")
    saved = await world.back_up()
    await world.schedule("queue", puzzle="1158")
    listing = await world.schedule("queue")
    await world.restore(saved)
    await world.schedule("queue", puzzle="6+4=4")
    await world.admin.select(listing.response, [choices(listing)[0]["value"]])
    assert "6 + 4 = 4" in text_of(await world.schedule("queue"))


@pytest.mark.parametrize("is_elsewhere", [True, False])
async def test_daily_and_answer_mean_the_same_round(world, is_elsewhere):
    await world.own_daily("1158")
    channel = await world.new_channel("other") if is_elsewhere else world.channel
    await world.challenge(world.alice, "3 3 8 8 = 24", channel)
    answers = {"1 1 5 8": "8/(1-1/5)", "3 3 8 8": "8/(3-8/3)"}
    for player, meant in (world.alice, "1 1 5 8"), (world.bob, list(answers)[is_elsewhere]):
        shown = text_of(await player.slash(channel, "daily"))
        assert meant in shown and ("not the daily" in shown) == (meant == "3 3 8 8")
        assert "Right!" in text_of(await player.slash(channel, "answer", answer=answers[meant]))


async def test_with_27_rounds_open_each_can_be_picked(world):
    place, span = challenges.Where(world.guild.id, world.channel.id), range(0, 2**32)
    for n in range(1, 28):
        dealt = Dealt("make10", f"1,{n}={n + 1};", "easy", 0)
        await challenges.challenge(world.database, place, dealt, n, None, span)
    for player, at, is_right in (world.alice, 0, False), (world.bob, 26, True):  # the newest first
        asked = await player.slash(world.channel, "answer", answer="1+1")
        options = choices(asked)
        assert len(options) == 27
        menu = asked.response.components[at // 25]["components"][0]["custom_id"]
        await player.select(asked.response, [options[at]["value"]], custom_id=menu)
        assert ("Right!" in text_of(asked)) == is_right


async def test_the_form_still_opens_while_the_database_fails(world):
    post = await world.daily()
    async with world.database.write() as session:
        await session.execute(text("ALTER TABLE rounds RENAME TO away"))
    assert (await world.alice.click(post, label="Answer")).modal


async def test_the_archive_remembers_its_solves_and_skips_no_round(world):
    for kind in "make10", "24", "ticket":
        await world.schedule(kind=kind, time="1:00", difficulty="easy")
    await world.wait(HOUR)
    await world.wait(DAY)
    listing = await world.alice.slash(world.channel, "archive")
    shown = await world.alice.select(
        listing.response, [choices(listing)[0]["value"]], custom_id="t1:replay:"
    )
    titles = []
    for _ in range(4):
        titles.append(text_of(shown))
        if len(titles) == 2:
            await world.answer(world.alice, shown.response)
        await world.alice.click(shown.response, label="Next")
    assert ["Replay" in title for title in titles] == [True, True, True, False]
    listed = choices(await world.alice.slash(world.channel, "archive"))[:3]
    assert [option["label"].startswith("✓") for option in listed] == [False, True, False]


async def test_the_archives_pages_neither_repeat_nor_skip_rounds_that_closed_together(world):
    for _ in range(3):
        await world.schedule(kind="24", time="1:00", difficulty="easy")
    for seconds in HOUR, *[DAY] * 9:
        await world.wait(seconds)
    listing = await world.alice.slash(world.channel, "archive")
    first = [option for option in choices(listing) if "Today" not in option["label"]]
    await world.alice.click(listing.response, label="Earlier")
    values = [option["value"] for option in first + choices(listing)]
    assert (len(values), len(set(values)), list(buttons(listing))) == (27, 27, [])


async def test_each_preset_of_a_schedule_counts_its_own_rounds(world):
    await world.own_daily("3 3 8 8 = 24")
    await world.wait(DAY)
    await world.schedule("queue", puzzle="4 4 10 10 = 24")
    await world.wait(DAY)
    posted = [m.embeds[0].title.partition(" · ")[0] for m in world.channel.history()]
    assert [t for t in posted if "Answers" not in t] == ["Make 24 #1", "Make 10 #1", "Make 24 #2"]
