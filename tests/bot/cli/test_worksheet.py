import ast
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from operator import add, mul, sub, truediv

import pytest
from PIL import ImageOps

from bot.i18n.words import Words
from bot.puzzles.registry import KINDS
from bot.puzzles.worksheets import Worksheet
from solver import sticks
from tests.bot import printed
from tests.standin.process import ROOT


@pytest.fixture
def sheet(tenstick, tmp_path):
    def make(kind, *options):
        file = tmp_path / "sheet.pdf"
        assert tenstick("worksheet", kind, file, *options).status == 0
        return file.read_bytes()

    return make


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_climbs_on_one_page_in_black_and_white_with_its_key_on_another(sheet, kind):
    data = sheet(kind, "--difficulty", "climbing", "--seed", 1)
    puzzles, key, *_ = printed.texts(data)
    levels = re.findall(r"\d\. (Easy|Medium|Hard|Expert)", puzzles)
    assert levels == [level for level in ("Easy", "Medium", "Hard", "Expert") for _ in "12"]
    assert "answers" in key and "answers" not in puzzles and "Seed 1" in puzzles
    assert "■" not in puzzles + key and b"FontFile" not in data and len(data) < 60_000
    for page in printed.images(data):
        assert {colour for _, colour in page.getcolors()} == {(0, 0, 0), (255, 255, 255)}
        left, top, right, bottom = ImageOps.invert(page).getbbox()
        # As wide as A4 and as tall as Letter, with a centimetre clear all round.
        assert page.size == (596, 792) and min(left, top, 596 - right, 792 - bottom) > 28


def test_the_key_holds_right_answers_to_the_puzzles_in_their_order(sheet, tenstick):
    *_, key = printed.texts(sheet("24", "--count", 12, "--difficulty", "hard", "--seed", 7))
    entries = re.findall(r"(\d+)\. (.+?) = 24", key)
    assert [int(number) for number, _ in entries] == list(range(1, 13))
    hands = [puzzle.shown() for _, puzzle in Worksheet("24", "hard", 12, 7).deal()]
    assert len(set(hands)) == 12
    for hand, (_, way) in zip(hands, entries, strict=True):
        assert tenstick("check", "24", hand, way).status == 0


def test_a_long_sheet_goes_on_to_more_pages_and_its_key_still_starts_one(sheet):
    pages = printed.texts(sheet("ticket", "--count", 20))
    assert ["answers" in page for page in pages] == [False] * 3 + [True] * 2


def test_the_same_seed_gives_the_same_file_in_any_process(sheet, tmp_path):
    options = "--count", "9", "--seed", "12"
    command = [sys.executable, "-m", "bot.cli", "worksheet", "variety", tmp_path / "b.pdf"]
    subprocess.run(
        [*command, *options], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "5"}, check=True
    )
    assert (tmp_path / "b.pdf").read_bytes() == sheet("variety", *options)
    assert printed.images(sheet("24", "--seed", 1)) != printed.images(sheet("24", "--seed", 2))


def test_the_seed_that_it_names_gives_the_sheet_again(sheet, tenstick, tmp_path):
    said = tenstick("worksheet", "mixed", file := tmp_path / "first.PDF").out
    assert sheet("mixed", "--seed", re.search(r"--seed (\d+)", said)[1]) == file.read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.png", [], "end in .pdf"),
        ("a.pdf", ["--count", 41], "1 to 40"),
        ("a.pdf", ["--seed", -1], "no minus sign"),
        ("nowhere/a.pdf", [], "Cannot write"),
        ("a.pdf", ["--operations=*", "--difficulty=climbing", "--count", 40], "Ask for fewer"),
    ],
)
def test_a_sheet_that_cannot_be_made_says_why(tenstick, tmp_path, name, options, cause):
    run = tenstick("worksheet", "24", tmp_path / name, *options)
    assert (run.status, cause in run.err, list(tmp_path.glob("a.*"))) == (2, True, [])


def steps_of(sum):
    """What each step of a written sum comes to."""
    tree = ast.parse(sum.translate(str.maketrans("–×÷", "-*/")), mode="eval").body
    signs = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}
    steps = []

    def value(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value)
        steps.append(signs[type(node.op)](value(node.left), value(node.right)))
        return steps[-1]

    value(tree)
    return steps


def sums_in(data, target):
    key = " ".join(page for page in printed.texts(data) if "answers" in page)
    return re.findall(rf"([(\d][-–+×÷()\d ]*?) = {target}\b", re.sub(r"\d+\. ", "|", key))


def test_a_teacher_sets_the_target_the_operations_and_whole_steps(sheet):
    data = sheet("make10", "--target", 20, "--operations=-+", "--whole", "--seed", 3)
    puzzles, _ = printed.texts(data)
    assert puzzles.startswith("Make 20") and puzzles.count("Make 20 with only + –") == 8
    assert "Target 20 · Only + – · Every step is a whole number, 0 or more · Seed 3" in puzzles
    assert len(sums := sums_in(data, 20)) >= 8 and not set("".join(sums)) & set("×÷")
    assert all(min(steps) >= 0 and steps[-1] == 20 for steps in map(steps_of, sums))


