"""How a puzzle ends, and how those that were missed come back."""

import pytest

from bot.chat.calls.cooldown import Cooldown
from bot.drawing.files import still
from bot.game.rounds import dealing
from bot.game.runs.day_crowd import Crowd
from bot.i18n.words import Words
from bot.play.endings import theme_name
from bot.play.server_cache import ServerCache
from bot.puzzles import days
from bot.puzzles.fields import Fields
from bot.puzzles.lessons import answer_still, answers_sheet
from bot.puzzles.registry import PRESETS, puzzle_of
from tests.bot.chat.conftest import buttons, choices, puzzle_on, text_of, titled
from tests.bot.chat.runs.test_sprint import SKIP, started
from tests.bot.clock import DAY
from tests.bot.game.fakes import Game

say = Words()


def theme_of(puzzle):
    return f"**{theme_name(say, puzzle.theme().name)}**: {puzzle.theme_text(say, puzzle.theme())}"


async def picture_of(shown):
    return await shown.response.attachments[0].read()


async def practice(world, preset, code):
    """By way of a challenge that has closed."""
    post = await world.challenge(world.bob, puzzle_of(preset, code).as_text(say), open_for="1m")
    await world.wait(120)
    return await world.alice.click(post, label="Play it for fun")


@pytest.mark.parametrize("kind", PRESETS)
async def test_giving_up_draws_the_answer_names_the_theme_and_offers_one_like_it(world, kind):
    shown = await world.alice.slash(world.channel, "play", kind=kind, difficulty="hard")
    puzzle = puzzle_on(shown.response)
    await world.press(world.alice, shown, "Give up")
    assert theme_of(puzzle) in text_of(shown)
    assert await picture_of(shown) == puzzle.answer_picture(puzzle.ideas()[0]).data
    assert ("Show all" in buttons(shown)) == bool(puzzle.ideas()[1:])
    await world.press(world.alice, shown, "One like it")
    other = puzzle_on(shown.response)
    assert other.gist != puzzle.gist and "practice" in text_of(shown)
    if "I found no new puzzle" not in text_of(shown):
        assert (other.theme().name, other.grade().level) == (puzzle.theme().name, "hard")


async def test_one_like_it_keeps_to_theme_and_level_until_those_run_out(world):
    shown, met = await practice(world, "make10", "1,1,5,8=10;"), {"1,1,5,8=10;"}
    while "I found no new puzzle" not in text_of(shown):
        await world.press(world.alice, shown, "Give up")
        await world.press(world.alice, shown, "One like it")
        puzzle = puzzle_on(shown.response)
        assert puzzle.code not in met
        met.add(puzzle.code)
        assert puzzle.grade().level == "expert"
        assert (puzzle.theme().name == "fraction") == ("I found no" not in text_of(shown))
    assert len(met) == 30  # the deck's 29, and one more


async def test_a_theme_that_its_level_lacks_comes_from_the_nearest(world, monkeypatch):
    def deal_like(preset, theme, level, *others, deal=dealing.deal_like):
        return None if level == "easy" else deal(preset, theme, level, *others)

    deal_like.__qualname__, deal_like.__module__ = "deal_like", dealing.__name__
    monkeypatch.setattr(dealing, "deal_like", deal_like)
    shown = await practice(world, "make10", "1,2,3,4=10;")
    for label in "Give up", "One like it":
        await world.press(world.alice, shown, label)
    assert "from the nearest" in text_of(shown) and "Medium" in text_of(shown)
    assert puzzle_on(shown.response).theme().name == "sum"


async def test_a_solve_draws_the_players_own_answer_and_shows_what_they_missed(world):
    right = await world.solve(world.alice, await practice(world, "largest", "587;m1c4"))
    assert "Right! 997" in text_of(right) and "With a trick: **5811 (" in text_of(right)
    hand, own = puzzle_of("make10", "2,4,6,6=10;"), "(6-4)*2+6"
    right = await world.solve(world.alice, await practice(world, "make10", hand.code), typed=own)
    assert "||The simplest way: **2 + 6 + 6 − 4 = 10**||" in text_of(right)
    assert (
        theme_of(hand) in text_of(right) and await picture_of(right) == answer_still(hand, own).data
    )


