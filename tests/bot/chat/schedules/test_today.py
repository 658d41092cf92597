"""A server that posts Today."""

import csv
import io
import re
from collections import Counter
from functools import partial
from random import Random

import discord
import pytest

from bot.chat.schedules.hello import greet
from bot.game.rounds.scoring import _POINTS
from bot.game.scores import recaps
from bot.game.servers import calendars, servers
from bot.i18n.words import Words
from bot.puzzles import days
from tests.bot.chat.conftest import buttons, hidden_channel, puzzle_on, text_of, titled
from tests.bot.clock import DAY, HOUR, MINUTE, instant

ZONES = "Asia/Tokyo", "Europe/London", "America/Los_Angeles"


async def table(world, period="week"):
    shown = text_of(
        await world.admin.slash(world.channel, "leaderboard", period=period, private=True)
    )
    return {name: int(points) for name, points in re.findall(r"\*\* (\w+) · (\d+) points", shown)}


async def test_the_form_posts_today_by_default_and_post_now_posts_the_present_day(world):
    world.clock.now += 14 * HOUR
    await greet(world.bot.services, world.bot.get_guild(world.guild.id))
    await world.wait(1)
    form = await world.admin.click(world.channel.last_message, label="Set up the daily")
    kinds = form.modal["components"][1]["component"]["options"]
    assert [kind["value"] for kind in kinds if kind["default"]] == ["today"]
    values = {"channel": [world.channel], "kind": ["today"], "time": "9:00", "zone": "UTC"}
    await world.admin.submit_modal(form, values)
    await world.schedule("post-now")
    assert "nobody may see tomorrow's" in text_of(await world.schedule("post-now"))
    await world.wait(1)
    post = world.channel.last_message
    assert "Today #35 · Mon, Jan 4\n**8 − 5 = 11**" in text_of(post) and post.attachments
    cover = await world.alice.click(post, label="Play")
    assert "You have joined" in text_of(cover) and "Three small puzzles" in text_of(cover)
    await world.press(world.alice, cover, "Start")
    assert "Hint (−25%)" in buttons(cover)
    await world.wait(20)
    assert "1 has played here" in text_of(world.channel.last_message)
    await world.wait(DAY)
    assert [len(titled(world.channel, f"Today #{n} ·")) for n in (35, 36, 37)] == [1, 1, 0]


async def test_what_today_has_no_use_for_is_refused_with_the_reason(world):
    async def refusal(command, **options):
        return text_of(await world.schedule(command, **options)).replace("\\", "")

    unfit = {"difficulty": "hard", "open_for": "2h", "clock": True}
    for name, value in unfit.items():
        assert f"Leave out {name}" in await refusal("add", time="9", **{name: value})
    await world.schedule(time="9", clock=False)
    for name, value in unfit.items():
        assert f"Leave out {name}" in await refusal("edit", **{name: value})
    for command, options in ("preview", {}), ("queue", {}), ("queue", {"puzzle": "1158"}):
        assert "no queue and no preview" in text_of(await world.schedule(command, **options))
    assert "#1 already posts Today" in text_of(await world.schedule(time="10"))
    await world.schedule(kind="24", time="10")
    assert "#1 already" in text_of(await world.schedule("edit", schedule="2", kind="today"))
    assert "Make 24" in text_of(await world.schedule("preview"))


async def test_a_schedule_is_switched_to_today_and_back_and_no_streak_ends(world):
    await world.answer(world.alice, await world.daily("make10"))
    await world.schedule("queue", puzzle="1158")
    await world.schedule("edit", kind="today")
    await world.wait(DAY)
    await world.play_day(world.alice, await world.today(world.alice))
    stats = text_of(await world.alice.slash(world.channel, "stats"))
    assert "Today: **1**" in stats and "server's daily" not in stats and "120 points" in stats
    await world.wait(DAY)
    assert "streak is **2 days**" in text_of(world.channel.last_message)
    await world.schedule("edit", kind="make10")
    await world.wait(DAY)
    assert "1 1 5 8" in text_of(post := world.channel.last_message)
    assert "streak 2" in text_of(await world.answer(world.alice, post))


