import csv
import re
from collections import Counter
from fractions import Fraction

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.make10.steps import step
from bot.puzzles.reader import read_any
from bot.puzzles.registry import KINDS, PRESETS, preset_of, presets_in
from solver import Level, ten
from solver.ten.checking import tree_of
from tests.bot import printed


@pytest.mark.parametrize("kind", PRESETS)
def test_a_dealt_puzzle_is_answered_by_its_answers(tenstick, kind):
    command = "deal", kind, "--difficulty", "hard", "--count", 3, "--seed", 5, "--json"
    dealt = tenstick(*command).objects
    assert len(dealt) == 3
    assert dealt == tenstick(*command).objects
    for puzzle in dealt:
        assert puzzle["difficulty"]["level"] == "hard"
        flags = [
            f"--{name}={puzzle[name]}" for name in ("target", "make", "rules") if name in puzzle
        ]
        if action := puzzle.get("action"):
            flags.append(f"--{'moves' if action == 'move' else action}={puzzle['moves']}")
        assert (
            tenstick("check", kind, *flags, "--", puzzle["puzzle"], puzzle["answers"][0]).status
            == 0
        )


def test_every_question_of_a_shape_is_listed_as_csv_or_json_lines(tenstick):
    rows = list(csv.DictReader(tenstick("questions", "x±y=z").out.splitlines()))
    assert (len(rows), sum(len(row["answers"].split()) for row in rows)) == (589, 736)
    lines = tenstick("questions", "x+-y=z", "--format", "jsonl").objects
    assert [line["answers"] for line in lines] == [row["answers"].split() for row in rows]


def test_no_cell_of_the_csv_is_a_formula(tenstick):
    cells = [
        cell
        for row in csv.reader(tenstick("questions", "1+y=z", "--rules", "open").out.splitlines())
        for cell in row
    ]
    assert any(cell.startswith("'-") for cell in cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("kind", PRESETS)
def test_play_is_practice_in_the_terminal(tenstick, kind):
    (dealt,) = tenstick("deal", kind, "--difficulty", "easy", "--seed", 3, "--json").objects
    typed = f"\nhelp\nhint\nwhat\n{dealt['answers'][0]}\ngive up\ngive up\nquit\n"
    run = tenstick("play", kind, "--seed", 3, stdin=typed)
    assert run.status == 0
    for part in "Right!", "Your rating is now":
        assert part in run.out


def test_play_goes_through_a_variety_and_repeats_nothing(tenstick):
    run = tenstick("play", "variety", "--difficulty", "expert", stdin="next\n" * 10)
    assert all(
        task in run.out for task in ["squares", "in its place", "no tile twice", "each number"]
    )
    hands = tenstick("play", "make10", "--difficulty", "expert", stdin="next\n" * 59).out
    assert len({line for line in hands.splitlines() if "→" in line}) == 60


@pytest.mark.parametrize("kind", ["ticket", "countdown", "matchstick"])
def test_a_target_that_a_preset_cannot_take_is_refused(tenstick, kind):
    run = tenstick("deal", kind, "--target", 500)
    assert (run.status, "target" in run.err) == (2, True)


def test_play_takes_working_a_line_at_a_time(tenstick):
    (dealt,) = tenstick("deal", "24", "--difficulty", "easy", "--seed", 3, "--json").objects
    solution = tree_of(ten.read(dealt["puzzle"]), dealt["answers"][0])
    typed = "".join(f"{step(node)}\n" for node in solution.steps())
    out = tenstick("play", "24", "--difficulty", "easy", "--seed", 3, stdin=typed).out
    assert "Right!" in out and "leaves out" not in out


def dealt(tenstick, kind, level, count=100):
    return tenstick(
        "deal", kind, "--difficulty", level, "--count", count, "--seed", 1, "--json"
    ).objects


def test_a_third_of_variety_is_matchsticks_and_the_rest_share_alike(tenstick):
    presets = Counter(puzzle["preset"] for puzzle in dealt(tenstick, "variety", "easy", 12))
    assert presets == dict.fromkeys(PRESETS, 1) | {"matchstick": 4}


def test_an_easy_matchstick_is_mostly_the_puzzle_that_people_know(tenstick):
    tasks = Counter((p["action"], p["moves"]) for p in dealt(tenstick, "matchstick", "easy"))
    assert tasks["move", 1] >= 70 and len(tasks) == 3


def test_an_expert_number_is_not_only_counting(tenstick):
    assert not [p for p in dealt(tenstick, "largest", "expert", 30) if p["answers"][0][:2] == "99"]


def test_no_expert_ticket_is_worked_left_to_right_in_whole_numbers(tenstick):
    def goes(total, rest):
        if not rest or total.denominator > 1:
            return total == 10
        n = rest[0]
        return any(
            goes(t, rest[1:])
            for t in {total + n, total - n, total * n, *([total / n] if n else [])}
        )

    assert goes(Fraction(4), [5, 3, 6])
    for puzzle in dealt(tenstick, "ticket", "expert", 200):
        first, *rest = ten.read(puzzle["puzzle"]).numbers
        assert not goes(Fraction(first), rest)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_and_level_is_what_is_dealt_and_printed(tenstick, tmp_path, kind):
    for level in Level:
        line = tenstick("deal", kind, "--difficulty", level, "--seed", 1).out
        puzzle = read_any(line, Fields())
        assert (preset_of(puzzle), puzzle.grade().level) == (presets_in(kind)[0], level)
    tenstick("worksheet", kind, tmp_path / "a.pdf", "--count", 1, "--difficulty", "easy")
    title = Words()("worksheet.title" if presets_in(kind)[1:] else f"kind.{kind}")
    assert printed.texts((tmp_path / "a.pdf").read_bytes())[0].startswith(title)


@pytest.mark.parametrize("kind", PRESETS)
def test_a_puzzle_ends_drawn_with_its_theme_and_a_terminal_offers_one_like_it(tenstick, kind):
    options = kind, "--difficulty", "medium", "--seed", 2
    (dealt,) = tenstick("deal", *options, "--json").objects
    name = Words()(f"theme-name.{dealt['theme']}")
    out = tenstick("play", *options, stdin="give up\nlike\ngive up\n\nquit\n", is_terminal=True).out
    assert out.count(f"\n{name}: ") == out.count("Type “like”") == 2
    assert re.search(r"[─│╱╲/].*\n(.*\n){0,3}Answer: ", out)
    assert "“like”" not in tenstick("play", *options, stdin="give up\nquit\n").out
