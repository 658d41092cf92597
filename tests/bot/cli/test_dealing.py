import csv

import pytest

from bot.puzzles.make10.steps import step
from bot.puzzles.registry import PRESETS
from solver import ten
from solver.ten.checking import tree_of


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
    run = tenstick("play", "variety", "--difficulty", "expert", stdin="next\n" * len(PRESETS))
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


def test_variety_is_dealt(tenstick):
    dealt = tenstick("deal", "variety", "--count", len(PRESETS), "--json").objects
    assert [puzzle["preset"] for puzzle in dealt] == list(PRESETS)


def test_tickets_are_not_reorderings_of_each_other(tenstick):
    dealt = tenstick("deal", "ticket", "--difficulty", "expert", "--count", 60, "--json").objects
    assert len({"".join(sorted(ticket["puzzle"])) for ticket in dealt}) == 60


def test_countdown_asks_for_its_target(tenstick):
    assert "Add the target" in tenstick("check", "countdown", "25 4 3 2 1 1", "25*4+3").err