async def test_a_day_counts_from_joining_wherever_it_is_played_and_until_leaving(world):
    elsewhere, _ = await world.new_server()
    abroad = elsewhere.guild.add_member(world.alice.user)
    await world.schedule(time="1:00")
    for _ in range(2):
        await world.wait(DAY + HOUR)
        await world.play_day(abroad, await world.today(abroad, channel=elsewhere))
    assert await table(world) == {}
    joined = await world.alice.click(world.channel.last_message, label="Play")
    assert await table(world) == {"alice": 120} and "That earns 120 points" in text_of(joined)
    await world.wait(DAY)
    assert "🟩🟩🟩 **120** 🥇 alice" in text_of(world.channel.last_message)
    await world.solve(abroad, shown := await world.today(abroad, channel=elsewhere))
    chosen = await world.press(world.alice, joined, "My settings")
    await world.press(world.alice, chosen, "Leave this server's Today")
    await world.play_day(abroad, shown)
    await world.wait(DAY)
    assert "alice" not in text_of(world.channel.last_message)
    assert await table(world) == await table(world, "all") == {"alice": 160}
    await world.forget(world.alice)
    assert await world.rows("SELECT 1 FROM day_scores UNION SELECT 1 FROM calendars") == []


async def test_a_member_who_cannot_see_its_channel_does_not_join(world):
    await world.today(world.alice)  # before it was scheduled
    await world.schedule(
        time="1:00", channel=await hidden_channel(world, world.guild.roles["admins"])
    )
    for player in world.alice, world.admin:
        await world.play_day(player, await world.today(player))
    assert await table(world) == {"admin": 60}


async def test_days_off_and_late_solves_earn_nothing_and_wrong_answers_part_a_tie(world):
    await world.schedule(time="9:00", days="mon wed")
    await world.wait(23 * HOUR)
    hers, his = [await world.today(player) for player in (world.alice, world.bob)]
    await world.solve(world.alice, hers, typed="8-5=3")
    await world.solve(world.alice, hers)
    await world.solve(world.bob, his, HOUR + 50 * MINUTE)
    world.clock.now += 15 * MINUTE
    for player, shown in (world.alice, hers), (world.bob, his):
        await world.play_day(player, shown)
        await world.play_day(player, await world.today(player))
    listed = text_of(await world.admin.slash(world.channel, "leaderboard"))
    assert (
        "bob · 20 points · 1 solved · 0 wrong\n**2.** alice · 20 points · 1 solved · 1 wrong"
        in listed
    )
    await world.wait(DAY + 9 * HOUR)
    card = "Results of #35\n🟩⏳⏳ **20** 🥇 bob\n🟡⏳⏳ **20** 🥈 alice"
    assert card in text_of(world.channel.last_message)


async def test_a_member_on_another_day_plays_their_own_and_is_shown_no_answer_of_it(world):
    world.clock.now = instant("2027-01-04 20:00+09:00")
    await world.today(world.alice, "America/Los_Angeles")
    await world.schedule(time="9:00", timezone="Tokyo")
    await world.wait(14 * HOUR)
    post = world.channel.last_message
    assert "not over where you are" in text_of(
        await world.alice.click(post, label="Yesterday's answers")
    )
    assert "6 + 5 = 11" in text_of(await world.bob.click(post, label="Yesterday's answers"))
    shown = await world.alice.click(post, label="Play")
    assert "message is about #36" in text_of(shown) and "Today #35 · 1 of 3" in text_of(shown)
    await world.play_day(world.alice, shown)
    await world.wait(20)
    assert "Yesterday's results\n🟩🟩🟩 **60** 🥇 alice" in text_of(world.channel.last_message)


async def test_a_reveal_that_would_answer_a_live_day_waits_for_its_end(world):
    await world.schedule(kind="make10", time="1:00", open_for="1h", days="mon")
    await world.schedule("queue", puzzle=days.puzzles_of(35)[1][1].shown())
    await world.wait(HOUR)
    world.clock.now = calendars.live_until(35) - HOUR
    for seconds, reveals in (0, 0), (HOUR - 1, 0), (1, 1):
        await world.wait(seconds)
        assert len(titled(world.channel, "Answers:")) == reveals


@pytest.mark.parametrize("is_posted", [True, False])
async def test_a_reminder_comes_at_ten_on_a_players_own_unsolved_evening(
    world, is_posted, monkeypatch
):
    sent = []

    async def send(_, user_id, message, nonce):
        sent.append((message.content.split("**")[1], world.clock.now))
        return 1

    monkeypatch.setattr("bot.chat.delivery.inboxes.Inboxes.send", send)
    shown = await world.today(world.alice, "Asia/Tokyo")
    if is_posted:
        await world.schedule(time="9:00", timezone="Los Angeles", days="mon-wed")
    await world.press(world.alice, await world.play_day(world.alice, shown), "Remind me")
    world.clock.now = instant("2027-01-04 10:00+09:00")
    for half_days in range(20):
        if half_days == 4:  # she gives up all of day 37, so nothing is left to remind her of
            shown = await world.today(world.alice)
            for label in (["Give up", "Give up", "Next puzzle"] * 3)[:-1]:
                await world.press(world.alice, shown, label, 0)
        await world.wait(12 * HOUR)
    numbers = [36, 42, 43, 44] if is_posted else [36, *range(38, 45)]  # for a week after playing
    assert sent == [(f"Today #{n}", calendars.ends_at(n, "Asia/Tokyo") - 2 * HOUR) for n in numbers]
    assert await world.rows("SELECT 1 FROM rounds WHERE schedule_id IS NULL") == []