async def test_an_open_daily_tells_nothing_that_could_still_earn_until_its_reveal(world):
    post, puzzle = await world.own_daily("9+8=10"), puzzle_of("matchstick", "9+8=10;m1c4")
    by_trick = await world.answer(world.alice, post, "9-8=1-0")
    assert "9 + 9" not in text_of(by_trick) and "becomes" not in text_of(by_trick)
    assert "One like it" not in buttons(by_trick) and by_trick.response.attachments
    plain = await world.answer(world.bob, post, "9+9=18")
    assert theme_of(puzzle) in text_of(plain) and "One like it" in buttons(plain)
    assert "trick" not in text_of(plain)
    await world.wait(DAY)
    (reveal,) = titled(world.channel, "Answers")
    assert theme_of(puzzle) in text_of(reveal)
    alike = await world.admin.click(reveal, label="One like it")
    assert alike.ephemeral and puzzle_on(alike.response).theme().name == puzzle.theme().name


async def test_each_of_todays_ends_in_full_and_can_be_looked_back_at_after_a_restart(world):
    alice, (first, second, third) = world.alice, (puzzle for _, puzzle in days.puzzles_of(35))
    shown = await world.today(alice)
    await world.give_up(alice, shown)
    assert theme_of(first) in text_of(shown)
    assert shown.response.attachments[0].filename.endswith(".gif")
    alike = await world.press(alice, shown, "One like it")
    assert "practice" in text_of(alike) and "Next puzzle" in buttons(shown)
    await world.press(alice, shown, "Next puzzle")
    await world.solve(alice, shown, typed=(own := second.ideas()[-1]))
    await world.play_day(alice, shown)
    assert theme_of(third) in text_of(shown) and len(choices(shown)) == 3
    await world.restart()
    missed, solved = [await alice.select(shown.response, [at]) for at in "01"]
    assert f"Your answer: **{second.answer_text(say, own)}**" in text_of(solved)
    assert await picture_of(solved) == answer_still(second, own).data
    assert "Try again" not in buttons(solved)
    assert puzzle_on((await world.press(alice, missed, "Try again")).response) == first


async def test_today_says_how_many_solved_each_once_ten_have_tried_it(world):
    players = [world.guild.add_member(world.env.create_user(f"p{n}")) for n in range(10)]
    for at, player in enumerate(players):
        shown = await world.today(player)
        await (world.give_up(player, shown) if at < 3 else world.solve(player, shown))
        assert ("70% of players solved it" in text_of(shown), "%" in text_of(shown)) == (
            at == 9,
        ) * 2
    assert text_of(await world.play_day(player, shown)).count("%") == 1


async def test_a_days_crowd_is_counted_on_every_database(database):
    game = Game(database)
    for player in 1, 2, 3:
        run = await game.solve_leg(await game.begin_day(player))
    await game.solve_leg(run)
    await game.begin_day(4)
    assert await ServerCache(database).crowds(run) == [(3, 3), (1, 1), (0, 0)]
    assert [Crowd(1_000, n).percent for n in (0, 1, 999, 1_000)] == [0, 1, 99, 100]


async def test_a_sprints_missed_puzzles_come_back_in_order_until_they_are_solved(world):
    alice, missed = world.alice, []
    shown = await started(world, alice, "mixed")
    for seconds in 1, 1, 180:
        missed.append(puzzle_on(shown.response))
        await world.press(alice, shown, SKIP, seconds)
        assert (theme_of(missed[0]) in text_of(shown)) == (seconds == 180)
    assert all(theme_of(puzzle) in text_of(shown) for puzzle in missed)
    again = await world.press(alice, shown, "Try these again")
    assert puzzle_on(again.response) == missed[0] and "2 more follow" in text_of(again)
    again = await world.solve(alice, again)
    assert "rating" not in text_of(again)
    for puzzle in missed[1:]:
        await world.press(alice, again, "Next")
        assert puzzle_on(again.response) == puzzle
        await world.press(alice, again, "Give up")
    await world.press(alice, again, "Next")
    assert "That was the last" in text_of(again) and "practice" in text_of(again)
    stats = await alice.slash(world.channel, "stats")
    again = await world.press(alice, stats, "Try missed puzzles again (2)")
    assert puzzle_on(again.response) == missed[1]


