"""Figures in Discord: numbers only when they are needed, and pictures for answers."""

import re
from unittest.mock import Mock

import pytest

from bot.drawing.files import still
from bot.drawing.lettering import lettering
from bot.i18n.words import LANGUAGES, Words
from bot.puzzles.fields import Fields
from bot.puzzles.reader import read_any
from bot.puzzles.shapes import pictures, text
from solver.shapes.gallery import GALLERY
from tests.bot.chat.conftest import buttons, choices, puzzle_on, text_of, titled
from tests.bot.clock import DAY


async def picture_of(shown):
    return await getattr(shown, "response", shown).attachments[0].read()


def numbers_in(scene):
    """Those that are written on it."""
    shapes = {
        tuple(s.points for s in lettering(str(n), 0, 0, 1, "").strokes): n for n in range(200)
    }
    drawn = (tuple(stroke.points for stroke in graphic.strokes) for graphic in scene.graphics)
    return [shapes[each] for each in drawn if each in shapes]


def test_numbers_appear_only_where_they_are_needed():
    puzzle = read_any("hexagon move 4 make 3", Fields())
    sticks, places = list(range(1, 13)), list(range(13, 51))
    assert numbers_in(puzzle.scene()) == numbers_in(puzzle.answer_scene(puzzle.ideas()[0])) == []
    assert numbers_in(puzzle.numbered_scene()) == sticks + places
    assert numbers_in(pictures.touch_scene(puzzle.figure, "", ())) == sticks
    assert numbers_in(pictures.touch_scene(puzzle.figure, "00", ())) == places
    hints = puzzle.hints(("", ""), "").shown
    named = re.findall(r"\d+", puzzle.hint_text(Words(), hints[1]))
    assert numbers_in(pictures.marked_scene(puzzle.figure, hints[1].details["edges"])) == list(
        map(int, named)
    )


async def test_the_same_answer_from_two_players_is_drawn_once(world, monkeypatch):
    post = await world.own_daily(".^v^/^v^ remove 3 make 4")
    drawn = Mock(wraps=pictures.answer_scene)
    monkeypatch.setattr(pictures, "answer_scene", drawn)
    verdicts = [await world.answer(player, post) for player in (world.alice, world.bob)]
    assert await picture_of(verdicts[0]) == await picture_of(verdicts[1])
    assert drawn.call_count == 1


async def test_a_post_is_clean_and_answer_shows_the_numbers_and_a_verdict_the_shapes(world):
    post, alice = await world.own_daily(".^v^/^v^ remove 3 make 4"), world.alice
    puzzle = puzzle_on(post)
    assert "A figure of 13 sticks" in text_of(post) and "^" not in text_of(post)
    assert await picture_of(post) == still(puzzle.scene).data
    numbered = await alice.click(post, label="Answer")
    assert numbered.ephemeral and await picture_of(numbered) == still(puzzle.numbered_scene).data
    wrong = await world.answer(alice, numbered.response, "1 2 4", "Type the numbers")
    assert await picture_of(wrong) == still(puzzle.answer_scene, "1 2 4").data
    again = await alice.click(wrong.response, label="Try again")
    assert "'1 2 4'" in str((await alice.click(again.response, label="Type the numbers")).modal)
    right = await world.answer(alice, post)
    assert text_of(right).startswith("### Right! That leaves 4 triangles of side 1.")
    assert await picture_of(right) == still(puzzle.answer_scene, puzzle.ideas()[0]).data
    assert (await world.hint(world.bob, post)).response.attachments
    await world.wait(DAY)
    reveal = text_of(titled(world.channel, "Answers:")[0])
    assert "A · **4 triangles of side 1** · found by 1" in reveal
    assert "→" not in reveal and "B · " not in reveal


@pytest.mark.parametrize(
    "typed", ["#.../..../..../...# add 4 make 3", "hexagon move 4 make 3", "4x4 leave no squares"]
)
async def test_any_figure_that_is_set_can_be_answered_by_touch(world, typed):
    post = await world.challenge(world.bob, typed)
    pad = await world.alice.click(post, label="Play by touch")
    for number in map(int, re.findall(r"\d+", puzzle_on(post).ideas()[-1])):
        while str(number) not in (keys := buttons(pad)):
            spans = {key: list(map(int, key.split("–"))) for key in keys if "–" in key}
            (tab,) = (key for key, (low, high) in spans.items() if low <= number <= high)
            await world.press(world.alice, pad, tab)
        await world.press(world.alice, pad, str(number))
    assert text_of(pad).startswith("### Right!")


async def test_one_with_too_many_moves_for_a_keypad_is_typed(world):
    post = await world.challenge(world.bob, "6x6 leave none")
    assert "Remove 19 sticks" in text_of(post) and "Play by touch" not in str(post.components)
    assert "Right!" in text_of(await world.answer(world.alice, post))


async def test_a_run_shows_the_numbers_in_its_own_message(world):
    shown = await world.alice.slash(world.channel, "sprint", kind="triangles")
    await world.press(world.alice, shown, "Start")
    first = puzzle_on(shown.response)
    await world.press(world.alice, shown, "Answer")
    assert await picture_of(shown) == still(first.numbered_scene).data
    await world.answer(world.alice, shown.response, None, "Type the numbers")
    assert await picture_of(shown) == still(puzzle_on(shown.response).scene).data
    for seconds in 1, 1, 180:
        await world.press(world.alice, shown, "Skip (−10 s)", seconds)
    assert re.findall(r"^(\w) · ", text_of(shown), re.M) == ["A", "B", "C"]


async def test_the_books_answer_is_first_and_the_rest_are_a_sheet(world):
    result = await world.alice.slash(world.channel, "squares", board="3x3 remove 4 make 5")
    assert text_of(result).startswith("### Remove these 4 sticks\nThat leaves 5 squares of 1×1.")
    await world.press(world.alice, result, "See all 23")
    await world.press(world.alice, result, "1/2 ▶")
    assert text_of(result).startswith("### Ways 13 to 23 of 23")
    await world.alice.select(result.response, [choices(result)[1]["value"]])
    assert "14/23 ▶" in buttons(result)


async def test_the_fewest_removals_are_found_and_a_cut_list_says_so(world):
    result = await world.alice.slash(world.channel, "triangles", board="triangle 4", make=0)
    assert text_of(result).startswith("### Remove these 10 sticks")
    assert "No fewer sticks will do" in text_of(result) and "there may be more" in text_of(result)


@pytest.mark.parametrize(
    ("daily", "asked"),
    [
        ("3x3 remove 6 make 0", "3x3 leave no squares"),
        ("hexagon move 4 make 3", "hexagon move 1 make 3"),
        ("hexagon remove 3 make 3", "hexagon make 3"),
    ],
)
async def test_neither_the_fewest_the_least_change_nor_an_assumed_task_spoils_a_round(
    world, daily, asked
):
    await world.own_daily(daily)
    assert "won't spoil" in text_of(await world.alice.slash(world.channel, "squares", board=asked))


async def test_the_board_suggests_the_named_figures(world):
    offered = await world.alice.autocomplete(world.channel, "triangles", "board", "TRI")
    assert [choice["value"] for choice in offered] == [*(f"triangle {n}" for n in "234"), "strip"]
    picked = await world.alice.slash(world.channel, "triangles", board="strip")
    assert "Strip (move 2 sticks, 4 triangles)" in text_of(picked)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_suggestions_label_reads_as_its_figure(language):
    for named in (named for figures in GALLERY.values() for named in figures):
        label = text.name(Words(language), named.name)
        puzzle = read_any(label, Fields(make="1"))
        assert puzzle.title(Words(language)) == label
