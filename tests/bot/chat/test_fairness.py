"""Nobody gets points unfairly, or loses them."""

import csv
import io

import pytest

from bot.game.records import forget
from bot.game.rounds.dealing import Seen, deal
from bot.game.rounds.races import GAP_SECONDS, LOBBY_SECONDS
from bot.game.servers import servers
from solver import Level
from tests.bot.chat.conftest import buttons, choices, hidden_channel, text_of, titled
from tests.bot.clock import DAY, HOUR, MONDAY


async def table(world, period):
    return text_of(await world.admin.slash(world.channel, "leaderboard", period=period))


async def exported_points(world):
    totals = {}
    for row in csv.DictReader(io.StringIO(await world.export())):
        totals[row["name"]] = totals.get(row["name"], 0) + int(row["points"])
    return totals


async def test_forgetting_keeps_an_open_rounds_hints_and_misses_and_only_until_it_closes(world):
    post = await world.own_daily("1158")
    for count in 1, 2, 3:
        assert f"Hint {count} of 3" in text_of(await world.hint(world.alice, post))
    await world.answer(world.alice, post, "1+1+5+8")
    await world.answer(world.bob, post)
    for player in world.alice, world.alice, world.bob:
        await world.forget(player)
    await world.scheduler.maintain()
    (kept,) = await world.rows("SELECT * FROM remnants")
    assert str(world.alice.id) not in str(kept)
    solved = await world.answer(world.alice, post)
    assert "+20 points" in text_of(solved)
    assert "💡💡💡❌🟩" in text_of(await world.alice.click(solved.response, label="Share"))
    assert "+80 points" in text_of(await world.answer(world.bob, post))
    await world.wait(DAY)
    await world.scheduler.maintain()
    assert await world.rows("SELECT * FROM remnants") == []


@pytest.mark.parametrize("when", ["queued", "open"])
async def test_a_forgotten_author_still_cannot_score_their_own_puzzle(world, when):
    await world.schedule(kind="make10", time="1:00")
    await world.schedule("queue", puzzle="1158", author=world.bob)
    await world.wait(HOUR * (when == "open"))
    await world.forget(world.bob)
    await world.scheduler.maintain()
    await world.wait(HOUR)
    (post,) = titled(world.channel, "1 1 5 8")
    refused = text_of(await world.answer(world.bob, post))
    assert "your own puzzle" in refused and "earns you" not in refused
    assert "+80 points" in text_of(await world.answer(world.alice, post))


async def test_the_posts_hint_gives_the_next_and_a_double_press_costs_once(world):
    post = await world.own_daily("1158")
    await world.hint(world.alice, post)
    assert "Hint 1 of 3" in text_of(await world.alice.click(post, label="Hint (−25%)"))
    second = await world.hint(world.alice, post)
    assert "Hint 2 of 3" in text_of(second)
    assert "+40 points" in text_of(await world.answer(world.alice, post))
    free = await world.hint(world.alice, post)
    assert text_of(free).count("||") == 6 and "quarter" not in text_of(free)
    await world.hint(world.alice, second.response)
    assert "Hint 3 of 3" in text_of(second) and "quarter" not in text_of(second)
    assert "Hint" in buttons(await world.alice.click(post, label="Play by touch"))
    assert "alice · 40 points" in await table(world, "week")


async def test_a_practice_hint_speaks_of_the_rating(world):
    game = await world.alice.slash(world.channel, "play", kind="make10")
    hint = await world.hint(world.alice, game.response)
    assert "your rating" in text_of(hint) and "earn" not in text_of(hint)
    assert "Hint" in buttons(hint)


async def test_a_coming_daily_follows_from_nothing_that_a_player_can_know(world):
    theirs, spy = await world.new_server()
    await world.schedule(kind="matchstick", time="1:00")
    for _ in "preview", "post-now":
        await spy.slash(theirs, "schedule add", kind="matchstick", time="1:00")
    await world.wait(0)
    await spy.slash(theirs, "schedule preview", schedule="1")
    await spy.slash(theirs, "schedule post-now", schedule="2")
    await world.wait(HOUR)
    daily = (await world.round_of(world.channel.last_message)).puzzle
    known = [
        code for (code,) in await world.rows("SELECT puzzle FROM rounds WHERE schedule_id > 1")
    ]
    known.append(deal("matchstick", Level.MEDIUM, MONDAY + HOUR, 4, Seen()).puzzle)
    assert len(known) == 3 and daily not in known


