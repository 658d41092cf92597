"""A week with an ending."""

import discord

from bot.chat.ui.mentions import clickable
from bot.game.schedules import reminders
from bot.game.servers import servers
from bot.game.servers.members import Player
from tests.bot.chat.conftest import buttons, rows_of, text_of
from tests.bot.clock import DAY, HOUR


def recaps(channel):
    return [m for m in channel.history() if "The week's results" in text_of(m)]


async def play_a_week(world, alice=7, bob=2):
    """It ends just before Sunday's round closes."""
    post = await world.daily("make10", difficulty="easy")
    for day in range(7):
        for player, days in (world.alice, alice), (world.bob, bob):
            if day >= 7 - days:
                await world.answer(player, post)
        await world.wait(DAY if day < 6 else DAY - 60)
        post = next(m for m in reversed(world.channel.history()) if "Closing time" in text_of(m))


async def test_a_week_ends_with_one_recap_once_its_last_round_closes(world):
    await play_a_week(world)
    assert not recaps(world.channel)
    await world.wait(60)
    await world.restart()
    await world.wait(DAY)
    (recap,) = recaps(world.channel)
    said = text_of(recap)
    assert "🥇 **alice** · 140 points · 7 solved\n🥈 **bob** · 40 points" in said
    assert "alice (7), bob (2)" in said and "**Hardest:**" in said and "**Rarest answer:**" in said
    assert recap.attachments
    last = await world.bob.slash(world.channel, "leaderboard", period="last-week")
    assert "alice · 140 points" in text_of(last)
    await world.bob.click(last.response, label="Earlier")
    assert "No points here" in text_of(last)


async def test_a_round_counts_in_the_week_that_it_opened_in_and_a_race_in_neither(world):
    await play_a_week(world, 0, 0)
    sunday = next(m for m in reversed(world.channel.history()) if "Closing time" in text_of(m))
    await world.answer(world.bob, sunday)  # on Monday morning
    lobby = await world.alice.slash(world.channel, "race")
    await world.admin.click(lobby.response, label="Join")
    await world.wait(46)
    await world.answer(
        world.alice, next(m for m in world.channel.history() if "Race, " in text_of(m))
    )
    scorers = {}
    for period in "week", "last-week", "races":
        table = text_of(await world.admin.slash(world.channel, "leaderboard", period=period))
        scorers[period] = [name for name in ("alice", "bob") if name in table]
    assert scorers == {"week": [], "last-week": ["bob"], "races": ["alice"]}


async def test_recaps_can_be_turned_off(world):
    assert "recaps are off" in text_of(
        await world.admin.slash(world.channel, "settings", recap=False)
    )
    await play_a_week(world, 1, 0)
    await world.wait(HOUR)
    assert not recaps(world.channel)


async def test_a_role_that_cannot_be_given_is_refused_with_the_reason(world):
    everyone = world.guild.default_role
    assert "nobody give" in text_of(
        await world.admin.slash(world.channel, "settings", winner_role=everyone)
    )


async def test_a_channels_manage_permissions_does_not_let_an_admin_name_a_role(world):
    prize, admins = (
        world.guild.create_role("prize"),
        world.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True)),
    )
    mod = world.guild.add_member(world.env.create_user("mod"), roles=[admins])
    overwrites = {admins: discord.PermissionOverwrite(manage_permissions=True)}
    channel = await world.new_channel("theirs", overwrites=overwrites)
    refused = await mod.slash(channel, "settings", winner_role=prize)
    assert "could give yourself" in text_of(refused)


async def test_reminders_go_out_one_a_second_and_the_late_are_dropped_but_stay_wanted(world):
    await world.daily("make10", open_for="4m")
    players = [world.guild.add_member(world.env.create_user(f"p{n}")) for n in range(80)]
    for player in players:
        await reminders.start(
            world.database, world.guild.id, Player(player.id), "en", world.clock()
        )
    await world.wait(179)
    opened = []
    for _ in range(85):
        await world.wait(1)
        opened += await world.rows("SELECT count(inbox_id) FROM members")
    counts = [count for (count,) in opened]
    assert all(count <= second + 4 for second, count in enumerate(counts))
    assert 50 < counts[60] == counts[-1]
    assert await world.rows("SELECT count(reminded_in) FROM members") == [(80,)]
    assert await world.rows("SELECT * FROM posts WHERE purpose = 'reminder'") == []


