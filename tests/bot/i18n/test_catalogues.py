import json
import re
from pathlib import Path

import pytest

from bot.game.modes import MODES, Series
from bot.game.schedules.levels import DIFFICULTIES
from bot.i18n import words
from bot.i18n.words import LANGUAGES, PLACEHOLDER, Words, catalogue
from bot.puzzles.registry import KINDS, PRESETS
from solver import sticks, ten
from solver.sticks.shapes import SLOTS

ROOT = Path(__file__).parents[3]


def placeholders(language):
    """For each key, with its plural forms taken together."""
    found = {}
    for key, text in catalogue(language).items():
        found.setdefault(re.sub("_(zero|one|two|few|many|other)$", "", key), set()).update(
            PLACEHOLDER.findall(text)
        )
    return found


def sources(*folders):
    files = [
        path
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in {".py", ".html"}
    ]
    return "\n".join(
        path.read_text(encoding="utf-8") for path in files if "migrations" not in path.parts
    )


@pytest.mark.parametrize("language", set(LANGUAGES) - {"en"})
def test_a_translation_has_every_key_and_placeholder(language):
    assert placeholders(language) == placeholders("en")


def test_every_key_that_the_code_names_exists():
    groups = "|".join({key.split(".")[0] for key in catalogue("en")})
    named = set(re.findall(rf"""["']((?:{groups})\.[a-z0-9-]*[a-z0-9])["']""", sources("bot")))
    assert len(named) > 150
    assert {key for key in named if not key.endswith(".html")} - set(placeholders("en")) == set()


def test_every_reason_and_name_has_words():
    code = sources("bot", "solver")
    needed = {
        f"error.{reason}"
        for reason in re.findall(
            r'(?:BadInput|Busy|TooFast|Restarting|Incident)\(\s*"([a-z-]+)"', code
        )
    }
    needed |= {
        f"verdict.{reason}" for reason in re.findall(r'(?:Verdict|Wrong)\(\s*"([a-z-]+)"', code)
    }
    answered = [m.called for m in MODES.values() if m.series not in {Series.RUN, Series.TODAY}]
    families = {
        "trick": sticks.Trick,
        "rule": ten.HouseRule,
        "forbidden": ten.HouseRule,
        "slot": SLOTS,
        "level": DIFFICULTIES,
        "kind": KINDS,
        "in-discord": PRESETS,
        "round": answered,
        "closed": answered,
    }
    needed |= {f"{group}.{name}" for group, names in families.items() for name in names}
    worded_by_parts = {
        "error.unsure",
        "verdict.not-allowed",
        "verdict.wrong-count",
        "verdict.badly-made",
        "trick.other-seven",
        "verdict.not-best",
    }
    assert needed - set(placeholders("en")) == worded_by_parts


def test_a_language_follows_the_locale_and_falls_back_to_english():
    assert [Words(locale)("make10.solutions", count=1) for locale in ("ja", "en-GB", "fr")] == [
        "答え1個",
        "1 solution",
        "1 solution",
    ]


def test_what_a_user_typed_is_not_taken_for_a_placeholder():
    assert "{{limit}}" in Words()("error.not-a-number", text="{{limit}}")


def test_a_new_language_is_one_file_which_its_regions_find(tmp_path, monkeypatch):
    forms = {f"n_{form}": f"{{{{count}}}} {form}" for form in ("one", "few", "many", "other")}
    for language in "pt", "pl":
        (tmp_path / f"{language}.json").write_text(json.dumps({"a": forms}))
    monkeypatch.setattr(words, "_FOLDER", tmp_path)
    monkeypatch.setattr(words, "LANGUAGES", [*LANGUAGES, "pl", "pt"])
    monkeypatch.setattr(words, "spoken", words.spoken.__wrapped__)
    portuguese, polish = Words("fr", "pt-BR"), Words("pl")
    assert (portuguese.listed("abc"), portuguese("a.n", count=1500)) == ("a, b e c", "1.500 other")
    assert [polish("a.n", count=n) for n in (1, 22, 25)] == ["1 one", "22 few", "25 many"]
