from itertools import islice
from random import Random

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.make10.puzzle import Make10
from bot.puzzles.registry import PRESETS
from solver import Level

TICKET, COUNTDOWN = Make10.from_code("3,2,4,3=10;o"), Make10.from_code("100,7,6,4,3,2=602;d")


def enabled(puzzle, taps):
    return [
        key.label for key in puzzle.keypad(Words(), taps).keys[0] if key.enabled and not key.chosen
    ]


def test_a_tickets_number_joins_only_the_next():
    assert (enabled(TICKET, ""), enabled(TICKET, "1+")) == (["3", "2", "4"], ["4"])
    assert TICKET.tapped("2/31+20*1") == "3*(2+4/3)"


def test_countdown_offers_only_whole_positive_steps_and_ends_with_tiles_left():
    assert (enabled(COUNTDOWN, "2/"), enabled(COUNTDOWN, "3-")) == (["3", "2"], ["3", "2"])
    assert "Pick another" in COUNTDOWN.keypad(Words(), "5-").prompt
    assert COUNTDOWN.keypad(Words(), "0*2").progress == [
        "100 × 6 = 600",
        "Nearest: 600 (2 away)",
    ]
    assert (COUNTDOWN.tapped("0*2"), COUNTDOWN.tapped("0*21+4")) == (None, "100*6+2")


def test_steps_are_listed_as_they_were_made():
    assert Make10.from_code("1,2,3,4=10;").keypad(Words(), "2+30+1").progress == [
        "3 + 4 = 7",
        "1 + 2 = 3",
    ]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("100*6+3", "So close! That makes 603, just 1 away from 602."),
        ("100*7", "That makes 700, which is 98 away from 602."),
    ],
)
def test_a_miss_in_countdown_is_told_how_near_it_was(typed, told):
    assert COUNTDOWN.verdict_text(Words(), COUNTDOWN.check(typed)) == told


@pytest.mark.parametrize("preset", ["ticket", "countdown"])
def test_whatever_the_keys_allow_keeps_the_rules_and_a_right_answer_has_an_idea(preset):
    random, right = Random(1), 0
    for dealt in islice(PRESETS[preset].deal(Level.EASY, 1, Fields()), 60):
        taps = ""
        while not (answer := dealt.tapped(taps)):
            keys = [key for row in dealt.keypad(Words(), taps).keys for key in row if key.enabled]
            taps = random.choice(keys).taps
        verdict = dealt.check(answer)
        assert verdict.reason in {"correct", "wrong-value"}
        if (made := verdict.details.get("value", "10")).isdigit() and int(made) < 1_000:
            aimed = Make10.from_code(dealt.code.replace(f"={dealt.hand.target};", f"={made};"))
            right += aimed.judge(answer).idea in aimed.ideas()
    assert right > 15
