"""What people call time zones: tzdata's names, CLDR's in each language, and GeoNames' cities."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from babel import Locale
from babel.core import get_global

from bot.i18n.words import LANGUAGES
from solver.normalise import plain

Names = dict[str, list[str]]  # the zones that each key may mean

_FAR_LARGER = 5  # times a namesake's population: London is not taken to be the one in Ontario

# People who type EST mean New York's clock, summer time included.
NICKNAMES = {
    "UTC": "utc gmt z greenwichmeantime coordinateduniversaltime 協定世界時",
    "Asia/Tokyo": "jst osaka 大阪 kyoto",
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
    "America/New_York": "est edt et eastern nyc dc washingtondc",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst pdt pt pacific la sf",
    "America/Sao_Paulo": "brt",
    "Australia/Sydney": "aest aedt",
    "Australia/Brisbane": "aest",
    "Asia/Manila": "pht phst",
    "Asia/Kuala_Lumpur": "myt",
    "Asia/Bangkok": "ict",
    "Asia/Makassar": "wita",
    "Asia/Karachi": "pkt",
    "Asia/Dubai": "gst uae",
    "Europe/Lisbon": "wet west",
    "Europe/Istanbul": "trt",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast",
    "America/Halifax": "ast adt atlantic",
    "America/Puerto_Rico": "ast",
    "America/St_Johns": "nst ndt",
    "America/Anchorage": "akst akdt alaska",
    "America/Argentina/Buenos_Aires": "art",
    "Australia/Adelaide": "acst acdt",
    "Australia/Darwin": "acst",
    "Australia/Perth": "awst",
    "Pacific/Honolulu": "hst hawaii ハワイ",
    "Pacific/Auckland": "nzst nzdt",
}


def key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain(text))
    return re.sub(r"[\s_.'・\u0300-\u036f]|-(?!\d)", "", letters)


@cache
def names() -> Names:
    """Zones by their own names, main cities, countries and nicknames."""
    places: Names = defaultdict(list)
    nicknames: Names = defaultdict(list)
    for name, place in _places():
        if place not in places[key(name)]:
            places[key(name)].append(place)
    for place, words in NICKNAMES.items():
        for word in words.split():
            nicknames[word].append(place)
    own = {key(name): [name] for (name,) in _table("zones") if "/" in name}
    # CLDR's 米国太平洋時間 is also said with アメリカ, or with neither.
    clocks = {
        key(name.replace("米国", country)): [place]
        for name, place in _clocks()
        for country in ("", "アメリカ", "米国")
    }
    for zones in places.values():
        zones.sort(key=lambda place: place not in NICKNAMES)
    return {**own, **clocks, **places, **nicknames}


@cache
def cities() -> Names:
    """Towns of 15,000 people, and US states. A key ending in `?` has lesser namesakes too."""
    sizes: dict[str, dict[str, int]] = defaultdict(dict)
    for population, zone, called in sorted(_towns(), key=lambda town: -town[0]):
        for name in called:
            sizes[key(name)].setdefault(zone, population)
    found = {}
    for name, zones in sizes.items():
        found[name] = [z for z, size in zones.items() if size * _FAR_LARGER >= max(zones.values())]
        if len(found[name]) < len(zones):
            found[f"{name}?"] = list(zones)
    return found


def _towns() -> Iterator[tuple[int, str, list[str]]]:
    """Each with its population, its zone and its names."""
    zone = ""
    for first, *called in _table("towns.tsv", "bot.game.servers"):
        if called:
            yield int(first), zone, called
        else:
            zone = first


def _places() -> Iterator[tuple[str, str]]:
    countries = dict(_table("zoneinfo/iso3166.tab"))
    for country, _, place, *_ in _table("zoneinfo/zone.tab"):
        called = [place.rpartition("/")[2], countries[country]]
        called += ["US", "USA"] if country == "US" else []
        for locale in _locales():
            called.append(locale.territories.get(country, ""))
            called.append(locale.time_zones.get(_in_cldr(place), {}).get("city", ""))
        yield from ((name, place) for name in called if name)


def _clocks() -> Iterator[tuple[str, str]]:
    """Such as Pacific Time, each with the best known zone that keeps it."""
    places = {_in_cldr(place): place for _, _, place, *_ in _table("zoneinfo/zone.tab")}
    windows = get_global("windows_zone_mapping")
    yield from ((name, places[place]) for name, place in windows.items() if place in places)
    keepers: dict[str, str] = {}
    for place in *map(_in_cldr, NICKNAMES), *windows.values(), *places:
        if place in places:
            keepers.setdefault(get_global("meta_zones").get(place, ""), places[place])
    for locale in _locales():
        for clock, place in keepers.items():
            yield from (
                (n, place) for n in locale.meta_zones.get(clock, {}).get("long", {}).values()
            )
        for place in places:  # such as British Summer Time
            own = locale.time_zones.get(place, {}).get("long", {})
            yield from ((name, places[place]) for name in own.values())


def _in_cldr(place: str) -> str:
    """CLDR keeps old names, such as Asia/Calcutta."""
    return str(get_global("zone_aliases").get(place, place))


@cache
def _locales() -> list[Locale]:
    return [Locale.parse(language, sep="-") for language in LANGUAGES]


def _table(name: str, package: str = "tzdata") -> list[list[str]]:
    lines = files(package).joinpath(*name.split("/")).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