async def test_stats_a_milestone_and_a_closed_post(world):
    post = await world.daily("make10")
    verdicts = []
    for day in range(5):
        if day != 3:
            verdicts.append(text_of(await world.answer(world.alice, post)))
        first, _ = post, await world.wait(DAY)
        post = world.channel.last_message
    assert ["3 in a row" in verdict for verdict in verdicts] == [False, False, True, False]
    stats = text_of(await world.alice.slash(world.channel, "stats"))
    assert "**1** · best 3" in stats and "1 round missed" in stats
    assert "This week: place 1 of 1" in stats
    closed = next(m for m in world.channel.history() if m.id == first.id)
    assert "This round has closed" in text_of(closed) and "Closing time" not in text_of(closed)


async def test_daily_knows_a_solve_and_a_result_is_shared_once(world):
    await world.answer(world.alice, await world.daily("make10"))
    daily = await world.alice.slash(world.channel, "daily")
    assert "You have solved this one" in text_of(daily)
    shared = await world.alice.click(daily.response, label="Share")
    assert "already shared" in text_of(await world.alice.click(daily.response, label="Share"))
    begun = await world.bob.click(shared.response, label="Play")
    assert begun.ephemeral and "Answer" in buttons(begun)


async def test_the_archive_replays_a_past_round_unspoiled_for_nothing(world):
    post = await world.daily("make10")
    assert "t1:replay" not in str(
        rows_of((await world.alice.slash(world.channel, "archive")).response)
    )
    await world.wait(DAY)
    listing = await world.alice.slash(world.channel, "archive")
    replay = await world.alice.select(
        listing.response, [(await world.round_of(post)).ref], custom_id="t1:replay:"
    )
    assert (await world.round_of(replay.response)).puzzle == (await world.round_of(post)).puzzle
    verdict = text_of(await world.answer(world.alice, replay.response))
    assert "Right!" in verdict and "points" not in verdict and "rating" not in verdict
    assert "not finished a puzzle" in text_of(await world.alice.slash(world.channel, "stats"))


async def test_commands_are_clickable_but_not_in_what_a_user_typed(world):
    assert "</schedule add:" in text_of(await world.alice.slash(world.channel, "daily"))
    for typed in "```\n/daily\n```", "“/daily”", "`/matchstick 6+4=4`", "8/play", "/nothing":
        assert clickable(typed) == typed
    assert clickable("Try /daily or /play.").count("</") == 2


async def test_a_second_schedules_zone_does_not_move_the_week(world):
    await world.answer(world.alice, await world.daily("make10"))  # at 01:00 on Monday
    await world.schedule(kind="24", time="9:00", timezone="America/New_York")
    await world.wait(12 * HOUR)
    assert "alice" in text_of(await world.bob.slash(world.channel, "leaderboard", period="week"))
    assert "America/New" in text_of(await world.schedule(kind="24", time="10:00"))


async def test_a_schedule_that_moved_has_one_recap_where_it_ended(world):
    await world.daily("make10", difficulty="easy")
    new = world.guild.create_text_channel("new")
    await world.env.settle()
    await world.schedule("edit", channel=new)
    for _ in range(7):
        await world.wait(DAY)
    assert (len(recaps(world.channel)), len(recaps(new))) == (0, 1)


async def test_all_who_tie_win_and_forget_me_gives_the_role_back(world):
    role = world.guild.create_role("champion")
    await world.env.settle()
    await servers.choose(world.database, world.guild.id, None, None, winner_role_id=role.id)
    post = await world.daily("make10", difficulty="easy")
    players = [world.guild.add_member(world.env.create_user(f"p{n}")) for n in range(27)]
    for player in players:
        await world.answer(player, post)
    for _ in range(7):
        await world.wait(DAY)
    said = text_of(recaps(world.channel)[0])
    assert "and 17 more winners" in said and "Rarest" not in said
    asked = await players[0].slash(world.channel, "forget-me")
    await players[0].click(asked.response, label="Erase my data")
    guild = world.bot.get_guild(world.guild.id)
    holds = [bool((await guild.fetch_member(p.id)).get_role(role.id)) for p in players]
    assert holds == [False] + [True] * 26


async def test_a_queued_puzzle_that_could_not_be_posted_is_kept_and_unspoiled(world):
    await world.schedule(kind="make10", time="1:00")
    await world.schedule("queue", puzzle="1158")
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, embed_links=False)
    await world.wait(HOUR)
    await world.wait(DAY + HOUR)
    await channel.set_permissions(channel.guild.me, overwrite=None)
    await world.schedule("resume")
    await world.wait(5)
    assert "t1:replay" not in str(
        rows_of((await world.alice.slash(world.channel, "archive")).response)
    )
    await world.wait(DAY)
    assert "1 1 5 8" in text_of(world.channel.last_message)