async def test_the_puzzle_on_the_post_is_solved_only_for_one_who_has_finished_it(world):
    await world.daily("today")
    ask = partial(world.alice.slash, world.channel, "matchstick", equation="8-5=11")
    for options in {}, {"private": True}, {"hints": True}, {"check": "6+5=11"}:
        assert "yet to finish in Today" in text_of(await ask(**options))
    await world.solve(world.alice, await world.today(world.alice))
    assert "6 + 5 = 11" in text_of(await ask())


async def test_a_newcomer_who_has_seen_a_days_answers_cannot_move_west_to_it(world):
    await world.schedule(time="9:00", timezone="Tokyo")
    await world.wait(DAY)
    await world.alice.click(world.channel.last_message, label="Yesterday's answers")
    cover = await world.alice.click(world.channel.last_message, label="Play")
    chosen = await world.press(world.alice, cover, "My settings")
    await world.alice.select(chosen.response, ["America/Los_Angeles"])
    assert "Today #36" in text_of(await world.today(world.alice))


async def test_somebody_who_has_left_the_server_is_dropped_before_a_post_names_them(world):
    elsewhere, _ = await world.new_server()
    abroad = [elsewhere.guild.add_member(player.user) for player in (world.alice, world.bob)]
    post = await world.daily("today")
    for player in world.alice, world.bob:
        await player.click(post, label="Play")
    await world.bot.get_guild(world.guild.id).kick(discord.Object(world.alice.id))
    for _ in range(2):
        for player in abroad:
            await world.play_day(player, await world.today(player, channel=elsewhere))
        await world.wait(DAY)
        assert re.findall("alice|bob", text_of(world.channel.last_message)) == ["bob"]
    assert await table(world) == {"bob": 140, "alice": 60}


async def test_a_week_that_had_its_recap_early_counts_today_and_has_another(world):
    await world.answer(world.alice, await world.daily("make10", days="mon", open_for="2h"))
    await world.wait(3 * HOUR)
    await world.schedule(time="9:00")
    await world.play_day(world.bob, await world.today(world.bob))
    for seconds in 6 * HOUR, *[DAY] * 7:
        await world.wait(seconds)
    first, second = map(text_of, titled(world.channel, "The week's results"))
    assert "🥇 **alice** · 40" in first and "🥇 **bob** · 60" in second


@pytest.mark.parametrize("change", [("pause", {}), ("edit", {"kind": "24"})])
async def test_a_day_that_was_posted_counts_whatever_becomes_of_its_schedule(world, change):
    await world.daily("today")
    await world.schedule(change[0], **change[1])
    await world.play_day(world.alice, await world.today(world.alice))
    assert await table(world) == {"alice": 60}


async def test_a_schedule_that_is_added_again_keeps_its_channels_players(world):
    await world.daily("today")
    await world.play_day(world.alice, await world.today(world.alice))
    await world.schedule("remove", schedule="1")
    await world.schedule(time="0:30")
    await world.wait(DAY)
    assert "🥇 alice" in text_of(world.channel.last_message)


async def test_without_embed_links_on_a_later_edit_the_results_stay_as_text(world):
    await world.daily("today", thread=True)
    await world.play_day(world.alice, await world.today(world.alice))
    await world.wait(DAY)
    channel = world.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, embed_links=False)
    await world.today(world.bob)
    await world.wait(20)
    post = titled(world.channel, "Today #36 · Tue")[0]
    assert not post.embeds and "🥇 alice" in post.content and "1 has played" in post.content


