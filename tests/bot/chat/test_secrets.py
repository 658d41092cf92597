"""What a hidden channel, a private thread or an open round must not give away."""

import discord
import pytest

from bot.game.links import Seat
from solver import BadInput
from tests.bot.chat.conftest import buttons, choices, hidden_channel, text_of, titled
from tests.bot.clock import DAY, HOUR


async def thread_in(world, channel, kind):
    thread = await world.bot.get_channel(channel.id).create_thread(name="thread", type=kind)
    await world.env.settle()
    return thread, channel.threads[0]


async def test_the_archive_pages_past_hidden_rounds(world):
    staff = await hidden_channel(world, world.guild.roles["admins"])
    await world.schedule(kind="24", time="1:00", difficulty="easy", channel=staff)
    await world.daily("make10", difficulty="easy")
    for _ in range(14):
        await world.wait(DAY)
    for player, listed, others in (world.alice, 14, []), (world.admin, 25, ["Earlier"]):
        listing = await player.slash(world.channel, "archive")
        assert len(listing.response.components[0]["components"][0]["options"]) == listed
        assert list(buttons(listing)) == [*others, "Earlier days"]


async def test_a_private_threads_round_is_for_its_members_wherever_they_are(world):
    thread, handle = await thread_in(world, world.channel, discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(world.admin.id))
    await world.schedule(kind="make10", time="1:00", channel=handle)
    await world.alice.slash(world.channel, "remind")
    await world.wait(HOUR)
    await world.answer(world.admin, handle.last_message)
    assert "Here is 1 result" in text_of(await world.admin.slash(world.channel, "export"))
    await world.wait(22 * HOUR + 5)
    assert world.alice.user.dm_channel.history() == []


async def test_the_export_leaves_out_a_hidden_thread_though_it_is_archived(world):
    board = world.guild.create_role("board")
    author, solver = (world.guild.add_member(world.env.create_user(n), roles=[board]) for n in "ab")
    channel = await hidden_channel(world, board)
    thread, handle = await thread_in(world, channel, discord.ChannelType.public_thread)
    await author.slash(handle, "challenge", puzzle="1158")
    await world.wait(1)
    assert "Right!" in text_of(await world.answer(solver, handle.last_message))
    await thread.edit(archived=True)
    await world.env.settle()
    assert "Nobody played" in text_of(await world.admin.slash(world.channel, "export"))


async def test_a_challenge_is_not_revealed_while_its_puzzle_is_the_daily(world):
    await world.alice.slash(world.channel, "challenge", puzzle="8 5 1 1", open_for="2h")
    await world.schedule(kind="make10", time="1:00")
    await world.schedule("queue", puzzle="1158")
    for seconds, is_revealed in (HOUR, False), (2 * HOUR, False), (DAY, True):
        await world.wait(seconds)
        said = "".join(map(text_of, world.channel.history()))
        assert ("Answers: Make 10 Challenge" in said) == is_revealed


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("answer", {"answer": "8/(3-8/3)"}, "Right!"),
        ("make10", {"numbers": "3 3 8 8 = 24"}, "an open challenge"),
    ],
)
async def test_a_challenge_here_comes_before_a_daily_elsewhere(world, command, options, said):
    await world.daily()
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    await world.alice.slash(other, "challenge", puzzle="3 3 8 8 = 24")
    await world.wait(1)
    assert said in text_of(await world.bob.slash(other, command, **options))


async def test_a_challenge_closes_when_its_opponent_is_forgotten(world):
    await world.alice.slash(world.channel, "challenge", puzzle="6+4=4", opponent=world.bob)
    await world.wait(1)
    await world.forget(world.bob)
    await world.wait(1)
    assert "Answers: Matchsticks Challenge" in text_of(world.channel.last_message)


ANSWER_OF_1158 = "8 ÷ (1 − 1 ÷ 5)"


@pytest.mark.parametrize("ending", ["solve", "forget"])
async def test_a_direct_challenge_that_ends_early_keeps_the_dailys_answer_until_that_closes(
    world, ending
):
    challenge = await world.challenge(world.alice, "8 5 1 1", opponent=world.bob)
    await world.own_daily("1158")
    await (world.answer(world.bob, challenge) if ending == "solve" else world.forget(world.bob))
    for _ in range(3):
        await world.wait(HOUR)
    assert not titled(world.channel, ANSWER_OF_1158)
    assert "has closed" in text_of(titled(world.channel, "Make 10 Challenge")[0])
    await world.schedule("post-now")
    await world.wait(HOUR)
    assert len(titled(world.channel, "Answers: Make 10 Challenge")) == 1


async def test_a_daily_is_not_revealed_nor_recapped_while_another_has_its_puzzle(world):
    await world.wait(6 * DAY)
    await world.schedule(kind="make10", time="1:00", days="sun")
    await world.schedule("edit", open_for="24h")
    await world.schedule(kind="make10", time="0:30", days="mon", open_for="5h")
    for number in "12":
        await world.schedule("queue", puzzle="1158", schedule=number)
    await world.wait(HOUR)
    await world.answer(world.alice, world.channel.last_message)
    await world.wait(DAY)
    await world.wait(5)
    assert titled(world.channel, "The week's results") and not titled(world.channel, ANSWER_OF_1158)
    await world.wait(5 * HOUR)
    assert len(titled(world.channel, "Answers: ")) == 2


