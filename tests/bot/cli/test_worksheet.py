import os
import re
import subprocess
import sys

import pytest
from PIL import ImageOps

from bot.puzzles.registry import KINDS
from bot.puzzles.worksheets import Worksheet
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
    puzzles, key = printed.texts(data)
    levels = re.findall(r"\d\. (Easy|Medium|Hard|Expert)", puzzles)
    assert levels == [level for level in ("Easy", "Medium", "Hard", "Expert") for _ in "12"]
    assert "answers" in key and "answers" not in puzzles and "seed 1" in puzzles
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
    ],
)
def test_a_sheet_that_cannot_be_made_says_why(tenstick, tmp_path, name, options, cause):
    run = tenstick("worksheet", "24", tmp_path / name, *options)
    assert (run.status, cause in run.err, list(tmp_path.glob("a.*"))) == (2, True, [])