async def fortnight(world, random, look=None):
    """Twelve players in three zones. It returns the points that each should have, day by day."""
    players = [world.guild.add_member(world.env.create_user(f"p{n}")) for n in range(12)]
    earned, agenda = Counter(), []
    for n in range(12):
        for number in range(42, 56):
            if number == 42 or random.random() < 0.85:
                at = calendars.ends_at(number - 1, ZONES[n % 3]) + random.randrange(6, 24) * HOUR
                agenda.append((at + 150 * n, number, n))
    agenda += [(instant("2027-01-11 09:00+00:00") + day * DAY, 0, 0) for day in range(16)]
    for at, number, n in sorted(agenda):
        await world.wait(max(at - world.clock.now, 0))
        if not number:
            continue
        player = players[n]
        if number == 42:
            cover = await player.slash(world.channel, "today")
            await player.select(
                (await world.press(player, cover, "My settings")).response, [ZONES[n % 3]]
            )
        shown = await world.today(player)
        for at, (_, puzzle) in enumerate(days.puzzles_of(number)):
            assert puzzle_on(shown.response) == puzzle
            hints, level = random.random() < 0.2, puzzle.grade().level
            for _ in range(hints):
                await world.press(player, shown, "Hint (−25%)", 2)
            if random.random() < 0.05 + 0.1 * level.rank:
                for _ in range(2):
                    await world.press(player, shown, "Give up")
            else:
                await world.solve(player, shown, 20)
                earned[player.name, number] += _POINTS[level] * (4 - hints) // 4
            if at < 2:
                await world.press(player, shown, "Next puzzle")
        if look:
            await look(player, number, shown)
    return earned


@pytest.mark.long
async def test_twelve_in_three_zones_play_a_fortnight_on_one_table(world):
    world.clock.now = instant("2027-01-10 12:00+00:00")
    await world.schedule(time="9:00", timezone="London")
    earned = await fortnight(world, Random(1))
    posts = titled(world.channel, "Press **Play**")
    assert [post.embeds[0].title.split()[1] for post in posts] == [f"#{n}" for n in range(42, 58)]
    for number, post in enumerate(posts[1:15], 42):
        card = re.findall(r"\*\*(\d+)\*\* \S+ (p.*)", text_of(post))
        told = {name: int(points) for points, names in card for name in names.split(", ")}
        assert {k: v for k, v in told.items() if v} == {
            p: v for (p, n), v in earned.items() if n == number
        }
    public = "\n".join(text_of(m) for m in world.channel.history() if not m.flags.ephemeral)
    for _, puzzle in (each for number in range(42, 56) for each in days.puzzles_of(number)[:2]):
        assert puzzle.answer_text(Words(), puzzle.ideas()[0]) not in public
    weeks = [Counter(), Counter()]
    for (name, number), points in earned.items():
        weeks[number >= 49][name] += points
    for week, recap in zip(weeks, titled(world.channel, "The week's results"), strict=True):
        name, points = re.search(r"🥇 \*\*(\w+)\*\* · (\d+) points", text_of(recap)).groups()
        assert week[name] == int(points) == max(week.values())
        assert "Longest streaks" in text_of(recap) and "Hardest day" in text_of(recap)
    assert (await table(world, "last-week")).items() <= weeks[1].items()
    exported = Counter()
    for row in csv.DictReader(io.StringIO(await world.export())):
        exported[row["name"]] += int(row["points"])
    totals = dict(await world.rows("SELECT name, points FROM members WHERE points > 0"))
    assert exported == totals == weeks[0] + weeks[1]
    missing = await world.press(world.admin, await world.schedule("list"), "Who has missed rounds")
    for name, solved in re.findall(r"\*\*(\w+)\*\* · solved (\d+) of 10", text_of(missing)):
        assert int(solved) == sum((name, number) in earned for number in range(46, 56))
    assert "of 10" in text_of(missing)


async def test_the_recap_and_the_role_wait_for_the_last_players_sunday(world, monkeypatch):
    crowned = []

    async def pass_on(client, database, server, last):
        crowned.append((await recaps.role_changes(database, server, last))[1])

    monkeypatch.setattr("bot.chat.servers.winners_role.pass_on", pass_on)
    world.clock.now = instant("2027-01-10 08:00+09:00")
    await world.today(world.bob, "America/Los_Angeles")
    await world.schedule(time="9:00", timezone="Tokyo")
    await servers.choose(world.database, world.guild.id, None, None, winner_role_id=1)
    await world.wait(HOUR)
    await world.solve(world.alice, await world.today(world.alice))
    await world.today(world.bob)
    await world.wait(instant("2027-01-10 23:00-08:00") - world.clock.now)
    shown = await world.today(world.bob)
    await world.wait(HOUR + 50 * MINUTE)
    await world.play_day(world.bob, shown)
    assert not titled(world.channel, "The week's results")
    await world.wait(10 * MINUTE)
    (recap,) = titled(world.channel, "The week's results")
    assert "🥇 **bob** · 240 points" in text_of(recap) and crowned == [{world.bob.id}]
