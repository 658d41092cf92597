"""The catalogues, in i18next's JSON format: `{{name}}` for values, `_one`/`_other` for plurals."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from solver import BadInput

LANGUAGES = {"en": "English", "ja": "日本語"}
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    file = files("bot.text").joinpath("catalogues", f"{language}.json")
    groups: dict[str, dict[str, str]] = json.loads(file.read_text(encoding="utf-8"))
    return {
        f"{group}.{key}": text for group, texts in groups.items() for key, text in texts.items()
    }


def spoken(*locales: str | None) -> str:
    """The first of these that there are words for."""
    return next((locale[:2] for locale in locales if locale and locale[:2] in LANGUAGES), "en")


class Words:
    """Call it with a key and values, to get a message in its language."""

    def __init__(self, locale: str = "en") -> None:
        self.language = spoken(locale)
        self._texts = catalogue(self.language)

    def __call__(self, key: str, /, **values: object) -> str:
        if key not in self._texts:
            singular = values["count"] == 1 and f"{key}_one" in self._texts
            key += "_one" if singular else "_other"
        if not values:
            return self._texts[key]
        return _template(self._texts[key]).format_map(
            {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}
        )

    def listed(self, items: Iterable[object]) -> str:
        *most, last = map(str, items)
        if not most:
            return last
        return self("list.and", most=self("list.comma").join(most), last=last)

    def sentences(self, *sentences: str) -> str:
        return self("list.space").join(filter(None, sentences))

    def refusal(self, error: BadInput) -> str:
        return self(f"error.{error.reason}", **error.details)


@cache
def _template(text: str) -> str:
    """The same text for `str.format`, which is several times faster than a regular expression."""
    return PLACEHOLDER.sub(r"{\1}", text)
