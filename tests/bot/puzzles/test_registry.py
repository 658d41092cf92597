"""What every preset promises, and that nothing outside a puzzle's folder knows it."""

import re
from itertools import combinations, islice

import pytest

from bot.game.rounds.dealing import Seen, deal
from bot.i18n.words import LANGUAGES, Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import dealt_line
from bot.puzzles.presets import Preset
from bot.puzzles.reader import read_any
from bot.puzzles.registry import PRESETS, PUZZLES, preset_for, puzzle_of
from solver import Level
from tests.standin.process import ROOT


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_dealt_puzzle_can_be_played_through(preset, level):
    for puzzle in islice(PRESETS[preset].deal(level, 7, Fields()), 3):
        assert puzzle == puzzle_of(preset, puzzle.code)
        assert (puzzle.is_playable, puzzle.grade().level) == (True, level)
        assert [puzzle.judge(idea).idea for idea in puzzle.ideas()] == puzzle.ideas()
        asked = dealt_line(Words(), puzzle) if puzzle.is_drawn else puzzle.question(Words())
        assert puzzle.code == read_any(asked, Fields()).code
        assert puzzle.tapped("") is None
        verdict, idea = puzzle.judge(puzzle.ideas()[-1])
        assert puzzle.judge(puzzle.tapped(puzzle.taps_for(verdict.answer))).idea == idea
        for say in map(Words, LANGUAGES):
            assert say(f"kind.{preset}") and say(f"help.{preset}")
            assert len(puzzle.task(say)) <= 100 and len(puzzle.title(say)) <= 45  # a form's limits
            assert (
                1
                <= len({puzzle.hint_text(say, hint) for hint in puzzle.hints(("",) * 3, "").shown})
                <= 3
            )


@pytest.mark.parametrize("preset", PRESETS)
def test_the_page_can_take_up_whatever_an_expert_is_dealt(preset):
    assert all(p.is_playable for p in islice(PRESETS[preset].deal(Level.EXPERT, 1, Fields()), 25))


def test_mixed_alternates_the_first_two_and_variety_is_a_third_matchsticks():
    assert [preset_for("mixed", n) for n in range(4)] == ["matchstick", "make10"] * 2
    assert [preset_for("variety", n) for n in range(420)].count("matchstick") == 140


@pytest.mark.parametrize(
    ("puzzle", "fields"),
    [
        ("matchstick", {"goal": "smallest"}),
        ("matchstick", {"genre": "greek"}),
        ("make10", {"allow": "sqrt"}),
        ("make10", {"countdown": "1", "keep_order": "1"}),
        ("squares", {"equal": "1"}),
    ],
)
def test_a_preset_that_its_dealer_would_ignore_cannot_be_made(puzzle, fields):
    with pytest.raises(ValueError):
        Preset(PUZZLES[puzzle], **fields)


def test_a_trick_waits_ten_rounds_in_a_stream_and_in_a_channel():
    seen = Seen()
    for seed in range(40):
        seen = seen.plus("roman", deal("roman", Level.HARD, seed, 4, seen).puzzle)
    streamed = islice(PRESETS["roman"].deal(Level.HARD, 1, Fields()), 100)
    for puzzles in streamed, (puzzle_of("roman", code) for code in seen.codes):
        uses = [(at, trick) for at, puzzle in enumerate(puzzles) for trick in puzzle.tricks]
        gaps = [b - a for (a, one), (b, other) in combinations(uses, 2) if one == other]
        assert min(gaps) >= 10


@pytest.mark.parametrize("days", range(1, 8))
def test_variety_ties_no_preset_to_one_weekday(days):
    assert len({preset_for("variety", week * days) for week in range(52)}) > len(PRESETS) / 2


def test_only_its_folder_and_its_slash_command_name_a_puzzle():
    own = {"puzzles", "migrations", "solving", "commands.py"}
    sources = [path for path in (ROOT / "bot").rglob("*") if path.suffix in {".py", ".html", ".js"}]
    shared = [p for p in sources if not own & set(p.parts)] + [
        p
        for p in sources
        if p.parent.name == "solving" and not p.stem.startswith((*PUZZLES, "shapes", "__init__"))
    ]
    named = re.compile("|".join(PUZZLES))
    assert len(shared) > 90
    assert [path.name for path in shared if named.search(path.read_text(encoding="utf-8"))] == []
