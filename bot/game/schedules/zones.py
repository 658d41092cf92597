"""Time zones, from the `tzdata` package alone, so that every host has the same rules."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from solver import BadInput
from solver.normalise import excerpt, plain

# People who type EST mean New York's clock, summer time included.
_NICKNAMES = {
    "UTC": "utc gmt z",
    "Asia/Tokyo": "jst 東京 日本 osaka 大阪 kyoto",
    "Asia/Seoul": "kst",
    "Asia/Shanghai": "cst beijing china",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Jakarta": "wib",
    "Asia/Kolkata": "ist delhi mumbai",
    "Asia/Kathmandu": "npt",
    "Asia/Jerusalem": "ist",
    "Europe/Dublin": "ist",
    "Europe/London": "bst uk england",
    "Europe/Paris": "cet cest",
    "Europe/Berlin": "germany",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "America/New_York": "est edt et eastern nyc",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst pdt pt pacific la",
    "America/Sao_Paulo": "brt",
    "Australia/Sydney": "aest aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst nzdt",
}


@cache
def zone(name: str) -> ZoneInfo:
    with files("tzdata.zoneinfo").joinpath(*name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def read_zone(typed: str) -> str:
    found = _exact(typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput("ambiguous-zone", text=excerpt(plain(typed)), known=", ".join(found[:6]))
    close = get_close_matches(_key(typed), _names(), 1, 0.75)
    examples = suggest_zones(typed)[:3] or (_names()[close[0]][:3] if close else ["Asia/Tokyo"])
    raise BadInput("unknown-zone", text=excerpt(plain(typed)), known=", ".join(examples))


def suggest_zones(typed: str) -> list[str]:
    key = _key(typed)
    if not key:
        return list(_NICKNAMES)
    names = sorted((name for name in _names() if key in name), key=lambda n: (n.find(key), len(n)))
    return list(dict.fromkeys(_exact(typed) + [z for name in names for z in _names()[name]]))


def _exact(typed: str) -> list[str]:
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([-+]) ?(\d\d?)(?::?00)?", plain(typed)):
        # The database's own signs are the other way round.
        typed = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return _names().get(_key(typed), [])


def _key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain(text))
    return re.sub(r"[\s_.\u0300-\u036f]|-(?!\d)", "", letters)


@cache
def _names() -> dict[str, list[str]]:
    """Zones by full name, city, country and nickname."""

    def table(name: str) -> list[list[str]]:
        lines = files("tzdata").joinpath(*name.split("/")).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = dict(table("zoneinfo/iso3166.tab"))
    places: dict[str, list[str]] = {}
    for country, _, name, *_ in table("zoneinfo/zone.tab"):
        for key in {_key(name.rpartition("/")[2]), _key(countries[country])}:
            places.setdefault(key, []).append(name)
    nicknames: dict[str, list[str]] = {}
    for name, words in _NICKNAMES.items():
        for word in words.split():
            nicknames.setdefault(word, []).append(name)
    return {_key(name): [name] for (name,) in table("zones") if "/" in name} | places | nicknames