@pytest.mark.parametrize(("kind", "target"), [("ticket", 10), ("make10", 10), ("24", 24)])
def test_an_easy_sheet_has_no_step_below_zero(sheet, kind, target):
    for seed in range(3):
        sums = sums_in(sheet(kind, "--difficulty", "easy", "--count", 40, "--seed", seed), target)
        assert len(sums) >= 40 and [sum for sum in sums if min(steps_of(sum)) < 0] == []


@pytest.mark.parametrize("kind", ["matchstick", "roman"])
def test_nor_has_an_easy_equation(kind):
    ideas = [idea for _, p in Worksheet(kind, "easy", 40, 1).deal() for idea in p.ideas()]
    assert all(re.fullmatch(r"\w+[-+]\w+=\w+|\w+=\w+[-+]\w+", idea) for idea in ideas)


def test_a_climb_under_strict_rules_goes_as_far_as_there_are_puzzles(sheet):
    puzzles, _ = printed.texts(sheet("make10", "--operations=+", "--difficulty", "climbing"))
    assert re.findall(r"\d\. (Easy|Medium|Hard|Expert)", puzzles) == ["Easy"] * 4 + ["Medium"] * 4


def test_the_foot_has_the_words_of_the_menus(sheet):
    foot = (
        "Tenstick · Matchsticks and Make 10, in turn · Medium · 8 puzzles · Three-stick 7 · Seed 2"
    )
    assert all(foot in page for page in printed.texts(sheet("mixed", "--seed", 2, "--seven", 3)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_japanese_sheet_has_no_font_in_it_and_keeps_to_its_margins(sheet, kind):
    data = sheet(kind, "--difficulty", "climbing", "--seed", 1, "--language", "ja")
    puzzles, key, *_ = (page.replace(" ", "") for page in printed.texts(data))
    say = Words("ja")
    for _, puzzle in Worksheet(kind, "climbing", 8, 1).deal():
        assert puzzle.task(say).replace(" ", "") in puzzles
    assert say("worksheet.marking") in key and "シード1" in key and b"FontFile" not in data
    assert all(left > 28 and right < 596 - 28 for left, right in printed.text_spans(data))


def test_the_key_has_the_largest_number_that_tricks_allow(sheet, tenstick):
    *_, key = printed.texts(sheet("largest", "--difficulty", "hard", "--seed", 1))
    entries = re.findall(r"Without tricks: (\d+) The best with tricks: (\d+)", key)
    for (_, puzzle), (plain, best) in zip(
        Worksheet("largest", "hard", 8, 1).deal(), entries, strict=True
    ):
        asked = "matchstick", puzzle.shown(), "--moves", puzzle.board.count, "--json", "--rules"
        found = [
            json.loads(tenstick(*asked, rules).out)["solutions"] for rules in ("classic", "open")
        ]
        assert [max(int(s["equation"]) for s in each) for each in found] == [int(plain), int(best)]


@pytest.mark.parametrize("kind", ["make10", "24", "ticket", "countdown"])
def test_the_key_gives_every_way_of_a_hand_and_only_countdown_has_too_many(kind):
    dealt = (sheet := Worksheet(kind, "climbing", 24, 2)).deal()
    for (_, puzzle), cell in zip(dealt, sheet.printout(dealt, "en").answers, strict=True):
        more = kind == "countdown" and re.fullmatch(r"and (\d+) other ways", cell.texts[-1])
        given = {puzzle.judge(way).idea for way in (cell.texts[:-1] if more else cell.texts)}
        assert given <= set(puzzle.ideas())
        assert len(given) + (int(more[1]) if more else 0) == len(puzzle.ideas())


@pytest.mark.parametrize("kind", ["matchstick", "roman"])
def test_the_key_gives_every_answer_to_an_equation_that_a_game_takes(kind):
    dealt = (sheet := Worksheet(kind, "climbing", 24, 2)).deal()
    cells = sheet.printout(dealt, "en").answers
    assert len(cells) > len(dealt)
    for number, (_, puzzle) in enumerate(dealt, 1):
        texts = [text for cell in cells if cell.number == number for text in cell.texts]
        given = [puzzle.judge(text.partition(" (")[0]).idea for text in texts if "=" in text]
        every = sticks.solve(replace(puzzle.board, rules=sticks.Rules.OPEN)).solutions
        assert sorted(given) == sorted(each.equation for each in every)


@pytest.mark.parametrize("kind", ["squares", "triangles"])
def test_the_key_draws_every_way_of_a_figure(kind):
    dealt = (sheet := Worksheet(kind, "easy", 8, 1)).deal()
    assert any(puzzle.ideas()[1:] for _, puzzle in dealt)
    for (_, puzzle), cell in zip(dealt, sheet.printout(dealt, "en").answers, strict=True):
        each = [len(puzzle.answer_scene(idea).graphics) for idea in puzzle.ideas()]
        assert len(cell.scene.graphics) == sum(each)