async def test_the_longest_sprint_of_skips_fits_its_message_in_each_kind(world):
    for kind in "variety", "triangles", "countdown":
        shown = await started(world, world.alice, kind)
        while SKIP in buttons(shown):
            world.bot.services.cooldown = Cooldown()
            await world.press(world.alice, shown, SKIP, 0)
        assert "Try these again" in buttons(shown) and len(choices(shown)) == 18


async def test_stats_names_the_theme_that_is_missed_most_and_spoils_no_open_daily(world):
    for code in "1,1,5,8=10;", "3,4,7,8=10;", "1,2,3,4=10;":
        await world.press(world.alice, await practice(world, "make10", code), "Give up")
    post = await world.own_daily("1 2 3 4")
    stats = await world.alice.slash(world.channel, "stats")
    assert "**A fraction on the way**, with 2 puzzles" in text_of(stats)
    assert "Try missed puzzles again (2)" in buttons(stats)
    alike = await world.press(world.alice, stats, "Practise that theme")
    assert puzzle_on(alike.response).theme().name == "fraction"
    await world.answer(world.bob, post, "1+2+3-4")
    assert "theme" not in text_of(await world.bob.slash(world.channel, "stats"))
    await world.wait(DAY)
    assert "**Add and subtract**" in text_of(await world.bob.slash(world.channel, "stats"))


async def test_sprints_in_a_row_repeat_no_puzzle(world):
    codes = []
    for _ in range(12):
        shown = await started(world, world.alice, "24")
        for seconds in 1, 1, 1, 180:
            codes.append(puzzle_on(shown.response).code)
            await world.press(world.alice, shown, SKIP, seconds)
    assert len(set(codes)) == 48


async def test_touch_stays_for_the_next_puzzle_until_the_player_types(world):
    alice = world.alice
    shown = await alice.slash(world.channel, "play", kind="make10")
    pad = await world.press(alice, shown, "Play by touch")
    for label in "Next", "One like it":
        assert await world.touch(alice, pad, puzzle_on(pad.response)) <= 6
        await world.press(alice, pad, label)
        assert "Undo" in buttons(pad)
    for label in "Give up", "Next":
        await world.press(alice, pad, label)
    typed = await world.answer(alice, pad.response, label="Type")
    await world.press(alice, typed, "Next")
    assert "Play by touch" in buttons(typed)

    day = await world.today(alice)
    await world.press(alice, day, "Play by touch")
    await world.give_up(alice, day)
    await world.press(alice, day, "Next puzzle")
    assert "Undo" in buttons(day)


async def test_a_double_tap_on_the_winning_key_and_the_next_sprint_keep_the_keypad(world):
    shown = await started(world, world.alice)
    await world.press(world.alice, shown, "Play by touch")
    other = await world.alice.slash(world.channel, "sprint")
    await world.press(world.alice, other, "Play by touch")
    await world.touch(world.alice, shown, puzzle_on(shown.response))
    key = next(key for key in buttons(other).values() if not key["disabled"])
    await world.alice.click(other.response, custom_id=key["custom_id"])
    assert "1 solved" in text_of(other) and "Undo" in buttons(other)
    await world.press(world.alice, shown, SKIP, 180)
    assert "Undo" in buttons(await world.press(world.alice, shown, "Try these again"))
    cover = await world.press(world.alice, shown, "Sprint again")
    assert "Undo" in buttons(await world.press(world.alice, cover, "Start"))


async def test_a_figure_that_was_solved_another_way_is_drawn_beside_the_first(world):
    shown = await practice(
        world, "squares", (puzzle := PRESETS["squares"].read("zigzag move 2 make 4", Fields())).code
    )
    first, *_, own = puzzle.ideas()
    right = await world.solve(world.alice, shown, typed=own)
    assert "A is yours" in text_of(right) and "||" not in text_of(right)
    assert await picture_of(right) == still(answers_sheet, [(puzzle, own), (puzzle, first)]).data