@pytest.mark.parametrize("second", [None, "joins", "answers", "is too slow"])
async def test_a_race_is_unrated_and_counts_only_with_a_second_player(world, second):
    lobby = await world.alice.slash(world.channel, "race", puzzles=2)
    assert "once a second player" in text_of(lobby)
    if second == "joins":
        await world.bob.click(lobby.response, label="Join")
        assert "once a second player" not in text_of(lobby)
    await world.wait(LOBBY_SECONDS)
    verdict = text_of(await world.answer(world.alice, first := world.channel.last_message))
    assert ("+20 points" if second == "joins" else "once a second player") in verdict
    too_late = await world.admin.click(first, label="Answer")
    if second == "is too slow":
        await world.answer(world.bob, first)
    await world.wait(GAP_SECONDS)
    if second == "answers":
        await world.answer(world.bob, world.channel.last_message, "1+1")
        await world.answer(world.bob, world.channel.last_message)
    await world.answer(world.alice, world.channel.last_message)
    await world.wait(GAP_SECONDS)
    await world.wait(GAP_SECONDS)
    podium = world.channel.last_message
    await world.admin.submit_modal(too_late, {"answer": "1+1"})  # which changes nothing
    points = {None: 0, "answers": 20}.get(second, 40)
    assert ("does not count" in text_of(podium)) == (not second)
    assert (f"alice · {points} points" if second else "No points") in await table(world, "races")
    assert (await exported_points(world))["alice"] == points
    assert "not finished a puzzle" in text_of(await world.alice.slash(world.channel, "stats"))


@pytest.mark.parametrize(
    ("days", "hints", "credit"), [(6, 0, 80), (6, 1, 60), (3, 0, 40), (0, 0, 0)]
)
async def test_an_author_gets_the_share_that_they_average_in_the_weeks_other_rounds(
    world, days, hints, credit
):
    await world.schedule(kind="make10", time="1:00", difficulty="easy")
    await world.schedule("queue", puzzle="1158", author=world.bob)
    for day in range(7):
        await world.wait(DAY if day else HOUR)
        post = titled(world.channel, "Closing time")[-1]
        await world.answer(world.alice, post)
        if 1 <= day <= days:
            for _ in range(hints):
                await world.hint(world.bob, post)
            await world.answer(world.bob, post)
    stats = text_of(await world.bob.slash(world.channel, "stats")).splitlines()[:2]
    await world.wait(DAY)
    await world.wait(DAY)
    total = days * (20 - 5 * hints) + credit
    (recap,) = titled(world.channel, "The week's results")
    assert ("🥇 **bob**" in text_of(recap)) == (credit == 80)
    line = f"bob · {total} points · {days} solved"
    assert [line in await table(world, p) for p in ("last-week", "all")] == [bool(total)] * 2
    assert (await exported_points(world)).get("bob", 0) == total
    assert text_of(await world.bob.slash(world.channel, "stats")).splitlines()[:2] == stats


def recapped_points(world):
    return [
        int(text_of(recap).partition("**alice** · ")[2].partition(" ")[0] or 0)
        for recap in titled(world.channel, "The week's results")
    ]


@pytest.mark.parametrize("by", ["post-now", "edit"])
async def test_a_round_that_opens_after_its_weeks_recap_counts_in_the_next(world, by):
    post = await world.daily("make10", difficulty="easy", days="mon", open_for="2h")
    await world.answer(world.alice, post)
    await world.wait(DAY)
    assert recapped_points(world) == [20] and "alice · 20 " in await table(world, "week")
    await (world.schedule("post-now") if by == "post-now" else world.schedule("edit", days="wed"))
    await world.wait(1 if by == "post-now" else DAY)
    await world.hint(world.alice, post := titled(world.channel, "Closing time")[-1])
    await world.answer(world.alice, post)
    assert "alice · 15 " in await table(world, "week")
    assert "alice · 20 " in await table(world, "last-week")
    await world.wait(3 * DAY)
    assert recapped_points(world) == [20]
    for _ in range(8):
        await world.wait(DAY)
    assert recapped_points(world)[:2] == [20, 15]


