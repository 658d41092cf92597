import io
import math
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops

from bot.drawing import raster
from bot.drawing.files import moving
from bot.drawing.svg import svg
from bot.puzzles.matchstick.crib import crib_scene
from bot.puzzles.matchstick.layout import Layout
from bot.puzzles.matchstick.pictures import (
    LABEL,
    animation,
    label_points,
    puzzle_scene,
    solution_scene,
)
from solver import sticks
from solver.sticks.answers import Place
from solver.sticks.board import Board

LONGEST = sticks.Puzzle("98+89+68+88+86+80+88=588", 4)


@pytest.mark.parametrize("equation", ["0123+456=789", "8*1/7=6-2"])
def test_the_picture_has_wood_just_where_the_board_has_sticks(equation):
    puzzle = sticks.Puzzle(equation)
    layout = Layout(puzzle)
    image = raster.paint(puzzle_scene(puzzle), 1)
    for cell, symbol in enumerate(equation):
        for spot in (sticks.Spot(cell, slot) for slot in "abcdefg" if symbol in "023456789"):
            x, y, _ = layout.pose(spot)
            assert (image.getpixel((x, y))[0] > 180) == (spot in Board(puzzle).sticks)


def test_the_longest_board_wraps_and_its_png_is_small():
    data = raster.png(puzzle_scene(LONGEST))
    assert len(data) < 60_000
    assert Image.open(io.BytesIO(data)).width < 1100


def test_the_animation_goes_from_the_puzzle_to_the_solution_in_under_a_megabyte():
    answer = sticks.solve(LONGEST, limit=1).solutions[0]
    data = moving(animation, LONGEST, answer).data
    assert len(data) < 1_000_000
    gif = Image.open(io.BytesIO(data))
    assert gif.n_frames > 40
    for frame, scene in (
        (0, animation(LONGEST, answer)[0][0]),
        (gif.n_frames - 1, solution_scene(LONGEST, answer)),
    ):
        gif.seek(frame)
        difference = ImageChops.difference(gif.convert("RGB"), raster.paint(scene, raster.GIF_ZOOM))
        assert difference.convert("L").getextrema()[1] < 40


@pytest.mark.parametrize(
    "code",
    [
        "8+9=4;m3o4",
        "1+1=8;m1o4",
        "3-0=5;a2o4",
        "13+2=5;r2o4",
        "1+1=1;m2o4",
        "5+5+5=550;a1o4",
        "IV=III+I;m2o4",
        "508;m2o4",
    ],
)
def test_every_trick_can_be_drawn_with_a_ghost_or_a_mark_for_each_stick(code):
    puzzle = sticks.Puzzle.from_code(code)
    for answer in sticks.solve(puzzle).solutions:
        picture = svg(solution_scene(puzzle, answer), "")
        assert picture.count("data-from") == puzzle.laid
        assert picture.count('class="arrow"') == min(puzzle.taken, puzzle.laid)


def test_the_crib_follows_the_shape_of_the_seven():
    assert raster.png(crib_scene(3)) != raster.png(crib_scene(4))


def test_alt_text_stays_text():
    assert "<script>" not in svg(puzzle_scene(sticks.Puzzle("1=1")), '"><script>')


def test_a_one_stands_as_close_to_the_digit_before_it_as_to_the_next():
    layout = Layout(sticks.Puzzle("514"))
    five, one, four = (layout.pose(sticks.Spot(*at)).x for at in [(0, "c"), (1, "c"), (2, "f")])
    assert abs((one - five) - (four - one)) <= 2


def test_a_turned_answer_ends_its_animation_upside_down():
    puzzle = sticks.Puzzle("508", 2, rules="open")
    answer = sticks.solve(puzzle).solutions[0]
    last, upright = animation(puzzle, answer)[-1][0], solution_scene(puzzle, answer)
    assert [f.angle for f in last.graphics] == [f.angle + 180 for f in upright.graphics]


@pytest.mark.parametrize(
    ("equation", "ending"),
    [("1234567890", ""), ("1234567890+1=2", ""), ("12345+678=9", "123454678=9")],
)
def test_no_number_is_split_over_rows(equation, ending):
    layout, reads = Layout(sticks.Puzzle(equation), (), ending), ending or equation
    rows = [layout.middle(Place(cell))[1] for cell in range(len(equation))]
    assert all(rows[at] == rows[at - 1] for at in range(1, len(rows)) if reads[at].isdigit())


@pytest.mark.parametrize("equation", ["8-1+7=6*2/3", "VI-L+I=X"])
def test_no_two_labels_of_a_symbol_overlap(equation):
    board = Board(sticks.Puzzle(equation, 6))
    for offered, place in product((board.sticks, board.vacancies), board.places):
        spots = [spot for spot in offered if spot.place == place]
        points = label_points(Layout(board.puzzle, spots), spots)
        assert all(math.dist(a, b) > LABEL for a, b in combinations(points, 2)), place
