import re

import pytest

from bot.puzzles import days
from tests.bot.clock import instant


@pytest.fixture(autouse=True)
def late_on_day_two(monkeypatch):
    monkeypatch.setattr("time.time", lambda: instant("2026-12-02 20:00+00:00"))


def test_it_prints_the_days_puzzles_as_deal_does(tenstick):
    today, dealt = tenstick("today", "--json").objects, tenstick("deal", "make10", "--json").objects
    assert [each["day"] for each in today] == [2] * 3 and today[1].keys() == {"day", *dealt[0]}
    lines = tenstick("today").out.splitlines()
    assert len(lines) == 3 and lines[1].startswith(f"{today[1]['puzzle']}    Make 10")


@pytest.mark.parametrize("typed", ["2026-12-01", " 2026/12/1 ", "２０２６年１２月１日"])
def test_a_past_day_is_read_as_people_write_it(tenstick, typed):
    assert tenstick("today", "--json", "--date", typed).objects[0]["day"] == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-12-03", "has not begun"),
        ("2026-11-30", "begin on 2026-12-01"),
        ("2026-02-30", "as a date"),
        ("", "as a date"),
    ],
)
def test_any_other_day_is_refused(tenstick, typed, cause):
    run = tenstick("today", "--date", typed)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "tokyo", "UTC+9"])
def test_the_day_turns_in_its_zone(tenstick, monkeypatch, zone):
    monkeypatch.setenv("DAY_TIMEZONE", zone)
    assert tenstick("today", "--json").objects[0]["day"] == 3


def test_an_unknown_zone_is_named(tenstick, monkeypatch):
    monkeypatch.setenv("DAY_TIMEZONE", "Asia/Tokio City")
    run = tenstick("today")
    assert run.status == 2 and run.err.startswith("DAY_TIMEZONE: ")


def test_it_is_played_to_a_result(tenstick):
    first, second, _ = (puzzle.ideas()[0] for _, puzzle in days.puzzles_of(2))
    run = tenstick("play", "today", stdin=f"{first}\nhint\n{second}\ngive up\n")
    assert re.search("Tenstick #2 🟩🟡❌\n⏱ 0.0 s\n$", run.out) and "rating" not in run.out


def test_a_past_day_is_played_by_its_date(tenstick):
    answers = "".join(f"{puzzle.ideas()[0]}\n" for _, puzzle in days.puzzles_of(1))
    run = tenstick("play", "today", "--date", "2026-12-01", stdin=answers)
    assert run.out.endswith("Tenstick #1 🟩🟩🟩\n⏱ 0.0 s · played later\n")
    for arguments in ("today", "--date", "2026-12-03"), ("24", "--date", "2026-12-01"):
        refused = tenstick("play", *arguments)
        assert refused.status == 2 and not refused.out