@pytest.mark.parametrize(
    "zones",
    [("Pacific/Honolulu", "Pacific/Kiritimati"), ("Pacific/Kiritimati", "Pacific/Honolulu")],
)
async def test_across_the_date_line_each_solve_is_in_one_recap(world, zones):
    await world.wait(4 * DAY)
    await world.schedule(kind="make10", time="12:00", timezone=zones[0], difficulty="easy")
    told = 0
    for half_day in range(24):
        await world.wait(DAY // 2)
        if len(recapped_points(world)) == 1 and zones:
            await world.schedule("edit", timezone=zones[1])
            zones = ()
        for post in titled(world.channel, "Closing time") if half_day < 12 else ():
            told += 20 * ("+20 points" in text_of(await world.answer(world.alice, post)))
    assert (len(recapped_points(world)), sum(recapped_points(world))) == (2, told)


async def test_a_winner_who_is_forgotten_while_roles_are_given_does_not_keep_it(world, monkeypatch):
    role = world.guild.create_role("champion")
    await world.env.settle()
    await servers.choose(world.database, world.guild.id, None, None, winner_role_id=role.id)
    post = await world.daily("make10", days="mon", open_for="1h")
    players = world.alice, world.bob, world.admin
    for player in players:
        await world.answer(player, post)
    add_role, forgotten = world.bot.http.add_role, []

    async def slowly(server_id, user_id, role_id):
        if not forgotten:  # the one on its way, and one that is yet to come
            forgotten.extend([user_id, next(p.id for p in players if p.id != user_id)])
            for each in forgotten:
                await forget.forget(world.database, each, world.clock())
        await add_role(server_id, user_id, role_id)

    monkeypatch.setattr(world.bot.http, "add_role", slowly)
    await world.wait(DAY)
    guild = world.bot.get_guild(world.guild.id)
    holders = {p.id for p in players if (await guild.fetch_member(p.id)).get_role(role.id)}
    assert holders == {p.id for p in players} - set(forgotten) and len(holders) == 1


async def test_a_lobby_does_not_name_a_forgotten_starter(world):
    lobby = await world.alice.slash(world.channel, "race")
    await world.forget(world.alice)
    await world.bob.click(lobby.response, label="Join")
    assert text_of(lobby).startswith("### A race is about to start") and "<@" not in text_of(lobby)


async def play_a_week(world, *, skipped):
    """Alice and Bob solve each day's round, but Bob not on the day that is skipped."""
    for day in range(7):
        await world.wait(DAY if day else HOUR)
        post = titled(world.channel, "Closing time")[-1]
        for player in [world.alice, world.bob][: 2 - (day == skipped)]:
            await world.answer(player, post)
    await world.wait(DAY)


async def test_rounds_that_are_hidden_from_an_author_do_not_lower_their_credit(world):
    hidden = await hidden_channel(world, world.guild.roles["admins"])
    for channel in world.channel, hidden:
        await world.schedule(kind="make10", time="1:00", difficulty="easy", channel=channel)
    await world.schedule("queue", puzzle="1158", author=world.bob, schedule="1")
    await play_a_week(world, skipped=0)
    assert await exported_points(world) == {"alice": 200, "bob": 200}


async def test_a_weekly_schedules_author_is_credited_by_the_weeks_before(world):
    await world.schedule(kind="make10", time="1:00", difficulty="easy", days="mon", open_for="2h")
    await world.wait(HOUR)
    await world.hint(world.bob, post := world.channel.last_message)
    await world.answer(world.bob, post)
    await world.schedule("queue", puzzle="1158", author=world.bob)
    for wait in DAY, 6 * DAY, DAY:
        await world.wait(wait)
    assert await exported_points(world) == {"bob": 15 + 60}


async def test_a_puzzle_that_was_cut_short_before_anybody_solved_it_earns_its_author_nothing(world):
    await world.schedule(kind="make10", time="1:00", difficulty="easy", days="mon-wed")
    await world.schedule("queue", puzzle="1158", author=world.bob)
    await world.wait(HOUR)
    await world.schedule("post-now")
    for wait in 1, 2 * DAY:
        await world.wait(wait)
        await world.answer(world.bob, titled(world.channel, "Closing time")[-1])
    await world.wait(5 * DAY)
    assert titled(world.channel, "The week's results")
    assert await exported_points(world) == {"bob": 40}


async def test_a_forgotten_challenger_may_play_the_same_puzzle_as_a_daily(world):
    challenge = await world.challenge(world.alice, "1158")
    await world.hint(world.bob, challenge)
    for player in world.alice, world.bob:
        await world.forget(player)
    assert len(await world.rows("SELECT * FROM remnants")) == 1
    assert "+80 points" in text_of(await world.answer(world.alice, await world.own_daily("1158")))


async def test_daily_shows_what_the_round_is_still_worth_to_its_reader(world):
    post = await world.own_daily("1158")
    for worth, label in (60, "Hint (−25%)"), (40, "Hint (−25%)"), (20, "Hint"):
        await world.hint(world.alice, post)
        shown = await world.alice.slash(world.channel, "daily")
        assert f"{worth} points" in text_of(shown) and label in buttons(shown)


async def test_a_challenges_opponent_is_asked_whether_their_answer_is_for_it_or_the_daily(world):
    await world.own_daily("1158")
    await world.challenge(world.alice, "3 3 8 8 = 24", opponent=world.bob)
    asked = await world.bob.slash(world.channel, "answer", answer="8/(3-8/3)")
    assert len(choices(asked)) == 2 and await world.rows("SELECT * FROM plays") == []


async def test_one_answer_is_one_try_and_one_that_the_rules_never_take_is_none(world):
    post = await world.own_daily("6+4=4")
    for typed in "6+4≠4", "6+4=4", "6+4>4":
        assert "does not count as a try" in text_of(await world.answer(world.alice, post, typed))
    for typed in "5+4=4", "5 + 4 = 4", "9+4=4":
        assert "does not count" not in text_of(await world.answer(world.alice, post, typed))
    assert await world.rows("SELECT tries FROM plays") == [(2,)]


async def test_a_keypad_keeps_its_hints_and_drops_an_undo_that_is_obeyed(world):
    pad = await world.alice.click(await world.own_daily("1158"), label="Play by touch")
    for label in "5", "+", "8", "Hint (−25%)":
        await world.press(world.alice, pad, label)
    assert "💡 Undo your last step" in text_of(pad) and "Hint 1 of 3" in text_of(pad)
    await world.press(world.alice, pad, "Undo")
    assert "Undo your" not in text_of(pad) and "💡 The last step uses ÷." in text_of(pad)
    assert await world.rows("SELECT hints FROM plays") == [(1,)]
