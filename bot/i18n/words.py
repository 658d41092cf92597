"""The catalogues, in i18next's JSON format: `{{name}}` for values, and `_one`, `_few` or `_other`
for plurals. Each file is a language, and Babel knows the rest about it."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, tzinfo
from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale, negotiate_locale
from babel.dates import format_skeleton, get_timezone_location
from babel.lists import format_list
from babel.numbers import format_decimal

from solver.results import Details, Refusal

DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")

_FOLDER = files("bot.i18n").joinpath("catalogues")
LANGUAGES = sorted(
    f.name.removesuffix(".json") for f in _FOLDER.iterdir() if f.name.endswith(".json")
)


@cache
def catalogue(language: str) -> dict[str, str]:
    text = _FOLDER.joinpath(f"{language}.json").read_text(encoding="utf-8")
    groups: dict[str, dict[str, str]] = json.loads(text)
    return {
        f"{group}.{key}": text for group, texts in groups.items() for key, text in texts.items()
    }


@lru_cache(maxsize=256)
def spoken(*locales: str | None) -> str:
    """The language for the first of these that has one: `pt-BR`, or else `pt`."""
    found = negotiate_locale(filter(None, locales), LANGUAGES, sep="-")
    return next(
        (name for name in LANGUAGES if name.lower() == str(found).lower()), DEFAULT_LANGUAGE
    )


def own_name(language: str) -> str:
    return _locale(language).get_display_name() or language


class Words:
    """Call it with a key and values, to get a message in its language."""

    def __init__(self, *locales: str | None) -> None:
        self.language = spoken(*locales)
        self._texts, self._locale = catalogue(self.language), _locale(self.language)

    def __call__(self, key: str, /, **values: object) -> str:
        if key not in self._texts:
            count = values["count"]
            assert isinstance(count, int)
            plural = f"{key}_{self._locale.plural_form(count)}"
            key = plural if plural in self._texts else f"{key}_other"
        if not values:
            return self._texts[key]
        return _template(self._texts[key]).format_map(
            {name: self._shown(value) for name, value in values.items()}
        )

    def listed(self, items: Iterable[object]) -> str:
        return format_list(list(map(str, items)), locale=self._locale)

    def either(self, texts: Iterable[str]) -> str:
        quotes = [self("list.quoted", text=text) for text in texts]
        return format_list(quotes, "or", locale=self._locale)

    def aside(self, text: str, notes: Iterable[str]) -> str:
        aside = self("list.comma").join(notes)
        return self("list.aside", text=text, aside=aside) if aside else text

    def quoted(self, words: Iterable[str]) -> str:
        return self.listed(self("list.quoted", text=word) for word in words)

    def date(self, day: date, shape: str = "yMMMd") -> str:
        return format_skeleton(shape, datetime.combine(day, time()), locale=self._locale)

    def town(self, zone: tzinfo) -> str:
        """That a zone is named for."""
        return get_timezone_location(zone, self._locale, return_city=True)

    def duration(self, ms: int) -> str:
        """To a tenth of a second under a minute, where that often decides."""
        minutes, seconds = divmod(ms // 1000, 60)
        if not minutes:
            return self("list.seconds", seconds=format_decimal(ms // 100 / 10, "0.0", self._locale))
        hours, rest = divmod(minutes, 60)
        return f"{hours}:{rest:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    def sentences(self, *sentences: str) -> str:
        return self("list.space").join(filter(None, sentences))

    def refusal(self, error: Refusal) -> str:
        if flaw := error.details.get("flaw"):
            return self.sentences(self(f"flaw.{flaw}"), self(f"error.{error.reason}"))
        if error.reason == "unsure":
            return self.sentences(*self._doubts(error.details))
        if words := error.details.get("words"):
            return self(f"error.{error.reason}", words=self.quoted(words))
        own = f"{error.details.get('lattice')}.{error.reason}"  # with examples of its own
        return self(own if own in self._texts else f"error.{error.reason}", **error.details)

    def _doubts(self, details: Details) -> Iterator[str]:
        for doubt in "unapplied", "unplaced":
            if details[doubt]:
                yield self(f"unsure.{doubt}", words=self.quoted(details[doubt]))
        yield from (self(f"unsure.{code}") for code in details["unsaid"])

    def _shown(self, value: object) -> object:
        is_grouped = isinstance(value, int) and abs(value) >= 1_000
        return format_decimal(str(value), locale=self._locale) if is_grouped else value


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


@cache
def _template(text: str) -> str:
    """The same text for `str.format`, which is several times faster than a regular expression."""
    return PLACEHOLDER.sub(r"{\1}", text)