async def test_no_other_round_gives_the_open_dailys_hints_or_answer(world):
    await world.own_daily("1158")
    await world.wait(DAY)
    replay = (await world.bob.slash(world.channel, "archive", number=1)).response
    challenge = await world.challenge(world.alice, "8 5 1 1", open_for="48h")
    await world.schedule("queue", puzzle="5811")
    await world.wait(DAY)
    refused = [await world.hint(world.bob, message) for message in (challenge, replay)]
    refused.append(await world.bob.click(replay, label="Give up"))
    assert ["won't spoil" in text_of(reply) for reply in refused] == [True] * 3
    assert "Hint 1" in text_of(await world.hint(world.bob, titled(world.channel, "#3")[0]))


@pytest.mark.parametrize("is_public", [True, False])
async def test_a_deleted_channel_keeps_its_streaks_and_its_archive(world, is_public):
    club, admins = world.guild.create_role("club"), world.guild.roles["admins"]
    member = world.guild.add_member(world.env.create_user("member"), roles=[club])
    old = await (world.new_channel("old") if is_public else hidden_channel(world, club, admins))
    await world.schedule(kind="make10", time="1:00", difficulty="easy", channel=old)
    for seconds in HOUR, DAY:
        await world.wait(seconds)
        await world.answer(member, old.last_message)
    await world.wait(DAY)
    await world.delete(old)
    await world.wait(DAY + HOUR)
    await world.wait(DAY)
    await world.schedule("edit", channel=world.channel)
    await world.wait(DAY)
    post = titled(world.channel, "Closing time")[-1]
    assert "streak 3" in text_of(await world.answer(member, post))
    for player, may_see in (member, True), (world.admin, True), (world.alice, is_public):
        listed = choices(await player.slash(world.channel, "archive"))
        assert any("#1 " in option["label"] for option in listed) == may_see


async def test_a_replays_board_gives_no_hint_to_the_open_daily(world):
    await world.own_daily("1158")
    await world.wait(DAY)
    replay = await world.round_of(
        (await world.bob.slash(world.channel, "archive", number=1)).response
    )
    await world.schedule("queue", puzzle="5811")
    await world.wait(DAY)
    round, play = await world.bot.bridge.seat(Seat(world.bob.id, str(replay.id)), world.clock.ms())
    with pytest.raises(BadInput, match="open-round"):
        await play.hint(round)


@pytest.mark.parametrize(
    ("daily", "command", "options"),
    [
        ("1199", "make10", {"numbers": "1 1 9 9 = 11"}),
        ("1199", "make10", {"numbers": "1 1 9 9 = 5..15"}),
        ("1199", "make10", {"numbers": "9 9 1 1", "keep_order": True}),
        ("1199", "make10", {"numbers": "1 1 9 9 = 10, only + and -"}),
        ("1199", "make10", {"numbers": "1 1 9 9 97 = 107"}),
        ("1199", "make10", {"numbers": "1199", "check": "1+1"}),
        ("1199", "make10", {"numbers": "1 1 9 9 7 = 70"}),
        ("3478", "make10", {"numbers": "3 4 7 8 = -10"}),
        ("1199", "challenge", {"puzzle": "1 1 9 9 = 11"}),
        ("1199", "challenge", {"puzzle": "1 1 9 9 97 = 107"}),
        ("100 75 50 7 3 1 = 343 countdown", "make10", {"numbers": "50 7 3 = 300..400"}),
        ("100 75 50 7 3 1 = 343 countdown", "make10", {"numbers": "50 1 7 2 = 345"}),
        ("1+2=8", "matchstick", {"equation": "1+2=8", "seven": 3}),
        ("6+4=4", "matchstick", {"equation": "4=4+6", "rules": "open"}),
        ("6+4=4", "matchstick", {"equation": "6+4+0=4"}),
        ("6+4=4", "matchstick", {"equation": "4+2=2+4+6"}),
        ("6+4=4", "matchstick", {"equation": "6+4=4*1", "hints": True}),
        ("6+4=4", "challenge", {"puzzle": "0+6+4=4"}),
    ],
)
async def test_no_reply_shows_the_dailys_answer_whatever_was_asked(world, daily, command, options):
    elsewhere, stranger = await world.new_server()
    await world.own_daily(daily)
    await world.restart()
    refused = await world.alice.slash(world.channel, command, **options)
    assert refused.ephemeral and "won't spoil" in text_of(refused)
    assert "won't spoil" not in text_of(await stranger.slash(elsewhere, command, **options))


@pytest.mark.parametrize(
    ("daily", "command", "options", "answer"),
    [
        ("1199", "make10", {"numbers": "1199=20"}, "= 20"),
        ("6+4=4", "matchstick", {"equation": "6+4=4+9"}, "9 + 4 = 4 + 9"),
    ],
)
async def test_a_reply_that_shows_none_of_the_dailys_answer_is_given(
    world, daily, command, options, answer
):
    await world.own_daily(daily)
    await world.restart()
    assert answer in text_of(await world.alice.slash(world.channel, command, **options))


async def test_a_servers_daily_is_not_solved_for_its_players_in_a_direct_message(world):
    await world.hint(world.alice, await world.own_daily("1199"))
    hers, his = [await p.user.slash("make10", numbers="1199") for p in (world.alice, world.bob)]
    assert "won't spoil" in text_of(hers) and "= 10" in text_of(his)
